"""The one way to change a table: lock it, apply, commit, then publish."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from random import SystemRandom

from django.db import transaction
from msgspec.structs import replace

from sns_site.rules.commands import Command
from sns_site.rules.dice import Dice
from sns_site.rules.history import Advance, advance
from sns_site.rules.refusals import Refused
from sns_site.rules.standings import standings
from sns_site.rules.state import State
from sns_site.rules.viewer import Viewer

from .live.layer import publish
from .models import Checkpoint, Milestone, Role, Seat, Step, Table
from .snapshot import load_snapshot, places_at, rolled_by_hand, snapshot_of
from .storage import FORMAT, PackedState, opened, pack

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


@contextmanager
def changing(table_id: str) -> Iterator[Table]:
    """Lock a table to change something outside its state, and show every screen the result."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        yield table
        table.revision += 1
        table.save()
        transaction.on_commit(partial(publish, load_snapshot(table_id)))


@transaction.atomic
def submit(
    table_id: str,
    actor: Viewer,
    command: Command,
    command_id: str,
    *,
    author: str = "",
) -> State:
    """Apply a command once, however often it arrives. Raises `Refused`."""
    table = Table.objects.select_for_update().get(pk=table_id)

    def state_at(version: int) -> State:
        return opened(table_id, Checkpoint.objects.get(table=table_id, version=version).packed)

    state = state_at(table.version)
    if Step.objects.filter(table=table_id, command_id=command_id).exists():
        return state
    places = places_at(table_id)
    dice = Dice(_CHANCE, by_hand=rolled_by_hand(places, state))
    outcome = advance(table.history, state, command, dice, actor, state_at)
    if isinstance(outcome, Refused):
        raise outcome
    packed = record(table, replace(outcome, author=author or outcome.author), command_id)
    transaction.on_commit(partial(publish, snapshot_of(table, packed, places)))
    return outcome.state


def record(table: Table, step: Advance, command_id: str) -> PackedState:
    """Append a step to a locked table."""
    before, after, packed = table.history, step.history, PackedState(pack(step.state))
    # Limits are checked on reading, so a state that could not be opened again is never saved.
    opened(table.pk, packed)
    events = step.events + (standings(step.before, step.state) if step.before else ())
    Step.objects.create(
        table=table,
        version=after.version,
        command_id=command_id,
        author=step.author,
        format=FORMAT,
        events=pack(events) if events else None,
        milestone=Milestone.of(events),
    )
    Checkpoint.objects.create(table=table, version=after.version, format=FORMAT, state=packed.data)
    if before.undoable and before.undoable == after.redoable:
        table.steps.filter(version=before.undoable).update(undone=True)
    if before.redoable and before.redoable == after.undoable:
        table.steps.filter(version=before.redoable).update(undone=False)
    if unneeded := before.needed - after.needed:
        Checkpoint.objects.filter(table=table.pk, version__in=unneeded).delete()
    table.history = after
    table.revision += 1
    table.save(update_fields=["version", "done", "undone", "retractable_by", "revision", "played"])
    return packed
