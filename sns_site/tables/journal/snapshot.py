"""All that any screen of a table needs at one moment, so that pushes need no database.

A worker keeps each table's latest snapshot, and uses it for as long as the database has the
same stamp. Whatever changes something in a snapshot must therefore go through the journal.
"""

from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils.module_loading import import_string
from msgspec import Struct

from sns_site.rules.history import History
from sns_site.rules.model.dice import RealDice
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import State
from sns_site.rules.visibility.viewer import GM, Viewer

from ..caches import TableCache
from ..models import Checkpoint, Device, DeviceStatus, Role, Status, Step, Table, device_name
from .recent import LoggedStep, newest_first, recent
from .recovery import recover
from .rows import Stamp, stamp_of
from .storage import Unreadable


class HeldSeat(Struct, frozen=True, array_like=True):
    """One device in one seat."""

    browser: str
    role: str
    fighter: Id
    real_dice: bool
    confirmed: bool

    @property
    def key(self) -> str:
        """The fighter's id, or the role of a seat without one."""
        return self.fighter or self.role


class OpenRequest(Struct, frozen=True, array_like=True):
    """A request for a fighter or a new character. With neither, it is for the table screen."""

    id: int
    fighter: Id
    new_character: str


class KnownDevice(Struct, frozen=True, array_like=True):
    """A device that is admitted, or that waits for the GM's answer."""

    number: int
    browser: str
    kind: str
    status: str
    confirmed: bool
    request: OpenRequest | None

    @property
    def name(self) -> str:
        return device_name(self.number, self.kind)


class Snapshot(Struct, frozen=True, kw_only=True):
    table: str
    name: str
    code: str
    joining_open: bool
    stamp: Stamp
    history: History
    state: State
    held_seats: tuple[HeldSeat, ...]
    devices: tuple[KnownDevice, ...] = ()
    log: tuple[LoggedStep, ...]
    undo: LoggedStep | None
    redo: LoggedStep | None
    # What an optional feature keeps beside the state, packed by the function that a setting names.
    annex: bytes = b""

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def taken(self) -> frozenset[Id]:
        """The fighters that have a player."""
        return frozenset(
            seat.fighter for seat in self.held_seats if seat.fighter and seat.confirmed
        )

    @property
    def requests(self) -> tuple[tuple[KnownDevice, OpenRequest], ...]:
        """The open requests, without those for a character that has gone since."""
        fighters = self.state.fighters
        return tuple(
            (device, asked)
            for device in self.devices
            if (asked := device.request) and (not asked.fighter or asked.fighter in fighters)
        )

    def device(self, browser: str) -> KnownDevice:
        """Raises `KeyError` for an outsider."""
        return {device.browser: device for device in self.devices}[browser]

    def admits(self, browser: str) -> bool:
        return any(d.browser == browser and d.status == DeviceStatus.ADMITTED for d in self.devices)

    def awaits_confirmation(self, browser: str) -> bool:
        """Whether a browser has a seat, but no page of it has connected or acted yet."""
        return any(seat.browser == browser and not seat.confirmed for seat in self.held_seats)

    def viewer(self, browser: str) -> Viewer | None:
        """The viewer that a browser is with all its seats, or None if it has none."""
        held = [seat for seat in self.held_seats if seat.browser == browser]
        if not held:
            return None
        if any(seat.role == Role.GM for seat in held):
            return GM
        return Viewer(fighters=frozenset(seat.fighter for seat in held if seat.fighter))

    def shows_screen(self, browser: str) -> bool:
        """Whether a browser may show the table screen, which carries the join code."""
        return any(seat.browser == browser and seat.role != Role.PLAYER for seat in self.held_seats)

    def real_dice(self) -> RealDice:
        players = [seat for seat in self.held_seats if seat.fighter]
        return RealDice(
            gm=any(seat.role == Role.GM and seat.real_dice for seat in self.held_seats),
            players=frozenset(seat.fighter for seat in players if seat.real_dice),
            seated=frozenset(seat.fighter for seat in players),
        )


_latest = TableCache[Snapshot](size=1024, seconds=15 * 60)


def current(table_id: str, *, lock: bool = False) -> Snapshot:
    """The table as it is now. Raises `Table.DoesNotExist`. A lock lasts for the transaction."""
    stamp, kept = stamp_of(table_id, lock=lock), _latest.get(table_id)
    if kept and kept.stamp == stamp:
        return kept
    loaded = load(table_id)
    transaction.on_commit(partial(keep, loaded))
    return loaded


def keep(snapshot: Snapshot) -> Snapshot:
    """Remember a snapshot for later requests. It must have been committed."""
    _latest.put(snapshot.table, snapshot)
    return snapshot


def load(table_id: str) -> Snapshot:
    try:
        table, state = _newest_state(table_id)
    except (Checkpoint.DoesNotExist, Unreadable):
        recover(table_id)
        table, state = _newest_state(table_id)
    steps = Step.objects.filter(table=table_id)
    log = recent(newest_first(steps.filter(version__lte=table.version)))
    named = {entry.version: entry for entry in log}
    undo, redo = table.history.undoable, table.history.redoable
    if older := [version for version in (undo, redo) if version and version not in named]:
        named |= {entry.version: entry for entry in newest_first(steps.filter(version__in=older))}
    devices, held_seats = _devices(table_id)
    return Snapshot(
        table=table.pk,
        name=table.name,
        code=table.code,
        joining_open=table.joining_open,
        stamp=Stamp(table.revision, table.played),
        history=table.history,
        state=state,
        held_seats=held_seats,
        devices=devices,
        log=log,
        undo=named.get(undo) if undo else None,
        redo=named.get(redo) if redo else None,
        annex=import_string(settings.SNAPSHOT_ANNEX)(table_id) if table.annexed else b"",
    )


def _newest_state(table_id: str) -> tuple[Table, State]:
    # One statement, so that table and state belong together without a lock.
    newest = Checkpoint.objects.select_related("table").filter(version=F("table__version"))
    checkpoint = newest.get(table=table_id, table__status=Status.OPEN)
    return checkpoint.table, checkpoint.unpack()


def _devices(table_id: str) -> tuple[tuple[KnownDevice, ...], tuple[HeldSeat, ...]]:
    """The table's devices and their seats, from one query with a row for each pair."""
    relevant = Q(status=DeviceStatus.ADMITTED) | Q(request__declined=False)
    rows = (
        Device.objects.filter(relevant, table=table_id)
        .select_related("request__seat")
        .annotate(role=F("seats__role"), fighter=F("seats__fighter"), dice=F("seats__real_dice"))
        .order_by("number", "seats")
    )
    devices = {
        row.pk: KnownDevice(
            row.number, row.browser, row.kind, row.status, row.confirmed, _open_request(row)
        )
        for row in rows
    }
    held_seats = (
        HeldSeat(row.browser, row.role, row.fighter, row.dice, row.confirmed)
        for row in rows
        if row.role
    )
    return tuple(devices.values()), tuple(held_seats)


def _open_request(device: Device) -> OpenRequest | None:
    if not hasattr(device, "request") or device.request.declined:
        return None
    request = device.request
    fighter = request.seat.fighter if request.seat else ""
    return OpenRequest(request.pk, fighter, request.new_character)
