"""Answering an attack on the tick clock (T10, T11, T13, M1, M2)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..actions.answer import Answer, Choice
from ..model.dice import Purpose
from ..model.events import event
from ..model.fighters import Answers, Fighter, Skill
from ..model.state import Blow, OpenAttack, State
from ..play import Play
from ..protocols import Quote
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .timeline import attack_to_answer, attacks_to_answer, base_ip, counts_from, is_due, now_for

_EVENT_KINDS = {
    Choice.DEFEND: EventKind.DEFENDS,
    Choice.TAKE: EventKind.TAKES,
    Choice.ABANDON: EventKind.ABANDONS,
}


class Prospect(Struct, frozen=True):
    """Where an answer leaves the marker, and where a failed Dexterity check would."""

    lands: int
    restart: int | None = None


def prospect(state: State, fighter: Fighter, choice: Choice) -> Prospect:
    work, cost = fighter.turn.work, state.house.defence_ip
    if choice is Choice.TAKE:
        return Prospect(fighter.turn.next)
    if choice is Choice.ABANDON:
        if not work:
            raise Refused(Reason.NOT_BUSY, who=fighter.name)
        return Prospect(now_for(state, fighter) + cost)
    lands = counts_from(state, fighter) + cost
    if not work:
        return Prospect(lands)
    _check_can_defend(fighter)
    return Prospect(lands, restart=max(lands, now_for(state, fighter) + cost + work.cost))


def _check_can_defend(fighter: Fighter) -> None:
    """Whoever is busy needs a free hand for it (T11)."""
    if work := fighter.turn.work:
        if work.all_out:
            raise Refused(Reason.SPRINTING, who=fighter.name)
        for weapon in fighter.weapons:
            if weapon.hands == 2:
                raise Refused(Reason.HANDS_FULL, who=fighter.name, item=weapon.name)


def usual_choice(state: State, fighter: Fighter) -> Choice:
    """To defend, unless the standing answer is to take the hit. Who cannot defend takes it."""
    if fighter.answers is Answers.TAKE:
        return Choice.TAKE
    try:
        _check_can_defend(fighter)
    except Refused:
        return Choice.TAKE
    return Choice.DEFEND


def standing_answers(state: State) -> list[Answer]:
    """For each fighter with a standing answer, the one to its oldest attack."""
    met, answers = state.rolling, []
    for attack in attacks_to_answer(state):
        fighter = state.fighters[attack.target]
        if fighter.answers is not Answers.ASK and fighter.id not in met:
            met.add(fighter.id)
            choice = usual_choice(state, fighter)
            answers.append(Answer(who=fighter.id, choice=choice, attack=attack.id))
    return answers


def blows_met(attack: OpenAttack, command: Answer) -> Sequence[Blow]:
    if not command.modifier:
        return attack.blows
    return [
        replace(blow, defence_modifier=blow.defence_modifier + command.modifier)
        for blow in attack.blows
    ]


def shortfall(successes: int, threshold: int) -> int:
    """How many successes a check lacks. With none, it is passed (T11)."""
    return max(0, threshold - successes)


def meet_attack(play: Play, command: Answer) -> None:
    fighter, choice = play.state.fighters[command.who], command.choice
    attack = attack_to_answer(play.state, fighter)
    if command.attack is not None and command.attack != (attack and attack.id):
        raise Refused(Reason.STALE)
    if attack is None:
        raise Refused(Reason.NOTHING_TO_ANSWER, who=fighter.name)
    ahead = prospect(play.state, fighter, choice)
    defended = choice is not Choice.TAKE
    play.quote = Quote(lands=ahead.lands, restart=ahead.restart)
    if play.narrated:
        cost = event(EventKind.IP_COST, cost=play.house.defence_ip, tick=ahead.lands)
        play.log(event(_EVENT_KINDS[choice], cost if defended else None, who=fighter))

    stays_due = play.state.options.late_defence and is_due(play.state, fighter)
    work = None if choice is Choice.ABANDON else fighter.turn.work
    play.change_fight(attacks=tuple([a for a in play.state.running.attacks if a is not attack]))
    if defended:
        play.change_turn(fighter.id, next=ahead.lands, work=work, stays_due=stays_due)
    damage = lost_actions = 0
    for blow in blows_met(attack, command):
        harm = play.resolution.land(play, blow, defended=defended)
        damage += harm.damage
        lost_actions += harm.lost_actions

    if play.state.fighters[fighter.id].down:
        return
    if ahead.restart is not None:
        _keep_hands_steady(play, fighter, ahead.restart, command.check_modifier)
    elif work and damage:
        _bear_the_pain(play, fighter, damage, command.check_modifier)
    for _ in range(lost_actions):
        _lose_action(play, play.state.fighters[fighter.id])


def _keep_hands_steady(play: Play, fighter: Fighter, restart: int, modifier: int) -> None:
    successes, dice = play.roll_pool(Purpose.DEXTERITY, fighter, Skill.DEXTERITY, modifier)
    details = (
        dice,
        event(EventKind.SUCCESSES, sum=successes),
        event(EventKind.AGAINST, threshold=play.house.dexterity_needed),
    )
    if not shortfall(successes, play.house.dexterity_needed):
        play.log(event(EventKind.CARRIES_ON, *details, who=fighter))
    else:
        play.change_turn(fighter.id, next=restart)
        play.log(event(EventKind.RESTARTS, *details, who=fighter, tick=restart))


def _bear_the_pain(play: Play, fighter: Fighter, damage: int, modifier: int) -> None:
    successes, dice = play.roll_pool(Purpose.DISCIPLINE, fighter, Skill.DISCIPLINE, modifier)
    # Together with the delay, the successes would tell what damage got through.
    details = (
        dice,
        event(EventKind.SUCCESSES, keeper=fighter.keeper, sum=successes),
        event(EventKind.AGAINST, keeper=fighter.keeper, threshold=damage),
    )
    if not (delay := shortfall(successes, damage)):
        play.log(event(EventKind.CARRIES_ON, *details, keeper=fighter.keeper, who=fighter))
    else:
        ends = fighter.turn.next + delay * play.house.pain_ip
        play.change_turn(fighter.id, next=ends)
        play.log(event(EventKind.DELAYED, *details, who=fighter, tick=ends))


def _lose_action(play: Play, fighter: Fighter) -> None:
    lands = counts_from(play.state, fighter) + base_ip(play.state, fighter)
    play.change_turn(fighter.id, next=lands)
    cost = event(EventKind.IP_COST, cost=base_ip(play.state, fighter), tick=lands)
    play.log(event(EventKind.LOSES_ACTION, cost, who=fighter))
