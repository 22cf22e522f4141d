"""Dice pools (P)."""

from collections.abc import Mapping, Sequence
from functools import cache

from ..health import force_of, hurt, margin_of, through_armour
from ..model.dice import Purpose
from ..model.events import Event, Sum, Term, add_up, event
from ..model.fighters import Fighter, Skill
from ..model.house_rules import HouseRules
from ..model.items import Item, Kind, Mode
from ..model.state import Blow
from ..play import Play, pool
from ..protocols import AttackPlan, Feature, Harm, ModeRule, RangeBand
from ..roster import bring_out
from ..wording.event_kinds import EventKind, Field, Option, Part


def range_penalty(plan: AttackPlan) -> int:
    """A success for each range step that the distance begins (P2)."""
    return -(-plan.distance // plan.weapon.range_step) if plan.weapon else 0


def successes_left(plan: AttackPlan, rolled: int) -> Sum:
    """After range. With none, the attack misses (P2)."""
    penalty = Term(-range_penalty(plan), Part.RANGE.word)
    return add_up(plan.attacker.keeper, Term(rolled), penalty, least=0)


def blow_of(plan: AttackPlan, successes: int, target: Fighter) -> Blow:
    """Melee is defended as such, and unarmed blows drain focus (P3, P4)."""
    close = not plan.thrown and plan.skill is not Skill.RANGED
    stuns = close and plan.skill is Skill.UNARMED
    return plan.blow(target, successes, close=close, stuns=stuns)


class Pools:
    offers = frozenset({Feature.POOLS})
    options: tuple[Option, ...] = (Option.COUNTER,)
    skills: tuple[Skill, ...] = ()
    fields = frozenset({Field.FOCUS, Field.MAX_FOCUS, Field.RANGE_STEP})

    def modes(self, house: HouseRules) -> Mapping[Mode, ModeRule]:
        return _modes(house.shot_rounds)

    def range_bands(self, house: HouseRules) -> Sequence[RangeBand]:
        return ()

    def weapon_modes(self, weapon: Item) -> tuple[Mode, ...]:
        return Mode.NORMAL, Mode.THROW

    def forecast(self, plan: AttackPlan) -> list[Event]:
        details = [pool(plan.house, plan.attacker, plan.skill, plan.modifier)[1]]
        if penalty := range_penalty(plan):
            details.append(event(EventKind.RANGE_PENALTY, amount=penalty))
        return details

    def strike(self, play: Play, plan: AttackPlan, *, in_vain: bool) -> list[Blow]:
        attacker = plan.attacker
        rolled, dice = play.roll_pool(Purpose.ATTACK, attacker, plan.skill, plan.modifier)
        successes = successes_left(plan, rolled)
        play.explain(dice, event(EventKind.SUCCESSES, sum=successes))
        if in_vain:
            return []
        if not successes.total:
            for target in plan.targets:
                play.log(event(EventKind.MISSES, who=attacker, whom=target))
            return []
        return [blow_of(plan, successes.total, target) for target in plan.targets]

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm:
        target, defence = play.state.fighters[blow.target], 0
        if defended:
            skill = target.defence_skill(close=blow.close)
            defence, dice = play.roll_pool(Purpose.DEFENCE, target, skill, blow.defence_modifier)
            play.explain(dice, event(EventKind.SUCCESSES, sum=defence))
        if margin_of(blow.total, defence):
            return Harm(_wound(play, blow, defence))
        totals = event(EventKind.ATTACK, sum=blow.total), event(EventKind.DEFENCE, sum=defence)
        play.log(event(EventKind.MISSES, *totals, who=blow.attacker_name, whom=target))
        if play.state.options.counter and blow.close and margin_of(defence, blow.total):
            _counter(play, target, blow, defence)
        return Harm()


@cache
def _modes(rounds: int) -> Mapping[Mode, ModeRule]:
    shot = ModeRule(rounds=rounds)
    return {Mode.NORMAL: shot, Mode.THROW: ModeRule(), Mode.GRENADE: ModeRule(area=True)}


def _wound(play: Play, blow: Blow, defence: int) -> int:
    """Deal the spare successes and the weapon's damage, less armour (P4)."""
    target = play.state.fighters[blow.target]
    force = force_of(blow, Term(blow.total), Term(-defence, Part.DEFENCE.word))
    damage = through_armour(target.armour, force.total)
    hurt(play, blow, damage, event(EventKind.DAMAGE, sum=force))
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
