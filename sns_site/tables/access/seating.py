"""How a device gets a seat. Seats lie outside the state, so undo never gives access back."""

from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM

from ..journal.snapshot import Snapshot
from ..journal.writing import changing, new_command_id, take_step
from ..models import (
    Device,
    DeviceStatus,
    ReadyCharacter,
    Role,
    Seat,
    SeatRequest,
    Table,
    new_secret,
)
from ..sheets.ready import newcomer

MAX_DEVICES = 200
MAX_REQUESTS = 10
MAX_CHARACTERS_PER_DEVICE = 6
# Far below a table's limit of fighters, so that the GM can always add enemies.
MAX_PARTY_FOR_GUESTS = 40


class SeatRefused(Exception):
    """Its message is the reason, in the user's language."""


@dataclass(frozen=True)
class Applicant:
    """A browser that chooses a character. One that the GM lists already needs no `code`."""

    browser: str
    kind: str = ""
    code: str = ""


def open_characters(state: State) -> list[Fighter]:
    """The characters that the join code leads to. Any other needs its seat's own link."""
    return [f for f in state.fighters.values() if f.is_companion]


def seat_of(table_id: str, role: str, fighter: Id = "") -> Seat:
    return Seat.objects.get_or_create(table_id=table_id, role=role, fighter=fighter)[0]


def sit_down(seat: Seat, browser: str, kind: str = "") -> bool:
    """Follow a seat's link. Returns True if the browser got the seat, False if the GM was asked.

    Raises `Seat.DoesNotExist` if the link was renewed meanwhile.
    """
    with changing(seat.table_id) as table:
        seat = Seat.objects.get(secret=seat.secret)
        if table.viewer(browser) == GM:
            return True
        check_room(table.table, browser, seat.role)
        device = _get_or_add_device(table.table, browser, kind)
        if seat.role == Role.GM:
            # The GM acts for everybody, and must leave the characters to their players.
            device.seats.clear()
        elif device.status == DeviceStatus.REMOVED:
            _ask_gm(table, device, seat=seat)
            return False
        give_seat(device, seat)
    return True


def confirm(table_id: str, browser: str) -> None:
    """Note that a page has connected or acted, which a link's preview never does."""
    with changing(table_id):
        Device.objects.filter(table=table_id, browser=browser).update(confirmed=True)


def claim(table_id: str, fighter: Id, applicant: Applicant) -> bool:
    """Take a free character, or ask the GM for it. Returns whether it was taken."""
    with changing(table_id) as table:
        device = _choosing_device(table, applicant)
        if fighter not in (each.id for each in open_characters(table.state)):
            raise SeatRefused(_("That character is no longer at the table."))
        seat = seat_of(table_id, Role.PLAYER, fighter)
        is_taken = fighter in table.taken and not device.seats.contains(seat)
        if is_taken or device.status == DeviceStatus.REMOVED:
            _ask_gm(table, device, seat=seat, code=applicant.code)
            return False
        give_seat(device, seat)
    return True


def create_character(
    table_id: str, name: str, applicant: Applicant, ready: ReadyCharacter | None = None
) -> bool:
    """Make a blank or a ready character, or ask the GM for it. Returns whether it was made."""
    with changing(table_id) as table:
        device = _choosing_device(table, applicant)
        party = [fighter.id for fighter in open_characters(table.state)]
        if len(party) >= MAX_PARTY_FOR_GUESTS:
            raise SeatRefused(_("The party is full. Only the GM can add more characters."))
        if device.made.filter(fighter__in=party).count() >= MAX_CHARACTERS_PER_DEVICE:
            reason = _("One device can make {limit} characters. The GM can add more.")
            raise SeatRefused(reason.format(limit=MAX_CHARACTERS_PER_DEVICE))
        if device.status == DeviceStatus.REMOVED:
            _ask_gm(table, device, new_character=name, ready=ready, code=applicant.code)
            return False
        give_new_character(table, device, name, ready)
    return True


def give_back(seat: Seat, browser: str) -> None:
    with changing(seat.table_id):
        seat.devices.remove(*seat.devices.filter(browser=browser))
        renew_secrets(Seat.objects.filter(pk=seat.pk))


