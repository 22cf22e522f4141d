"""Dice pools (P)."""

from collections.abc import Mapping, Sequence
from functools import cache

from ..health import force_of, hurt, margin_of, through_armour, ward_off
from ..model.dice import Purpose
from ..model.events import Event, Sum, Term, add_up, event
from ..model.fighters import Fighter, Skill
from ..model.house_rules import HouseRules
from ..model.items import Item, Kind, Mode
from ..model.state import Blow
from ..modifiers import attack_modifiers, defence_modifiers
from ..play import Play, pool
from ..protocols import AttackPlan, Feature, Harm, ModeRule, RangeBand
from ..roster import bring_out
from ..wording.event_kinds import EventKind, Field, Option, Part


def range_penalty(plan: AttackPlan) -> int:
    """A success for each range step that the distance begins (P2)."""
    return -(-plan.distance // plan.weapon.range_step) if plan.weapon else 0


def successes_left(plan: AttackPlan, rolled: int) -> Sum:
    """After range and cover. With none, the attack misses (P2)."""
    penalty = Term(-range_penalty(plan), Part.RANGE.word)
    return add_up(plan.attacker.keeper, Term(rolled), penalty, *plan.cover, least=0)


def attack_terms(plan: AttackPlan) -> tuple[Term, ...]:
    return attack_modifiers(plan.house, plan.attacker, two_weapons=plan.house.pool_two_weapons)


def blow_of(plan: AttackPlan, successes: int, target: Fighter) -> Blow:
    """Melee is defended as such, and unarmed blows drain focus (P3, P4)."""
    close = not plan.thrown and plan.skill is not Skill.RANGED
    stuns = close and plan.skill is Skill.UNARMED
    return plan.blow(target, successes, close=close, stuns=stuns)


class Pools:
    offers = frozenset({Feature.POOLS})
    options: tuple[Option, ...] = (Option.COUNTER,)
    skills: tuple[Skill, ...] = ()
    fields = frozenset({Field.FOCUS, Field.MAX_FOCUS, Field.EXHAUSTION, Field.RANGE_STEP})

    def modes(self, house: HouseRules) -> Mapping[Mode, ModeRule]:
        return _modes(house.shot_rounds)

    def range_bands(self, house: HouseRules) -> Sequence[RangeBand]:
        return ()

    def weapon_modes(self, weapon: Item) -> tuple[Mode, ...]:
        return Mode.NORMAL, Mode.THROW

    def forecast(self, plan: AttackPlan) -> list[Event]:
        details = [
            pool(plan.house, plan.attacker, plan.skill, plan.modifier, *attack_terms(plan))[1]
        ]
        plan = plan if plan.mode is Mode.GRENADE else plan.against(0)
        if penalty := range_penalty(plan):
            details.append(event(EventKind.RANGE_PENALTY, amount=penalty))
        if cover := -sum(term.value for term in plan.cover):
            details.append(event(EventKind.COVER_PENALTY, amount=cover))
        return details

    def strike(self, play: Play, plan: AttackPlan, *, in_vain: bool) -> list[Blow]:
        attacker, terms = plan.attacker, attack_terms(plan)
        rolled, dice = play.roll_pool(Purpose.ATTACK, attacker, plan.skill, plan.modifier, *terms)
        targets = () if in_vain else plan.targets
        if play.narrated:
            _log_strike(play, plan, targets, rolled, dice)
        blows = []
        for place, target in enumerate(targets):
            own = plan.against(place)
            if left := successes_left(own, rolled).total:
                blows.append(blow_of(own, left, target))
        return blows

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm:
        target, defence = play.state.fighters[blow.target], 0
        rolled: tuple[Event, ...] = ()
        if defended:
            skill = target.defence_skill(close=blow.close)
            defence, dice = play.roll_pool(
                Purpose.DEFENCE,
                target,
                skill,
                blow.defence_modifier,
                *defence_modifiers(play.house, target, skill),
            )
            if play.narrated:
                rolled = dice, event(EventKind.DEFENCE, sum=defence)
        if margin_of(blow.total, defence):
            return Harm(_wound(play, blow, defence, *rolled))
        ward_off(play, blow, *rolled)
        if play.state.options.counter and blow.close and margin_of(defence, blow.total):
            _counter(play, target, blow, defence)
        return Harm()


@cache
def _modes(rounds: int) -> Mapping[Mode, ModeRule]:
    shot = ModeRule(rounds=rounds)
    return {Mode.NORMAL: shot, Mode.THROW: ModeRule(), Mode.GRENADE: ModeRule(area=True)}


def _log_strike(
    play: Play, plan: AttackPlan, targets: Sequence[Fighter], rolled: int, dice: Event
) -> None:
    common = plan if plan.mode is Mode.GRENADE else plan.against(0)
    play.explain(dice, event(EventKind.SUCCESSES, sum=successes_left(common, rolled)))
    for place, target in enumerate(targets):
        own = plan.against(place)
        left = successes_left(own, rolled)
        # Only a target with its own cover or distance gets its own sum.
        differs = (own.distance, own.cover) != (common.distance, common.cover)
        if differs or not left.total:
            detail = event(EventKind.SUCCESSES, sum=left) if differs else None
            kind = EventKind.SHOOTS if left.total else EventKind.MISSES
            play.log(event(kind, detail, who=plan.attacker, whom=target))


def _wound(play: Play, blow: Blow, defence: int, *details: Event) -> int:
    """Deal the spare successes and the weapon's damage, less armour (P4)."""
    target = play.state.fighters[blow.target]
    force = force_of(blow, Term(blow.total), Term(-defence, Part.DEFENCE.word))
    damage = through_armour(target.armour, force.total)
    hurt(play, blow, damage, *details, event(EventKind.DAMAGE, sum=force))
    return damage.total


def _counter(play: Play, defender: Fighter, blow: Blow, defence: int) -> None:
    """The defender who won in melee wounds the attacker (P5)."""
    attacker = play.state.fighters.get(blow.attacker)
    if attacker is None or attacker.down:
        return
    if defender.hidden:
        defender = bring_out(play, defender)
    blade = defender.best_held(Kind.MELEE)
    weapon = blade or defender.best_held(Kind.KNUCKLES)
    riposte = Blow(
        attacker=defender.id,
        attacker_name=defender.name,
        keeper=defender.keeper,
        weapon=weapon.name if weapon else Part.BARE_HANDS.word,
        target=attacker.id,
        total=defence,
        damage=weapon.damage if weapon else 0,
        stuns=blade is None,
    )
    _wound(play, riposte, blow.total)
