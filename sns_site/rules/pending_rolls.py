"""Commands that wait for a real die. They run again, from the start, once it has fallen."""

import msgspec
from msgspec.structs import replace

from .actions.answer import Answer
from .actions.base import Action, Command
from .actions.charge import Charge
from .actions.undo import Supply
from .checks import CheckPurpose
from .engine import apply, preview
from .model.dice import BY_GM, Dice, NeedsRoll
from .model.events import GM_ONLY, Event, event
from .model.limits import MAX_FIGHTERS
from .model.state import PendingRoll, State
from .presets import PRESETS, read_command
from .visibility.viewer import GM, Viewer
from .wording.event_kinds import EventKind, Part
from .wording.refusals import Reason, Refused


def ask(
    state: State,
    version: int,
    command: Command,
    actor: Viewer,
    missing: NeedsRoll,
    earlier: PendingRoll | None = None,
) -> State:
    written = msgspec.json.encode(command).decode()
    if any(pending.command == written for pending in state.pending_rolls):
        raise Refused(Reason.ALREADY_ROLLING)
    if version and len(state.pending_rolls) >= MAX_FIGHTERS:
        raise Refused(Reason.TOO_MANY, limit=MAX_FIGHTERS)
    # A newcomer has no id until the command is carried out.
    roll = missing.roll if missing.roll.who in state.fighters else replace(missing.roll, who=BY_GM)
    doers = command.attackers if isinstance(command, Charge) else ()
    doers = (command.who,) if isinstance(command, Action) else doers
    pending = PendingRoll(
        id=earlier.id if earlier else f"q{version}",
        version=version,
        roll=roll,
        fighters=tuple(dict.fromkeys((*doers, roll.who))),
        about=_attack_answered(state, command) if isinstance(command, Answer) else missing.about,
        command=written,
        actor=actor,
        fallen=missing.fallen,
        earlier=missing.earlier,
        left_to_app=earlier.left_to_app if earlier else (),
        asked=earlier.asked + 1 if earlier else 1,
    )
    return with_pending(state, pending)


def with_pending(state: State, *more: PendingRoll) -> State:
    """In the order in which their actions began, so that prompts keep their places."""

    def begun(pending: PendingRoll) -> list[int]:
        return list(map(int, pending.id.removeprefix("q").split("-")))

    return replace(state, pending_rolls=tuple(sorted((*state.pending_rolls, *more), key=begun)))


def ask_for_automatic_answers(state: State, version: int) -> State:
    """An attack stays open, with its dice, while the real die of its defence is awaited."""
    if not (state.fight and state.fight.attacks):
        return state
    for number, answer in enumerate(PRESETS[state.rules].clock.automatic_answers(state), 1):
        outcome = apply(state, answer, Dice(None))
        if isinstance(outcome, NeedsRoll) and outcome.roll.who == answer.who:
            first = PendingRoll(
                id=f"q{version}-{number}", version=0, roll=outcome.roll, fighters=(), asked=0
            )
            state = ask(state, 0, answer, GM, outcome, first)
    return state


def _attack_answered(state: State, answer: Answer) -> Event:
    attack = PRESETS[state.rules].clock.attack_to_answer(state, state.fighters[answer.who])
    assert attack is not None
    blows = attack.blows
    totals = (event(EventKind.ATTACK, sum=blow.total) for blow in blows)
    target = state.fighters[answer.who]
    return event(EventKind.ATTACKS, *totals, who=blows[0].attacker_name, targets=target)


def answer(
    state: State, supply: Supply, dice: Dice, actor: Viewer
) -> tuple[PendingRoll, Command, Dice]:
    """The question, its command, and the dice to run it with again."""
    pending = next((each for each in state.pending_rolls if each.cue == supply.cue), None)
    if pending is None:
        raise Refused(Reason.STALE)
    roll = pending.roll
    if not (actor.gm or roll.who in actor.fighters):
        raise Refused(Reason.NOT_YOURS)
    if supply.rest:
        pending = replace(pending, left_to_app=(*pending.left_to_app, roll.who))
    result = dice.by_chance(roll) if supply.value is None else supply.value
    roll.check(result)
    fallen = {**pending.fallen, roll.name: (*pending.fallen.get(roll.name, ()), result)}
    return pending, read_command(pending.command), dice.resumed(fallen, pending.left_to_app)


def without(state: State, pending: PendingRoll) -> State:
    return replace(state, pending_rolls=tuple(q for q in state.pending_rolls if q.id != pending.id))


def sift(state: State) -> tuple[State, tuple[PendingRoll, ...]]:
    """Withdraw the rolls whose action is no longer possible, so that nobody rolls in vain."""
    kept, lapsed = list[PendingRoll](), list[PendingRoll]()
    for pending in state.pending_rolls:
        foreseen = preview(state, read_command(pending.command), pending.actor, resumed=True)
        if isinstance(foreseen, Refused):
            lapsed.append(pending)
        elif pending.roll.who in (BY_GM, *state.fighters):
            kept.append(pending)
        else:
            # The roller has left, but the dice that others have thrown for this start stand.
            kept.append(replace(pending, roll=replace(pending.roll, who=BY_GM), fighters=(BY_GM,)))
    return replace(state, pending_rolls=tuple(kept)), tuple(lapsed)


def lapse(state: State, pending: PendingRoll) -> Event:
    doer = state.fighters.get(pending.fighters[0])
    is_public = doer and pending.roll.purpose != CheckPurpose.SECRET.word
    lapsed = event(
        EventKind.ROLL_LAPSES, keeper=None if is_public else GM_ONLY, who=doer or Part.GM
    )
    fight = state.fight
    return replace(lapsed, at=fight.now, seen_at=fight.public_now) if fight else lapsed