def withdraw_request(table_id: str, browser: str) -> None:
    with changing(table_id):
        SeatRequest.objects.filter(device__table=table_id, device__browser=browser).delete()


def set_real_dice(seat: Seat, *, real: bool) -> None:
    with changing(seat.table_id):
        Seat.objects.filter(pk=seat.pk).update(real_dice=real)


def tables_of(browser: str, *, as_gm: bool = False) -> QuerySet[Table]:
    seats = Seat.objects.filter(devices__browser=browser)
    if as_gm:
        seats = seats.filter(role=Role.GM)
    return Table.objects.filter(pk__in=seats.values("table"))


def give_seat(device: Device, seat: Seat) -> None:
    """Seat a device and drop its request. Call this inside `changing`."""
    device.seats.add(seat)
    Device.objects.filter(pk=device.pk).update(status=DeviceStatus.ADMITTED)
    SeatRequest.objects.filter(device=device).delete()


def give_new_character(
    table: Snapshot, device: Device, name: str, ready: ReadyCharacter | None
) -> None:
    """Add a fighter and seat the device there. Call this inside `changing`. Raises `Refused`."""
    sheet = newcomer(PRESETS[table.state.rules], name, ready)
    # While a real start die was awaited, the last fighter would be somebody else.
    joined = take_step(table, GM, Join(sheet), new_command_id(), author=name, real_dice=False)
    seat = seat_of(table.table, Role.PLAYER, next(reversed(joined.state.fighters)))
    device.made.add(seat)
    give_seat(device, seat)


def renew_secrets(seats: QuerySet[Seat]) -> None:
    """Replace these seats' links, which a device that leaves could use from another browser."""
    for seat in seats:
        seat.secret = new_secret()
        seat.save(update_fields=["secret"])


def check_room(table_id: str, browser: str, role: str = Role.PLAYER) -> None:
    """Raise `SeatRefused` if the table has too many devices. The GM always gets in."""
    in_use = Device.objects.filter(table=table_id, confirmed=True, seats__isnull=False)
    if role != Role.GM and in_use.exclude(browser=browser).distinct().count() >= MAX_DEVICES:
        raise SeatRefused(_("This table has too many devices. Ask the GM to remove some."))


def _get_or_add_device(table_id: str, browser: str, kind: str) -> Device:
    devices = Device.objects.filter(table=table_id)
    if known := devices.filter(browser=browser).first():
        return known
    number = devices.aggregate(highest=Max("number", default=0))["highest"] + 1
    counted = devices.exclude(status=DeviceStatus.REMOVED)
    if counted.count() >= MAX_DEVICES:
        idle = counted.filter(Q(confirmed=False) | Q(seats=None))
        if oldest := idle.order_by("number").first():
            oldest.delete()
    return Device.objects.create(table_id=table_id, browser=browser, number=number, kind=kind)


def _choosing_device(table: Snapshot, applicant: Applicant) -> Device:
    """The applicant's device, if joining is still open to it now that the table is locked."""
    is_invited = applicant.code == table.code or table.admits(applicant.browser)
    if not (table.joining_open and is_invited):
        raise SeatRefused(_("Joining is closed"))
    check_room(table.table, applicant.browser)
    device = _get_or_add_device(table.table, applicant.browser, applicant.kind)
    device.confirmed = True
    device.save(update_fields=["confirmed"])
    return device


def _ask_gm(
    table: Snapshot,
    device: Device,
    *,
    seat: Seat | None = None,
    new_character: str = "",
    ready: ReadyCharacter | None = None,
    code: str = "",
) -> None:
    if sum(other.browser != device.browser for other, _request in table.requests) >= MAX_REQUESTS:
        raise SeatRefused(_("Too many devices are waiting for the GM already."))
    # A new row, so that the GM's answer to the old request does not pass for this one.
    SeatRequest.objects.filter(device=device).delete()
    SeatRequest.objects.create(
        device=device, seat=seat, new_character=new_character, ready=ready, code=code
    )
