"""The one way to change a table: lock it, apply, commit, then publish."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import SystemRandom

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from sns_site.rules.actions.base import Command
from sns_site.rules.history import Advance, History, advance
from sns_site.rules.model.dice import NO_REAL_DICE, Dice
from sns_site.rules.model.state import State
from sns_site.rules.visibility.health_records import health_records
from sns_site.rules.visibility.recollections import recollections
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.refusals import Refused

from ..live.rooms import publish
from ..models import Checkpoint, Milestone, Role, Seat, Step, Table
from ..signals import committed
from .recent import LoggedStep, recent
from .rows import Stamp, append_step
from .snapshot import Snapshot, current, keep, load
from .storage import FORMAT, as_stored, pack

STEPS_BETWEEN_PRUNINGS = 25

_CHANCE = SystemRandom()


def new_command_id() -> str:
    return secrets.token_hex(16)


@transaction.atomic
def open_table(name: str, state: State, *, version: int = 0) -> Table:
    """Save a new table whose undo history starts at this state."""
    table = Table.objects.create(name=name, version=version, done=[version])
    Checkpoint.objects.create(table=table, version=version, format=FORMAT, state=pack(state))
    Seat.objects.bulk_create(Seat(table=table, role=role) for role in (Role.GM, Role.SCREEN))
    return table


def submit(
    table_id: str,
    actor: Viewer,
    command: Command,
    command_id: str,
    guard: Callable[[Snapshot], None] | None = None,
    sequel: Callable[[Snapshot], object] | None = None,
) -> None:
    """Apply a command once, however often it arrives. Raises `Refused`, or what `guard` does.

    Under the table's lock, `guard` gets the snapshot before the step, and `sequel` the one after.
    """
    try:
        with locked(table_id) as before:
            if guard:
                guard(before)
            after = take_step(before, actor, command, command_id)
            _publish_on_commit(after)
            if sequel:
                sequel(after)
    except (Refused, IntegrityError):
        # The rules or the database refuse a repetition, but it has counted.
        if not Step.objects.filter(table=table_id, command_id=command_id).exists():
            raise


@contextmanager
def locked(table_id: str) -> Iterator[Snapshot]:
    """A transaction in which nobody else changes this table."""
    with transaction.atomic():
        yield current(table_id, lock=True)


@contextmanager
def changing(table_id: str) -> Iterator[Snapshot]:
    """Lock a table to change something outside its state, and show every screen the result."""
    with locked(table_id) as before:
        yield before
        show_change(table_id)


def show_change(table_id: str) -> Snapshot:
    """Raise a locked table's revision, and have every screen drawn anew after the commit."""
    Table.objects.filter(pk=table_id).update(revision=F("revision") + 1, played=timezone.now())
    _publish_on_commit(after := load(table_id))
    return after


def take_step(
    before: Snapshot,
    actor: Viewer,
    command: Command,
    command_id: str,
    *,
    author: str = "",
    real_dice: bool = True,
) -> Snapshot:
    """Apply a command to a locked table and save the step. Raises `Refused`."""

    def state_at(version: int) -> State:
        return Checkpoint.objects.get(table=before.table, version=version).unpack()

    dice = Dice(_CHANCE, by_hand=before.real_dice() if real_dice else NO_REAL_DICE)
    outcome = advance(before.history, before.state, command, dice, actor, state_at)
    if isinstance(outcome, Refused):
        raise outcome
    return record(before, replace(outcome, author=author or outcome.author), command_id)


def record(before: Snapshot, step: Advance, command_id: str) -> Snapshot:
    """Save a step that the rules have already played. The table must be locked."""
    table, history = before.table, step.history
    stamp = Stamp(before.stamp.revision + 1, timezone.now())
    state = as_stored(step.state, before.state)
    events = step.events
    if step.before:
        events += health_records(step.before, step.state) + recollections(step.before, step.state)
    packed = pack(events) if events else None
    append_step(
        table,
        history,
        stamp,
        command_id=command_id,
        author=step.author,
        events=packed,
        milestone=Milestone.of(events),
        state=pack(state),
    )
    if history.version % STEPS_BETWEEN_PRUNINGS == 0:
        Checkpoint.objects.filter(table=table).exclude(version__in=history.needed).delete()
    if step.before is None or packed is None:
        # Undo, redo and asking for a die are rare enough to read the log again.
        _mark_undone(table, before.history, history)
        return load(table)
    entry = LoggedStep(history.version, step.author, False, FORMAT, packed, stamp.played)
    log = recent((entry, *before.log))
    return replace(
        before, stamp=stamp, history=history, state=state, log=log, undo=entry, redo=None
    )


def _mark_undone(table_id: str, before: History, after: History) -> None:
    """Mark the step that was undone, or unmark the one that was redone."""
    steps = Step.objects.filter(table=table_id)
    if before.undoable and before.undoable == after.redoable:
        steps.filter(version=before.undoable).update(undone=True)
    if before.redoable and before.redoable == after.undoable:
        steps.filter(version=before.redoable).update(undone=False)


def _publish_on_commit(snapshot: Snapshot) -> None:
    def announce() -> None:
        publish(snapshot.table, keep(snapshot))
        committed.send(Snapshot, snapshot=snapshot)

    transaction.on_commit(announce)
