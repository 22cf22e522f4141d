"""Who sits where. Seats lie outside the state, so undo never gives access back."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from sns_site.rules.commands import Join
from sns_site.rules.fighters import Fighter
from sns_site.rules.limits import Id
from sns_site.rules.state import State
from sns_site.rules.viewer import GM

from .journal import changing, once, play, record
from .models import Occupant, Role, Seat, Table, new_secret

MAX_REQUESTS_A_SEAT = 5


class SeatRefused(Exception):
    """Carries the reason, in the visitor's language."""


def open_characters(state: State) -> list[Fighter]:
    """The characters that the join code leads to. Any other needs its seat's own link."""
    return [f for f in state.fighters.values() if f.is_companion]


def seat_of(table_id: str, role: str, fighter: Id = "") -> Seat:
    return Seat.objects.get_or_create(table_id=table_id, role=role, fighter=fighter)[0]


def sit_down(seat: Seat, browser: str) -> None:
    """Raises `Seat.DoesNotExist` if the seat's link was renewed meanwhile."""
    with changing(seat.table_id):
        seat = Seat.objects.get(secret=seat.secret)
        seat.occupants.update_or_create(browser=browser, defaults={"approved": True})


def claim(table_id: str, fighter: Id, browser: str) -> bool:
    """Take a free character, or ask for an occupied one. Returns whether it is ours now."""
    with changing(table_id) as table:
        if fighter not in (each.id for each in open_characters(table.state)):
            raise SeatRefused(_("That character is no longer at the table."))
        seat = seat_of(table_id, Role.PLAYER, fighter)
        others = seat.occupants.exclude(browser=browser)
        free = not others.filter(approved=True).exists()
        if not free and others.filter(approved=False).count() >= MAX_REQUESTS_A_SEAT:
            raise SeatRefused(_("Too many phones are asking for that character already."))
        occupant, _created = seat.occupants.update_or_create(
            browser=browser,
            create_defaults={"approved": free},
            defaults={"approved": True} if free else {},
        )
    return occupant.approved


def create_character(table_id: str, name: str, browser: str, command_id: str) -> None:
    with once(table_id, command_id), changing(table_id) as table:
        joined = play(table, GM, Join(Fighter(name=name)))
        record(table, replace(joined, author=name), command_id)
        newest = next(reversed(joined.state.fighters))
        seat_of(table_id, Role.PLAYER, newest).occupants.create(browser=browser)


def decide(table_id: str, occupant_id: int, *, approve: bool) -> None:
    """An approved phone takes the character over from whoever had it."""
    with changing(table_id):
        asking = Occupant.objects.filter(pk=occupant_id, seat__table=table_id, approved=False)
        if occupant := asking.first():
            if approve:
                _clear(occupant.seat, keep=occupant.browser)
                asking.update(approved=True)
            else:
                asking.delete()


def renew_link(seat: Seat, own_browser: str) -> None:
    """The old link stops working. A player stays seated; other GMs and screens do not."""
    with changing(seat.table_id):
        if seat.role == Role.PLAYER:
            _renew_secret(seat)
        else:
            _clear(seat, keep=own_browser)


def remove_player(seat: Seat) -> None:
    with changing(seat.table_id):
        _clear(seat)


def _clear(seat: Seat, keep: str = "") -> None:
    seat.occupants.exclude(browser=keep).delete()
    _renew_secret(seat)


def _renew_secret(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(secret=new_secret())


def set_real_dice(seat: Seat, *, real: bool) -> None:
    with changing(seat.table_id):
        Seat.objects.filter(pk=seat.pk).update(real_dice=real)


def tables_of(browser: str, *, as_gm: bool = False) -> QuerySet[Table]:
    seats = Seat.objects.filter(occupants__browser=browser, occupants__approved=True)
    if as_gm:
        seats = seats.filter(role=Role.GM)
    return Table.objects.filter(pk__in=seats.values("table"))
