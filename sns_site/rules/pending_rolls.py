"""Commands that wait for a real die. They run again, from the start, once it has fallen."""

import msgspec
from msgspec.structs import replace

from .commands import Answer, AnyCommand, Charge, Command, Deed, Supply
from .engine import apply, preview
from .model.dice import BY_GM, Dice, NeedsRoll
from .model.events import GM_ONLY, Event, event
from .model.limits import MAX_FIGHTERS
from .model.state import PendingRoll, State
from .presets import PRESETS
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
    doers = (command.who,) if isinstance(command, Deed) else doers
    pending = PendingRoll(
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
    return replace(state, pending_rolls=(*state.pending_rolls, pending))


def ask_for_automatic_answers(state: State, version: int) -> State:
    """An attack stays open, with its dice, while the real die of its defence is awaited."""
    if not (state.fight and state.fight.attacks):
        return state
    for number, answer in enumerate(PRESETS[state.rules].clock.automatic_answers(state), 1):
        outcome = apply(state, answer, Dice(None))
        if isinstance(outcome, NeedsRoll) and outcome.roll.who == answer.who:
            outcome.about = _attack_answered(state, answer)
            *others, asked = ask(state, 0, answer, GM, outcome).pending_rolls
            state = replace(
                state, pending_rolls=(*others, replace(asked, id=f"q{version}-{number}"))
            )
    return state


def _attack_answered(state: State, answer: Answer) -> Event:
    blows = next(attack.blows for attack in state.running.attacks if attack.id == answer.attack)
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
    return pending, _command_of(pending), dice.resumed(fallen, pending.left_to_app)


def without(state: State, pending: PendingRoll) -> State:
    return replace(state, pending_rolls=tuple(q for q in state.pending_rolls if q.id != pending.id))


def sift(state: State) -> tuple[State, tuple[Event, ...]]:
    """Withdraw the questions whose action is no longer possible, so that nobody rolls in vain."""
    lapsed = []
    for pending in state.pending_rolls:
        foreseen = preview(state, _command_of(pending), pending.actor, resumed=True)
        if isinstance(foreseen, Refused) or pending.roll.who not in (BY_GM, *state.fighters):
            lapsed.append(lapse(state, pending))
            state = without(state, pending)
    return state, tuple(lapsed)


def lapse(state: State, pending: PendingRoll) -> Event:
    doer = state.fighters.get(pending.fighters[0])
    lapsed = event(EventKind.ROLL_LAPSES, keeper=None if doer else GM_ONLY, who=doer or Part.GM)
    fight = state.fight
    return replace(lapsed, at=fight.now, seen_at=fight.public_now) if fight else lapsed


def _command_of(pending: PendingRoll) -> Command:
    command: Command = msgspec.json.decode(pending.command, type=AnyCommand)
    return command
