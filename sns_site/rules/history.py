"""Strictly linear undo, kept as the versions of the steps that are done and undone."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from .commands import Command, Redo, Undo
from .dice import Dice, NeedsRoll
from .engine import apply
from .events import Event
from .record import Record
from .refusals import Reason, Refused
from .state import State
from .viewer import Viewer

UNDO_DEPTH = 250


class History(Record, frozen=True):
    """The first of `done` is the state that undo cannot go behind."""

    version: int = 0
    done: tuple[int, ...] = (0,)
    undone: tuple[int, ...] = ()

    @property
    def undoable(self) -> int | None:
        return self.done[-1] if len(self.done) > 1 else None

    @property
    def redoable(self) -> int | None:
        return self.undone[-1] if self.undone else None

    @property
    def needed(self) -> set[int]:
        """The versions whose states must be kept."""
        return {self.version, *self.done, *self.undone}


class Advance(Struct, frozen=True):
    history: History
    state: State
    events: tuple[Event, ...] = ()


def advance(
    history: History,
    state: State,
    command: Command,
    dice: Dice,
    actor: Viewer,
    state_at: Callable[[int], State],
) -> Advance | Refused | NeedsRoll:
    """Take one step: apply a command, or restore an earlier state. Versions only rise."""
    version = history.version + 1
    if not isinstance(command, Undo | Redo):
        outcome = apply(state, command, dice, actor)
        if isinstance(outcome, Refused | NeedsRoll):
            return outcome
        done = (*history.done[-UNDO_DEPTH:], version)
        return Advance(History(version, done), outcome.state, outcome.events)

    undoing = isinstance(command, Undo)
    step = history.undoable if undoing else history.redoable
    if not actor.gm:
        return Refused(Reason.GM_ONLY)
    if step is None:
        return Refused(Reason.NOTHING_TO_UNDO if undoing else Reason.NOTHING_TO_REDO)
    if command.step not in (None, step):
        return Refused(Reason.STALE)
    if undoing:
        history = History(version, history.done[:-1], (*history.undone, step))
    else:
        history = History(version, (*history.done, step), history.undone[:-1])
    return Advance(history, replace(state_at(history.done[-1]), serial=state.serial))
