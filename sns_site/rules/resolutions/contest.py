"""The contest (C), and taking a hit under it (M3)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..events import Event, Sum, Term, add_up, event
from ..fighters import Aim, Fighter
from ..health import hurt, put_down, through_armour
from ..items import Item, Kind, Mode
from ..labels import Labelled, Word
from ..labels import gettext_noop as _
from ..limits import MAX_LISTED
from ..play import Play
from ..protocols import Harm, ModeRule, Plan
from ..sayings import Field, Part, Saying
from ..state import Blow
from .wear import fumble, wear_down


class Range(Labelled):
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
EXTREME_DISTANCE = 150  # What choosing the open-ended band fills in.
AIMING_SURCHARGE = 2
BURST_DAMAGE = 1
WEAK_SPOT_DAMAGE = 2
TWO_WEAPON_PENALTY = -2


def minimum(plan: Plan) -> Sum:
    """C2, C5."""
    band = next((band for band, reach in REACH.items() if plan.distance <= reach), Range.EXTREME)
    aiming = Term(AIMING_SURCHARGE if plan.aim else 0, Part.AIMING.word)
    return add_up(None, Term(MINIMUM[band]), aiming)


def attack_terms(plan: Plan, penalty: int) -> tuple[Term, ...]:
    """C1, C7: all that is added to the die."""
    two_weapons = len(plan.attacker.weapons) == 2
    return (
        Term(plan.attacker.skills[plan.skill], plan.skill.word),
        Term(penalty, plan.mode.word),
        Term(TWO_WEAPON_PENALTY if two_weapons else 0, Part.TWO_WEAPONS.word),
        Term(plan.modifier, Part.MODIFIER.word),
    )


def weapon_bonus(plan: Plan) -> int:
    """C6."""
    if plan.weapon is None or (plan.mode is Mode.THROW and Mode.THROW not in plan.weapon.modes):
        return 0
    return plan.weapon.bonus


def wound(blow: Blow, target: Fighter, force: int) -> tuple[Sum, int]:
    """C4 to C6, W4: the health that a hit costs, and the wear on the armour."""
    through = through_armour(target, force)
    burst = Term(BURST_DAMAGE if blow.burst and through.total else 0, Mode.BURST.word)
    weak_spot = Term(WEAK_SPOT_DAMAGE if blow.aim is Aim.WEAK_SPOT else 0, Aim.WEAK_SPOT.word)
    extras = tuple(term for term in (burst, weak_spot) if term.value)
    damage = Sum(through.terms + extras, through.total + burst.value + weak_spot.value)
    return damage, through.total + burst.value


class Contest:
    name = "contest"
    options: tuple[str, ...] = ()
    fields = frozenset(
        {Field.DIE, Field.WITS, Field.EXHAUSTION, Field.CRIPPLED}
        | {Field.BONUS, Field.MODES, Field.JAMMED, Field.WEAR, Field.MAX_WEAR}
        | {Field.REPAIR, Field.MATERIAL, Field.LEVEL}
    )
    modes: Mapping[Mode, ModeRule] = MODES
    range_bands: Sequence[tuple[Word, int]] = (
        *((band.word, reach) for band, reach in REACH.items()),
        (Range.EXTREME.word, EXTREME_DISTANCE),
    )
    second_attack = True
    wears = True

    def offers(self, weapon: Item, mode: Mode) -> bool:
        listed = mode in weapon.modes or (mode is Mode.NORMAL and Mode.AIMED in weapon.modes)
        return listed and mode is not Mode.GRENADE

    def forecast(self, plan: Plan) -> list[Event]:
        sums = (sum(t.value for t in attack_terms(plan, p)) for p in MODES[plan.mode].penalties)
        modifiers = " / ".join(f"{each:+}".replace("-", "−") for each in sums)
        return [
            event(Saying.ROLL_AHEAD, sides=plan.attacker.die, modifiers=modifiers),
            event(Saying.MINIMUM, minimum=minimum(plan).total),
            *_warnings(plan),
        ]

    def strike(self, play: Play, plan: Plan, *, in_vain: bool) -> list[Blow]:
        rule, attacker = MODES[plan.mode], plan.attacker
        play.explain(*_warnings(plan))
        shots = [
            [play.roll_die("attack", attacker, attacker.die) for _ in range(rule.best_of)]
            for _ in rule.penalties
        ]
        blows = []
        for index, (faces, penalty) in enumerate(zip(shots, rule.penalties, strict=True)):
            targets = plan.targets if rule.area else plan.targets[index : index + 1]
            blows += _shoot(play, plan, faces, penalty, () if in_vain else targets)
        for faces in shots:
            fumbled = plan.weapon if faces[0] == 1 else None
            if fumbled and fumble(play, attacker, fumbled.id, "wear", thrown=plan.thrown):
                return []
        return blows

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm:
        target = play.state.fighters[blow.target]
        if target.down:
            play.log(event(Saying.SHOT_LOST, whom=target))
            return Harm()
        if not defended:
            half = target.die // 2
            return _hit(play, blow, Term(-half, Part.HALF_DIE.word), face=None)
        face = play.roll_die("defence", target, target.die)
        skill = target.defence_skill(close=blow.close)
        parry = target.best_held(Kind.MELEE) if blow.close else None
        defence = add_up(
            target.keeper,
            Term(face, sides=target.die),
            Term(target.skills[skill], skill.word),
            Term(parry.bonus, parry.name) if parry else Term(0),
            Term(blow.defence_modifier, Part.MODIFIER.word),
        )
        detail = event(Saying.DEFENCE, sum=defence)
        if blow.total > defence.total:
            harm = _hit(play, blow, Term(-defence.total, Part.DEFENCE.word), detail, face=face)
        else:
            harm, attack = Harm(), event(Saying.ATTACK, sum=blow.total)
            play.log(event(Saying.MISSES, attack, detail, who=blow.attacker_name, whom=target))
        if parry and face == 1:
            fumble(play, target, parry.id, "defence_wear", thrown=False)
        return harm


def _warnings(plan: Plan) -> list[Event]:
    reach = REACH[Range.SHORT]
    return [event(Saying.LONG_THROW, metres=reach)] if plan.thrown and plan.distance > reach else []


def _shoot(
    play: Play, plan: Plan, faces: list[int], penalty: int, targets: Sequence[Fighter]
) -> list[Blow]:
    """C2, C5: hold one shot against its minimum."""
    attacker, needed = plan.attacker, minimum(plan)
    keeper = attacker.keeper
    roll = add_up(keeper, Term(max(faces), sides=attacker.die), *attack_terms(plan, penalty))
    slips = plan.aim is not None and roll.total == needed.total - 1
    reaches = slips or roll.total >= needed.total
    total = add_up(keeper, Term(roll.total), Term(weapon_bonus(plan), plan.weapon_name))
    details = (
        event(Saying.DICE_SHOWN, keeper=keeper, faces=tuple(map(str, faces)))
        if len(faces) > 1
        else None,
        # Shown beside the attack's total, the roll would give the weapon's bonus away.
        event(Saying.ROLL, keeper=keeper if reaches else None, sum=roll),
        event(Saying.MINIMUM, minimum=needed),
        event(Saying.AIM_SLIPS) if slips else None,
        event(Saying.ATTACK, sum=total) if reaches else None,
    )
    if not targets or (reaches and MODES[plan.mode].shots == 1):
        play.explain(*filter(None, details))
    else:
        for target in targets:
            saying = Saying.SHOOTS if reaches else Saying.MISSES
            play.log(event(saying, *details, who=attacker, whom=target))
    return [
        replace(
            plan.blow(target, total.total),
            close=plan.distance == 0,
            burst=plan.mode is Mode.BURST,
            aim=None if slips else plan.aim,
        )
        for target in targets
        if reaches
    ]


def _hit(play: Play, blow: Blow, opposition: Term, *details: Event, face: int | None) -> Harm:
    target = play.state.fighters[blow.target]
    margin = add_up(None, Term(blow.total), opposition, least=1)
    force = add_up(blow.keeper, Term(margin.total), Term(blow.damage, blow.weapon), least=0)
    damage, armour_wear = wound(blow, target, force.total)
    # Taking the hit rolls nothing, so the margin would be no roll's total but the die's size.
    secret = target.keeper if face is None else None
    hurt(
        play,
        blow,
        damage,
        *details,
        event(Saying.MARGIN, keeper=secret, sum=margin),
        event(Saying.DAMAGE, keeper=secret, sum=force),
    )
    if target.armour:
        wear_down(play, target, target.armour, armour_wear)
    if face == 1 and blow.aim is Aim.WEAK_SPOT:
        put_down(play, target.id)
    if face == 1 and blow.aim is Aim.LIMB:
        play.change_fighter(target.id, crippled=(*target.crippled, "")[:MAX_LISTED])
        play.log(event(Saying.CRIPPLED, who=target))
    return Harm(damage.total, lost_actions=int(blow.aim is Aim.LIMB))
