"""Reopening a table whose newest checkpoint is damaged."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from sns_site.rules.history import History
from sns_site.rules.model.events import plain
from sns_site.rules.model.state import State
from sns_site.rules.presets import DEFAULT_PRESET

from ..models import Checkpoint, Milestone, Table
from .rows import Stamp, append_step
from .storage import Loss, Unreadable, pack


@transaction.atomic
def recover(table_id: str) -> None:
    """Append a step that returns to the newest sound state, and says so in the log.

    Nothing is deleted: the steps that are lost with their states are marked as taken back.
    Raises `Table.DoesNotExist`.
    """
    table = Table.objects.select_for_update().get(pk=table_id)
    if _state_at(table, table.version):
        return  # Another request was first.
    history, state, loss = _newest_sound(table)
    if loss is Loss.LATEST_STEPS:
        table.steps.filter(version__in=table.done[len(history.done) :]).update(undone=True)
    append_step(
        table_id,
        history,
        Stamp(table.revision + 1, timezone.now()),
        command_id=f"recovery-{history.version}",
        author="",
        events=pack([plain(loss.word)]),
        milestone=Milestone.NONE,
        state=pack(state),
    )


def _newest_sound(table: Table) -> tuple[History, State, Loss]:
    """The newest state that can be read, the history that leads to it, and what is lost.

    Its serial is raised past every lost fighter's id, or a newcomer would inherit their seat.
    """
    history = table.history
    for place, version in reversed(list(enumerate(history.done))):
        if state := _state_at(table, version):
            state = replace(state, serial=state.serial + table.version - version)
            if version == history.done[-1]:
                return history.passed(), state, Loss.AWAITED_DICE
            kept = history.done[: place + 1]
            return history.passed(done=kept, undone=()), state, Loss.LATEST_STEPS
    seated = table.seats.exclude(fighter="").values_list("fighter", flat=True)
    serial = max((int(fighter.partition("-")[0]) for fighter in seated), default=0)
    empty = State(rules=DEFAULT_PRESET, serial=serial)
    return history.passed(done=(table.version + 1,), undone=()), empty, Loss.EVERY_STATE


def _state_at(table: Table, version: int) -> State | None:
    with suppress(Checkpoint.DoesNotExist, Unreadable):
        return table.checkpoints.get(version=version).unpack()
    return None
