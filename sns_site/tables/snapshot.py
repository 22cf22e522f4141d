"""All that any screen of a table needs at one moment, so that pushes need no database.

A worker keeps each table's latest snapshot, and uses it for as long as the database has the
same stamp. Whatever changes something in a snapshot must therefore go through the journal.
"""

from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from msgspec import Struct

from sns_site.rules.history import History
from sns_site.rules.limits import Id
from sns_site.rules.state import STASH, State
from sns_site.rules.viewer import GM, Viewer

from .caches import TableCache
from .models import Checkpoint, Occupant, Role, Status, Step, Table
from .recovery import recover
from .statements import Stamp, stamp_of
from .storage import Unreadable

RECENT_STEPS = 12


class Entry(Struct, frozen=True, array_like=True):
    """A step in the log. Its events stay packed until somebody reads them."""

    version: int
    author: str
    undone: bool
    format: int
    events: bytes


class Place(Struct, frozen=True, array_like=True):
    occupant: int
    browser: str
    approved: bool
    role: str
    fighter: Id
    real_dice: bool


class Snapshot(Struct, frozen=True, kw_only=True):
    table: str
    name: str
    code: str
    joining_open: bool
    stamp: Stamp
    history: History
    state: State
    places: tuple[Place, ...]
    log: tuple[Entry, ...]
    undo: Entry | None
    redo: Entry | None

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def sitting(self) -> list[Place]:
        return [place for place in self.places if place.approved]

    def viewer(self, browser: str) -> Viewer | None:
        """What a browser's seats add up to, or None for an outsider."""
        held = [place for place in self.sitting if place.browser == browser]
        if not held:
            return None
        if any(place.role == Role.GM for place in held):
            return GM
        return Viewer(fighters=frozenset(place.fighter for place in held if place.fighter))

    def shows_screen(self, browser: str) -> bool:
        """Whether a browser may show the table screen, which carries the join code."""
        return any(p.browser == browser and p.role != Role.PLAYER for p in self.sitting)

    def rolled_by_hand(self) -> set[Id]:
        """Whose dice are real ones. The GM's choice covers everything that has no player."""
        sitting = self.sitting
        by_hand = {place.fighter for place in sitting if place.fighter and place.real_dice}
        if any(place.role == Role.GM and place.real_dice for place in sitting):
            by_hand |= {STASH, *self.state.fighters} - {place.fighter for place in sitting}
        return by_hand


_latest = TableCache[Snapshot](size=1024, seconds=15 * 60)


def current(table_id: str, *, lock: bool = False) -> Snapshot:
    """Raises `Table.DoesNotExist`. A lock lasts until the transaction ends."""
    stamp, kept = stamp_of(table_id, lock=lock), _latest.get(table_id)
    if kept and kept.stamp == stamp:
        return kept
    loaded = load(table_id)
    transaction.on_commit(partial(keep, loaded))
    return loaded


def keep(snapshot: Snapshot) -> Snapshot:
    """Only for what is committed."""
    _latest.put(snapshot.table, snapshot)
    return snapshot


def load(table_id: str) -> Snapshot:
    try:
        table, state = _newest_state(table_id)
    except (Checkpoint.DoesNotExist, Unreadable):
        recover(table_id)
        table, state = _newest_state(table_id)
    steps = Step.objects.filter(table=table_id)
    log = entries(steps.filter(version__lte=table.version), RECENT_STEPS)
    named = {entry.version: entry for entry in log}
    undo, redo = table.history.undoable, table.history.redoable
    if older := [version for version in (undo, redo) if version and version not in named]:
        named |= {entry.version: entry for entry in entries(steps.filter(version__in=older), 2)}
    return Snapshot(
        table=table.pk,
        name=table.name,
        code=table.code,
        joining_open=table.joining_open,
        stamp=Stamp(table.revision, table.played),
        history=table.history,
        state=state,
        places=_places(table_id),
        log=tuple(log),
        undo=named.get(undo) if undo else None,
        redo=named.get(redo) if redo else None,
    )


def _newest_state(table_id: str) -> tuple[Table, State]:
    # One statement, so that table and state belong together without a lock.
    newest = Checkpoint.objects.select_related("table").filter(version=F("table__version"))
    checkpoint = newest.get(table=table_id, table__status=Status.OPEN)
    return checkpoint.table, checkpoint.unpack()


def entries(steps: QuerySet[Step], limit: int) -> list[Entry]:
    """The newest of these steps that have lines in the log, newest first."""
    rows = steps.filter(events__isnull=False).order_by("-version")
    return [Entry(*row) for row in rows.values_list(*Entry.__struct_fields__)[:limit]]


def _places(table_id: str) -> tuple[Place, ...]:
    occupants = Occupant.objects.filter(seat__table=table_id).order_by("pk")
    columns = "pk", "browser", "approved", "seat__role", "seat__fighter", "seat__real_dice"
    return tuple(Place(*row) for row in occupants.values_list(*columns))
