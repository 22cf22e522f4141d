"""All that any screen of a table needs at one moment, so that pushes need no database."""

from collections.abc import Iterable

from django.db.models import F, QuerySet
from msgspec import Struct

from sns_site.rules.limits import Id
from sns_site.rules.state import STASH, State
from sns_site.rules.viewer import GM, Viewer

from .models import Checkpoint, Occupant, Role, Step, Table
from .storage import PackedState, opened

RECENT_STEPS = 12

_PLACES = Occupant.objects.order_by("pk").values_list(
    "pk", "browser", "approved", "seat__role", "seat__fighter", "seat__real_dice"
)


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
    revision: int
    version: int
    packed: PackedState
    retractable_by: Id
    places: tuple[Place, ...]
    log: tuple[Entry, ...]
    undo: Entry | None
    redo: Entry | None

    @property
    def state(self) -> State:
        return opened(self.table, self.packed)


def places_at(table_id: str) -> tuple[Place, ...]:
    return tuple(Place(*row) for row in _PLACES.filter(seat__table=table_id))


def viewer_of(places: Iterable[Place], browser: str) -> Viewer | None:
    """What a browser's seats add up to, or None for an outsider."""
    held = [place for place in places if place.browser == browser and place.approved]
    if not held:
        return None
    if any(place.role == Role.GM for place in held):
        return GM
    return Viewer(fighters=frozenset(place.fighter for place in held if place.fighter))


def shows_screen(places: Iterable[Place], browser: str) -> bool:
    """Whether a browser may show the table screen, which carries the join code."""
    return any(p.browser == browser and p.approved and p.role != Role.PLAYER for p in places)


def rolled_by_hand(places: Iterable[Place], state: State) -> set[Id]:
    """Whose dice are real ones. The GM's choice covers everything that has no player."""
    sitting = [place for place in places if place.approved]
    by_hand = {place.fighter for place in sitting if place.fighter and place.real_dice}
    if any(place.role == Role.GM and place.real_dice for place in sitting):
        by_hand |= {STASH, *state.fighters} - {place.fighter for place in sitting}
    return by_hand


def entries(steps: QuerySet[Step], limit: int) -> list[Entry]:
    """The newest of these steps that have lines in the log, newest first."""
    rows = steps.filter(events__isnull=False).order_by("-version")
    return [Entry(*row) for row in rows.values_list(*Entry.__struct_fields__)[:limit]]


def latest(table_id: str) -> tuple[Table, State]:
    checkpoint = _newest_checkpoint(table_id)
    return checkpoint.table, opened(table_id, checkpoint.packed)


def _newest_checkpoint(table_id: str) -> Checkpoint:
    """Read in one statement, so that table and state belong together without a lock."""
    checkpoints = Checkpoint.objects.select_related("table")
    for checkpoint in checkpoints.filter(table=table_id, version=F("table__version")):
        return checkpoint
    raise Table.DoesNotExist


def snapshot_of(table: Table, packed: PackedState, places: tuple[Place, ...]) -> Snapshot:
    steps = Step.objects.filter(table=table)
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
        revision=table.revision,
        version=table.version,
        packed=packed,
        retractable_by=table.retractable_by,
        places=places,
        log=tuple(log),
        undo=named.get(undo) if undo else None,
        redo=named.get(redo) if redo else None,
    )


def load_snapshot(table_id: str) -> Snapshot:
    checkpoint = _newest_checkpoint(table_id)
    return snapshot_of(checkpoint.table, checkpoint.packed, places_at(table_id))
