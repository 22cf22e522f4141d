"""Strictly linear undo, kept as the versions of the steps that are done and undone.

Asking for a real die is no step of its own here, so one undo removes a whole action.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from . import pending_rolls
from .actions.answer import Answer
from .actions.base import Command
from .actions.undo import Redo, Supply, Undo
from .engine import apply
from .model.dice import Dice, NeedsRoll
from .model.events import Event
from .model.limits import Id
from .model.record import Record
from .model.state import PendingRoll, State
from .visibility.recollections import with_attacks_told
from .visibility.viewer import Viewer
from .wording.refusals import Reason, Refused

UNDO_DEPTH = 250


class History(Record, frozen=True):
    """The first of `done` is the state that undo cannot go behind."""

    version: int = 0
    done: tuple[int, ...] = (0,)
    undone: tuple[int, ...] = ()
    # The character whose player may take the latest step back: no die fell, and nothing followed.
    retractable_by: Id = ""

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

    def passed(self, **changes: object) -> "History":
        return replace(self, **{"version": self.version + 1, "retractable_by": "", **changes})


class Advance(Struct, frozen=True):
    """`author` is the character whose player gave the command, and empty for the GM."""

    history: History
    state: State
    events: tuple[Event, ...] = ()
    author: str = ""
    # The state that the command was applied to, unless nothing was played.
    before: State | None = None


def advance(
    history: History,
    state: State,
    command: Command,
    dice: Dice,
    actor: Viewer,
    state_at: Callable[[int], State],
) -> Advance | Refused:
    """Take one step: apply a command, or restore an earlier state. Versions only rise."""
    try:
        if isinstance(command, Undo | Redo):
            step = _restore(history, state, command, actor, state_at)
        elif isinstance(command, Supply):
            step = _resume(history, state, command, dice, actor)
        else:
            step = _play(history, state, command, dice, actor)
    except Refused as refusal:
        return refusal
    return replace(
        step, state=pending_rolls.ask_for_automatic_answers(step.state, step.history.version)
    )


def _play(
    history: History,
    state: State,
    command: Command,
    dice: Dice,
    actor: Viewer,
    earlier: PendingRoll | None = None,
) -> Advance:
    outcome = apply(state, command, dice, actor, resumed=earlier is not None)
    if isinstance(outcome, Refused):
        raise outcome
    version = history.version + 1
    if isinstance(outcome, NeedsRoll):
        return Advance(
            history.passed(), pending_rolls.ask(state, version, command, actor, outcome, earlier)
        )
    who: Id = "" if actor.gm else getattr(command, "who", "")
    done = (*history.done[-UNDO_DEPTH:], version)
    retractable = who and not _told_something(command, dice, state, outcome.state)
    history = History(version, done, retractable_by=who if retractable else "")
    author = state.fighters[who].name if who else ""
    after, lapsed = pending_rolls.sift(with_attacks_told(state, outcome.state, outcome.events))
    notices = tuple(pending_rolls.lapse(after, pending) for pending in lapsed)
    after = replace(after, lapsed_rolls=tuple(pending for pending in lapsed if pending.version))
    return Advance(history, after, outcome.events + notices, author, state)


def _told_something(command: Command, dice: Dice, before: State, after: State) -> bool:
    """Whether players learnt something that taking the step back would leave them for free."""
    # An answer that rolls nothing still shows what the attack's dice were worth.
    if dice.thrown or isinstance(command, Answer):
        return True
    unknown = {item.id for item in before.all_items if not item.wear_known}
    answered = before.fight and any(a not in after.running.attacks for a in before.fight.attacks)
    return bool(answered) or any(i.wear_known and i.id in unknown for i in after.all_items)


def _resume(history: History, state: State, supply: Supply, dice: Dice, actor: Viewer) -> Advance:
    pending, command, dice = pending_rolls.answer(state, supply, dice, actor)
    state = pending_rolls.without(state, pending)
    try:
        return _play(history, state, command, dice, pending.actor, pending)
    except Refused:
        # The table has changed since the die was asked for. Nothing was paid yet.
        return Advance(history.passed(), state, (pending_rolls.lapse(state, pending),))


def newest_pending_roll(state: State, undoable: int | None) -> PendingRoll | None:
    """The action still waiting for a die that undo would remove first, if there is one."""
    newer = (pending for pending in state.pending_rolls if pending.version > (undoable or 0))
    return max(newer, key=lambda pending: pending.version, default=None)


def _restore(
    history: History,
    state: State,
    command: Undo | Redo,
    actor: Viewer,
    state_at: Callable[[int], State],
) -> Advance:
    undoing = isinstance(command, Undo)
    if not (actor.gm or (undoing and history.retractable_by in actor.fighters)):
        raise Refused(Reason.GM_ONLY)
    pending = newest_pending_roll(state, history.undoable) if undoing else None
    step = pending.version if pending else history.undoable if undoing else history.redoable
    if step is None:
        raise Refused(Reason.NOTHING_TO_UNDO if undoing else Reason.NOTHING_TO_REDO)
    if command.step not in (None, step):
        raise Refused(Reason.STALE)
    if pending:
        return Advance(history.passed(), pending_rolls.without(state, pending))
    if undoing:
        history = history.passed(done=history.done[:-1], undone=(*history.undone, step))
    else:
        history = history.passed(done=(*history.done, step), undone=history.undone[:-1])
    restored = replace(
        state_at(history.done[-1]), serial=state.serial, pending_rolls=state.pending_rolls
    )
    revived = state.lapsed_rolls if undoing else ()
    return Advance(history, pending_rolls.sift(pending_rolls.with_pending(restored, *revived))[0])
