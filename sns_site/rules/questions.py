"""Commands that wait for a real die. They run again, from the start, once it has fallen."""

import msgspec
from msgspec.structs import replace

from .commands import AnyCommand, Command, Deed, Supply
from .dice import Dice, NeedsRoll
from .engine import preview
from .events import GM_ONLY, Event, event
from .limits import MAX_FIGHTERS
from .refusals import Reason, Refused
from .sayings import Part, Saying
from .state import STASH, Question, State
from .viewer import Viewer


def check_not_waiting(state: State, command: Command, actor: Viewer) -> None:
    for question in state.questions:
        if isinstance(command, Deed) and command.who in question.fighters:
            fighter = state.fighters.get(command.who)
            if fighter and actor.plays(fighter):
                raise Refused(Reason.ROLL_FIRST, who=fighter.name)


def ask(
    state: State,
    version: int,
    command: Command,
    actor: Viewer,
    missing: NeedsRoll,
    earlier: Question | None,
) -> State:
    written = msgspec.json.encode(command).decode()
    if any(question.command == written for question in state.questions):
        raise Refused(Reason.ALREADY_ROLLING)
    if len(state.questions) >= MAX_FIGHTERS:
        raise Refused(Reason.TOO_MANY, limit=MAX_FIGHTERS)
    doer = (command.who,) if isinstance(command, Deed) else ()
    question = Question(
        id=earlier.id if earlier else f"q{version}",
        version=version,
        roll=missing.roll,
        fighters=tuple(dict.fromkeys((*doer, missing.roll.who))),
        about=missing.about,
        command=written,
        actor=actor,
        fallen=missing.fallen,
        asked=earlier.asked + 1 if earlier else 1,
    )
    return replace(state, questions=(*state.questions, question))


def answer(
    state: State, supply: Supply, dice: Dice, actor: Viewer
) -> tuple[Question, Command, Dice]:
    """The question, its command, and the dice to run it with again."""
    question = next((each for each in state.questions if each.cue == supply.cue), None)
    if question is None:
        raise Refused(Reason.STALE)
    roll = question.roll
    if not (actor.gm or roll.who in actor.fighters):
        raise Refused(Reason.NOT_YOURS)
    if state.fight and state.fight.paused and not question.actor.gm:
        raise Refused(Reason.PAUSED)
    result = dice.by_chance(roll) if supply.value is None else supply.value
    roll.check(result)
    fallen = {**question.fallen, roll.name: [*question.fallen.get(roll.name, ()), result]}
    return question, _command_of(question), dice.resumed(fallen)


def without(state: State, question: Question) -> State:
    return replace(state, questions=tuple(q for q in state.questions if q.id != question.id))


def sift(state: State) -> tuple[State, tuple[Event, ...]]:
    """Withdraw the questions whose action is no longer possible, so that nobody rolls in vain."""
    lapsed = []
    for question in state.questions:
        foreseen = preview(state, _command_of(question))
        if isinstance(foreseen, Refused) or question.roll.who not in (STASH, *state.fighters):
            lapsed.append(lapse(state, question))
            state = without(state, question)
    return state, tuple(lapsed)


def lapse(state: State, question: Question) -> Event:
    doer = state.fighters.get(question.fighters[0])
    keeper = None if doer else GM_ONLY
    return event(Saying.ROLL_LAPSES, keeper=keeper, who=doer or Part.GM)


def _command_of(question: Question) -> Command:
    command: Command = msgspec.json.decode(question.command, type=AnyCommand)
    return command
