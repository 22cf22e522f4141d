"""The contest (C), and taking a hit under it (M3)."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import zip_longest

from ..health import hurt, margin_of, put_down, ward_off
from ..model.dice import Purpose
from ..model.events import Event, Sum, Term, add_up, event
from ..model.fighters import Aim, Fighter, Skill
from ..model.house_rules import HouseRules
from ..model.items import Item, Mode
from ..model.limits import MAX_LISTED
from ..model.state import Blow
from ..play import Play
from ..protocols import AttackPlan, Feature, Harm, ModeRule, RangeBand
from ..wording.event_kinds import EventKind, Field, Option, Part
from .shots import (
    Range,
    Shot,
    attack_terms,
    blow_of,
    critical,
    defence_terms,
    force_of_hit,
    margin_when_taken,
    minimum,
    mode_rules,
    parrying,
    shot_of,
    wound,
)
from .wear import fumble, wear_down


class Contest:
    offers = frozenset({Feature.CONTEST, Feature.WEAR, Feature.SECOND_ATTACK})
    options: tuple[Option, ...] = ()
    skills: tuple[Skill, ...] = (Skill.CRAFT, Skill.TECH, Skill.TRADE)
    fields = frozenset(
        {Field.DIE, Field.WITS, Field.EXHAUSTION, Field.CRIPPLED}
        | {Field.BONUS, Field.MODES, Field.JAMMED, Field.WEAR, Field.MAX_WEAR}
        | {Field.REPAIR, Field.MATERIAL, Field.LEVEL}
    )

    def modes(self, house: HouseRules) -> Mapping[Mode, ModeRule]:
        return mode_rules(house)

    def range_bands(self, house: HouseRules) -> Sequence[RangeBand]:
        steps = sorted(house.minimums)
        lasts = [first - 1 for first, _minimum in steps[1:]]
        # The text's names fit only as many bands as it has.
        names = [band.word for band in Range] if len(steps) == len(Range) else []
        return [
            RangeBand(name, step[0], last, step[1])
            for step, last, name in zip_longest(steps, lasts, names)
        ]

    def weapon_modes(self, weapon: Item) -> tuple[Mode, ...]:
        return _usable_modes(weapon.modes)

    def forecast(self, plan: AttackPlan) -> list[Event]:
        rule = mode_rules(plan.house)[plan.mode]
        shots = [plan if rule.area else plan.against(place) for place in range(rule.shots)]
        sums = (
            sum(t.value for t in attack_terms(*each))
            for each in zip(shots, rule.penalties, strict=True)
        )
        modifiers = " / ".join(f"{each:+}".replace("-", "−") for each in sums)
        minimums = " / ".join(dict.fromkeys(str(minimum(shot).total) for shot in shots))
        return [
            event(EventKind.ROLL_AHEAD, sides=plan.attacker.die, modifiers=modifiers),
            event(EventKind.MINIMUM, minimum=minimums),
            *_warnings(plan),
        ]

    def strike(self, play: Play, plan: AttackPlan, *, in_vain: bool) -> list[Blow]:
        rule, attacker = mode_rules(plan.house)[plan.mode], plan.attacker
        play.explain(*_warnings(plan))
        shots = [
            [play.roll_die(Purpose.ATTACK, attacker, attacker.die) for _ in range(rule.best_of)]
            for _ in rule.penalties
        ]
        blows = []
        for index, (faces, penalty) in enumerate(zip(shots, rule.penalties, strict=True)):
            if rule.area:
                blows += _explode(play, plan, faces, in_vain=in_vain)
            else:
                target = None if in_vain else plan.targets[index]
                blows += _shoot(play, plan.against(index), faces, penalty, target)
        for faces in shots:
            fumbled = plan.weapon if faces[0] <= play.house.fumble_face else None
            if fumbled and fumble(play, attacker, fumbled.id, Purpose.WEAR, thrown=plan.thrown):
                return []
        return blows

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm:
        target = play.state.fighters[blow.target]
        if target.down:
            play.log(event(EventKind.SHOT_LOST, whom=target))
            return Harm()
        if not defended:
            return _hit(play, blow, margin_when_taken(play.house, blow, target), face=None)
        face = play.roll_die(Purpose.DEFENCE, target, target.die)
        parry = parrying(target, blow)
        terms = defence_terms(play.house, target, blow, parry)
        defence = add_up(target.keeper, Term(face, sides=target.die), *terms)
        detail = event(EventKind.DEFENCE, sum=defence)
        if margin_of(blow.total, defence.total):
            margin = add_up(None, Term(blow.total), Term(-defence.total, Part.DEFENCE.word))
            harm = _hit(play, blow, margin, detail, face=face)
        else:
            harm = Harm()
            ward_off(play, blow, detail)
        if parry and face <= play.house.fumble_face:
            fumble(play, target, parry.id, Purpose.DEFENCE_WEAR, thrown=False)
        return harm


@cache
def _usable_modes(listed: frozenset[Mode]) -> tuple[Mode, ...]:
    """`aimed` is a normal attack that may be aimed (C6)."""
    implied = {Mode.THROW, Mode.NORMAL} if Mode.AIMED in listed else {Mode.THROW}
    return tuple(mode for mode in Mode if mode in (listed | implied) - {Mode.AIMED, Mode.GRENADE})


def _warnings(plan: AttackPlan) -> list[Event]:
    reach = plan.house.throw_metres
    return (
        [event(EventKind.LONG_THROW, metres=reach)] if plan.thrown and plan.distance > reach else []
    )


def _shoot(
    play: Play, plan: AttackPlan, faces: list[int], penalty: int, target: Fighter | None
) -> list[Blow]:
    shot, details = _against_minimum(play, plan, faces, penalty)
    if target is None or (shot.reaches and mode_rules(plan.house)[plan.mode].shots == 1):
        play.explain(*details)
    elif play.narrated:
        kind = EventKind.SHOOTS if shot.reaches else EventKind.MISSES
        play.log(event(kind, *details, who=plan.attacker, whom=target))
    return [blow_of(plan, shot, target)] if target and shot.reaches else []


def _explode(play: Play, plan: AttackPlan, faces: list[int], *, in_vain: bool) -> list[Blow]:
    """One roll meets all targets. Only one with its own cover or distance gets its own sum."""
    play.explain(*_against_minimum(play, plan, faces, 0)[1])
    blows = []
    for place, target in enumerate(() if in_vain else plan.targets):
        own = plan.against(place)
        shot, details = _against_minimum(play, own, faces, 0)
        if own is not plan or not shot.reaches:
            kind = EventKind.SHOOTS if shot.reaches else EventKind.MISSES
            play.log(event(kind, *(() if own is plan else details), who=plan.attacker, whom=target))
        blows += [blow_of(own, shot, target)] * shot.reaches
    return blows


def _against_minimum(
    play: Play, plan: AttackPlan, faces: list[int], penalty: int
) -> tuple[Shot, list[Event]]:
    """Hold one shot against its minimum (C2, C5). Returns it with its arithmetic."""
    attacker, needed = plan.attacker, minimum(plan)
    keeper = attacker.keeper
    roll = add_up(keeper, Term(max(faces), sides=attacker.die), *attack_terms(plan, penalty))
    shot = shot_of(plan, roll.total, needed.total)
    if not play.narrated:
        return shot, []
    details = (
        event(EventKind.DICE_SHOWN, keeper=keeper, faces=tuple(map(str, faces)))
        if len(faces) > 1
        else None,
        # Shown beside the attack's total, the roll would give the weapon's bonus away.
        event(EventKind.ROLL, keeper=keeper if shot.reaches else None, sum=roll),
        event(EventKind.MINIMUM, minimum=needed),
        event(EventKind.AIM_SLIPS) if shot.slips else None,
        event(EventKind.ATTACK, sum=_with_bonus(plan, roll, shot)) if shot.reaches else None,
    )
    return shot, list(filter(None, details))


def _with_bonus(plan: AttackPlan, roll: Sum, shot: Shot) -> Sum:
    return add_up(roll.keeper, Term(roll.total), Term(shot.total - roll.total, plan.weapon_name))


def _hit(play: Play, blow: Blow, margin: Sum, *details: Event, face: int | None) -> Harm:
    target = play.state.fighters[blow.target]
    force = force_of_hit(play.house, blow, margin.total)
    armour = target.armour
    damage, armour_wear = wound(play.house, blow, armour, force.total)
    # Taking the hit rolls nothing, so the margin would be no roll's total but the die's size.
    secret = target.keeper if face is None else None
    hurt(
        play,
        blow,
        damage,
        *details,
        event(EventKind.MARGIN, keeper=secret, sum=margin),
        event(EventKind.DAMAGE, keeper=secret, sum=force),
    )
    if armour:
        wear_down(play, target, armour, armour_wear)
    if critical(play.house, blow, face) is Aim.WEAK_SPOT:
        put_down(play, target.id)
    if critical(play.house, blow, face) is Aim.LIMB:
        play.change_fighter(target.id, crippled=(*target.crippled, "")[:MAX_LISTED])
        play.log(event(EventKind.CRIPPLED, who=target))
    return Harm(damage.total, lost_actions=play.house.limb_actions if blow.aim is Aim.LIMB else 0)
