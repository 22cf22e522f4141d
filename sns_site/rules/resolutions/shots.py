"""What one shot of the contest (C) comes to, given its dice. Play and odds both ask here."""

from msgspec import Struct

from ..health import through_armour
from ..model.events import Sum, Term, add_up
from ..model.fighters import Aim, Fighter
from ..model.items import Item, Kind, Mode
from ..model.state import Blow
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


REACH = {Range.CLOSE: 0, Range.SHORT: 15, Range.MEDIUM: 30, Range.LONG: 100}
MINIMUM = {Range.CLOSE: 0, Range.SHORT: 2, Range.MEDIUM: 4, Range.LONG: 7, Range.EXTREME: 10}
MODES = {
    Mode.NORMAL: ModeRule(aims=True),
    Mode.BURST: ModeRule(rounds=3, aims=True),
    Mode.SALVO: ModeRule(penalties=(0, -2), rounds=2),
    Mode.HAIL: ModeRule(penalties=(0, -2, -2), rounds=3),
    Mode.DOUBLE: ModeRule(best_of=2, rounds=2, aims=True),
    Mode.TRIPLE: ModeRule(best_of=3, rounds=3, aims=True),
    Mode.THROW: ModeRule(rounds=0, aims=True),
    Mode.GRENADE: ModeRule(rounds=0, area=True),
}
AIMING_SURCHARGE = 2
BURST_DAMAGE = 1
WEAK_SPOT_DAMAGE = 2
TWO_WEAPON_PENALTY = -2


def minimum(plan: AttackPlan) -> Sum:
    """C2, C5."""
    band = next((band for band, reach in REACH.items() if plan.distance <= reach), Range.EXTREME)
    aiming = Term(AIMING_SURCHARGE if plan.aim else 0, Part.AIMING.word)
    return add_up(None, Term(MINIMUM[band]), aiming)


def attack_terms(plan: AttackPlan, penalty: int) -> tuple[Term, ...]:
    """C1, C7: all that is added to the die."""
    two_weapons = len(plan.attacker.weapons) == 2
    return (
        Term(plan.attacker.skills[plan.skill], plan.skill.word),
        Term(penalty, plan.mode.word),
        Term(TWO_WEAPON_PENALTY if two_weapons else 0, Part.TWO_WEAPONS.word),
        Term(plan.modifier, Part.MODIFIER.word),
    )


def weapon_bonus(plan: AttackPlan) -> int:
    """C6."""
    if plan.weapon is None or (plan.mode is Mode.THROW and Mode.THROW not in plan.weapon.modes):
        return 0
    return plan.weapon.bonus


class Shot(Struct, frozen=True):
    """A roll, held against its minimum. The total includes the weapon's bonus."""

    total: int
    reaches: bool
    slips: bool


def shot_of(plan: AttackPlan, roll: int, needed: int) -> Shot:
    """C2, C3, C5."""
    slips = plan.aim is not None and roll == needed - 1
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
    """C3."""
    return target.best_held(Kind.MELEE) if blow.close else None


def defence_terms(target: Fighter, blow: Blow, parry: Item | None) -> tuple[Term, ...]:
    """C3: all that is added to the defender's die."""
    skill = target.defence_skill(close=blow.close)
    return (
        Term(target.skills[skill], skill.word),
        Term(parry.bonus, parry.name) if parry else Term(0),
        Term(blow.defence_modifier, Part.MODIFIER.word),
    )


def margin_when_taken(blow: Blow, target: Fighter) -> Sum:
    """M3."""
    return add_up(None, Term(blow.total), Term(-(target.die // 2), Part.HALF_DIE.word), least=1)


def wound(blow: Blow, armour: Item | None, force: int) -> tuple[Sum, int]:
    """C4 to C6, W4: the health that a hit costs, and the wear on the armour."""
    through = through_armour(armour, force)
    burst = BURST_DAMAGE if blow.burst and through.total else 0
    weak_spot = WEAK_SPOT_DAMAGE if blow.aim is Aim.WEAK_SPOT else 0
    if not (burst or weak_spot):
        return through, through.total
    extras = Term(burst, Mode.BURST.word), Term(weak_spot, Aim.WEAK_SPOT.word)
    terms = through.terms + tuple(term for term in extras if term.value)
    return Sum(terms, through.total + burst + weak_spot), through.total + burst


def takes_out(blow: Blow, face: int | None) -> bool:
    """C5, for a hit. `face` is the defender's, if one was rolled."""
    return face == 1 and blow.aim is Aim.WEAK_SPOT


def cripples(blow: Blow, face: int | None) -> bool:
    return face == 1 and blow.aim is Aim.LIMB
