"""What one shot of the contest (C) comes to, given its dice. Play and odds both ask here."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from ..health import force_of, through_armour
from ..model.events import Sum, Term, add_up
from ..model.fighters import Aim, Fighter
from ..model.house_rules import HouseRules, step_for
from ..model.items import Item, Kind, Mode
from ..model.state import Blow
from ..modifiers import attack_modifiers, defence_modifiers
from ..protocols import AttackPlan, ModeRule
from ..wording.event_kinds import Part
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _


class Range(Labelled, stored_as="Range"):
    CLOSE = "close", _("Contact")
    SHORT = "short", _("Short")
    MEDIUM = "medium", _("Medium")
    LONG = "long", _("Long")
    EXTREME = "extreme", _("Extreme")


@lru_cache(maxsize=256)
def mode_rules(house: HouseRules) -> Mapping[Mode, ModeRule]:
    """The dice, targets and ammunition of each mode (C6, G3)."""

    def separate(shots: int, penalty: int) -> ModeRule:
        penalties = (0, *[-penalty] * (shots - 1))
        return ModeRule(penalties=penalties, rounds=shots * house.shot_rounds)

    def best_of(dice: int) -> ModeRule:
        return ModeRule(best_of=dice, rounds=dice * house.shot_rounds, aims=True)

    return {
        Mode.NORMAL: best_of(1),
        Mode.BURST: ModeRule(rounds=house.burst_rounds, aims=True),
        Mode.SALVO: separate(house.salvo_shots, house.salvo_penalty),
        Mode.HAIL: separate(house.hail_shots, house.hail_penalty),
        Mode.DOUBLE: best_of(house.double_dice),
        Mode.TRIPLE: best_of(house.triple_dice),
        Mode.THROW: ModeRule(rounds=0, aims=True),
        Mode.GRENADE: ModeRule(rounds=0, area=True),
    }


def minimum(plan: AttackPlan) -> Sum:
    """What a roll must reach at this distance, aimed or not (C2, C5)."""
    aiming = Term(plan.house.aim_surcharge if plan.aim else 0, Part.AIMING.word)
    return add_up(None, Term(step_for(plan.house.minimums, plan.distance)), aiming)


def attack_terms(plan: AttackPlan, penalty: int) -> tuple[Term, ...]:
    """All that is added to the attacker's die (C1, C7)."""
    return (
        Term(plan.attacker.skills[plan.skill], plan.skill.word),
        Term(penalty, plan.mode.word),
        *attack_modifiers(plan.house, plan.attacker, two_weapons=True),
        *plan.cover,
        Term(plan.modifier, Part.MODIFIER.word),
    )


def weapon_bonus(plan: AttackPlan) -> int:
    """A weapon that is not made for throwing loses its bonus when thrown (C6)."""
    if plan.weapon is None or (plan.mode is Mode.THROW and Mode.THROW not in plan.weapon.modes):
        return 0
    return plan.weapon.bonus


class Shot(Struct, frozen=True):
    """A roll, held against its minimum. The total includes the weapon's bonus."""

    total: int
    reaches: bool
    slips: bool


def shot_of(plan: AttackPlan, roll: int, needed: int) -> Shot:
    """An aimed roll that falls just short still counts, as a normal one (C2, C5)."""
    slips = plan.aim is not None and needed - plan.house.aim_slip <= roll < needed
    return Shot(roll + weapon_bonus(plan), slips or roll >= needed, slips)


def blow_of(plan: AttackPlan, shot: Shot, target: Fighter) -> Blow:
    return plan.blow(
        target,
        shot.total,
        close=plan.distance == 0,
        burst=plan.mode is Mode.BURST,
        aim=None if shot.slips else plan.aim,
    )


def parrying(target: Fighter, blow: Blow) -> Item | None:
    """The melee weapon that helps the defence, at close quarters (C3)."""
    return target.best_held(Kind.MELEE) if blow.close else None


def defence_terms(
    house: HouseRules, target: Fighter, blow: Blow, parry: Item | None
) -> tuple[Term, ...]:
    """All that is added to the defender's die (C3)."""
    skill = target.defence_skill(close=blow.close)
    return (
        Term(target.skills[skill], skill.word),
        Term(parry.bonus, parry.name) if parry else Term(0),
        *defence_modifiers(house, target, skill),
        Term(blow.defence_modifier, Part.MODIFIER.word),
    )


def margin_when_taken(house: HouseRules, blow: Blow, target: Fighter) -> Sum:
    """A part of the target's die stands in for its roll (M3)."""
    share = Part.HALF_DIE if house.taken_divisor == 2 else Part.PART_OF_DIE
    defence = Term(-(target.die // house.taken_divisor), share.word)
    return add_up(None, Term(blow.total), defence, least=house.least_margin)


def force_of_hit(house: HouseRules, blow: Blow, margin: int) -> Sum:
    """The damage before armour (C4)."""
    if house.margin_damage:
        return force_of(blow, Term(margin))
    return add_up(blow.keeper, Term(blow.damage, blow.weapon), least=1)


def wound(house: HouseRules, blow: Blow, armour: Item | None, force: int) -> tuple[Sum, int]:
    """The health that a hit costs, and the wear on the armour (C4 to C6, W4)."""
    through = through_armour(armour, force)
    burst = house.burst_damage if blow.burst and through.total else 0
    weak_spot = house.weak_spot_damage if blow.aim is Aim.WEAK_SPOT else 0
    if not (burst or weak_spot):
        return through, through.total
    extras = Term(burst, Mode.BURST.word), Term(weak_spot, Aim.WEAK_SPOT.word)
    terms = through.terms + tuple(term for term in extras if term.value)
    return Sum(terms, through.total + burst + weak_spot), through.total + burst


def critical(house: HouseRules, blow: Blow, face: int | None) -> Aim | None:
    """Where a hit cripples or takes out (C5). `face` is the defender's, if one was rolled."""
    return blow.aim if face is not None and face <= house.critical_face else None
