"""Commands that wait for a real die. They run again, from the start, once it has fallen."""

import msgspec
from msgspec.structs import replace

from .commands import Answer, AnyCommand, Charge, Command, Deed, Supply
from .dice import BY_GM, Dice, NeedsRoll
from .engine import apply, preview
from .events import GM_ONLY, Event, event
from .limits import MAX_FIGHTERS
from .presets import PRESETS
from .refusals import Reason, Refused
from .sayings import Part, Saying
from .state import Question, State
from .viewer import GM, Viewer


def ask(
    state: State,
    version: int,
    command: Command,
    actor: Viewer,
    missing: NeedsRoll,
    earlier: Question | None = None,
) -> State:
    written = msgspec.json.encode(command).decode()
    if any(question.command == written for question in state.questions):
        raise Refused(Reason.ALREADY_ROLLING)
    if version and len(state.questions) >= MAX_FIGHTERS:
        raise Refused(Reason.TOO_MANY, limit=MAX_FIGHTERS)
    # A newcomer has no id until the command is carried out.
    roll = missing.roll if missing.roll.who in state.fighters else replace(missing.roll, who=BY_GM)
    doers = command.attackers if isinstance(command, Charge) else ()
    doers = (command.who,) if isinstance(command, Deed) else doers
    question = Question(
        id=earlier.id if earlier else f"q{version}",
        version=version,
        roll=roll,
        fighters=tuple(dict.fromkeys((*doers, roll.who))),
        about=earlier.about if earlier and isinstance(command, Answer) else missing.about,
        command=written,
        actor=actor,
        fallen=missing.fallen,
        earlier=missing.earlier,
        left_to_app=earlier.left_to_app if earlier else (),
        asked=earlier.asked + 1 if earlier else 1,
    )
    return replace(state, questions=(*state.questions, question))


def ask_for_automatic_answers(state: State, version: int) -> State:
    """An attack stays open, with its dice, while the real die of its defence is awaited."""
    if not (state.fight and state.fight.attacks):
        return state
    for number, answer in enumerate(PRESETS[state.rules].clock.automatic_answers(state), 1):
        outcome = apply(state, answer, Dice(None))
        if isinstance(outcome, NeedsRoll) and outcome.roll.who == answer.who:
            outcome.about = _attack_answered(state, answer)
            *others, asked = ask(state, 0, answer, GM, outcome).questions
            state = replace(state, questions=(*others, replace(asked, id=f"q{version}-{number}")))
    return state


def _attack_answered(state: State, answer: Answer) -> Event:
    blows = next(attack.blows for attack in state.running.attacks if attack.id == answer.attack)
    totals = (event(Saying.ATTACK, sum=blow.total) for blow in blows)
    target = state.fighters[answer.who]
    return event(Saying.ATTACKS, *totals, who=blows[0].attacker_name, targets=target)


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
    if supply.rest:
        question = replace(question, left_to_app=(*question.left_to_app, roll.who))
    result = dice.by_chance(roll) if supply.value is None else supply.value
    roll.check(result)
    fallen = {**question.fallen, roll.name: (*question.fallen.get(roll.name, ()), result)}
    return question, _command_of(question), dice.resumed(fallen, question.left_to_app)


def without(state: State, question: Question) -> State:
    return replace(state, questions=tuple(q for q in state.questions if q.id != question.id))


def sift(state: State) -> tuple[State, tuple[Event, ...]]:
    """Withdraw the questions whose action is no longer possible, so that nobody rolls in vain."""
    lapsed = []
    for question in state.questions:
        foreseen = preview(state, _command_of(question), question.actor, resumed=True)
        if isinstance(foreseen, Refused) or question.roll.who not in (BY_GM, *state.fighters):
            lapsed.append(lapse(state, question))
            state = without(state, question)
    return state, tuple(lapsed)


def lapse(state: State, question: Question) -> Event:
    doer = state.fighters.get(question.fighters[0])
    lapsed = event(Saying.ROLL_LAPSES, keeper=None if doer else GM_ONLY, who=doer or Part.GM)
    fight = state.fight
    return replace(lapsed, at=fight.now, seen_at=fight.public_now) if fight else lapsed


def _command_of(question: Question) -> Command:
    command: Command = msgspec.json.decode(question.command, type=AnyCommand)
    return command
