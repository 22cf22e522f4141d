"""Attacking: the checks, the cost, and what becomes of weapon and ammunition."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..field import after_walking, measured, metres_to, point_text, walk_up
from ..gear import check_usable, move
from ..model.events import GM_ONLY, Event, Term, event, plain
from ..model.fighters import Aim, Fighter, Habit, Skill
from ..model.house_rules import HouseRules
from ..model.items import THROWING_MODES, Item, Kind, Mode, Speed
from ..model.limits import Id, Number, PerFighter, Signed
from ..model.points import Point, distance
from ..model.state import STASH, State
from ..play import Play
from ..protocols import AttackPlan, Feature, ModeRule, Price, Quote, Resolution
from ..roster import bring_out
from ..stacks import change_item, single_out, take_out
from ..wording.event_kinds import EventKind, Part
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Action


class Attack(Action, tag="attack", frozen=True, kw_only=True):
    skills_used = (Skill.MELEE, Skill.UNARMED, Skill.RANGED, Skill.DODGE)
    tab = _("Attack")

    weapon: Id | None = None
    targets: PerFighter[Id] = ()
    # Where a grenade is thrown, in place of targets.
    spot: Point | None = None
    # Overrules the field. Without either, it is 0.
    distance: Number | None = None
    mode: Mode | None = None
    aim: Aim | None = None
    modifier: Signed = 0
    defence_modifier: Signed = 0
    walk: Number = 0
    to: Point | None = None
    # Where the form showed the first target.
    shown_at: Point | None = None

    def armed_with(self, state: State) -> Item | None:
        return state.item(self.who, self.weapon) if self.weapon else None

    def authorise(self, play: Play) -> None:
        if self.defence_modifier:
            raise Refused(Reason.GM_ONLY)
        super().authorise(play)

    def forecast(self, play: Play) -> list[Event]:
        aimed = (self.targets or self.spot) and play.state.fight
        return play.resolution.forecast(plan_attack(play, self)) if aimed else []

    def run(self, play: Play) -> None:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        plan = plan_attack(play, self)
        if plan.attacker.hidden:
            bring_out(play, plan.attacker)
        play.quote = _pay(play, plan, self.walk)
        plan = replace(plan, attacker=play.state.fighters[self.who])
        _remember(play, plan, self.distance)
        if play.narrated:
            play.log(_announcement(plan, play.quote, typed=self.distance is not None))
        if plan.targets or plan.spot:
            plan = replace(plan, weapon=_use(play, plan))
            blows = play.resolution.strike(play, plan, in_vain=play.quote.in_vain)
            _let_go(play, plan)
            play.clock.deliver(play, blows)


def modes_of(resolution: Resolution, weapon: Item | None) -> tuple[Mode, ...]:
    """A weapon lists its modes, and anything can be thrown (C6)."""
    if weapon is None:
        return (Mode.NORMAL,)
    if weapon.kind is Kind.GRENADE:
        return (Mode.GRENADE,)
    if not weapon.is_weapon:
        return (Mode.THROW,)
    return resolution.weapon_modes(weapon)


def can_aim(rule: ModeRule, weapon: Item | None, mode: Mode) -> bool:
    listed = mode is not Mode.NORMAL or weapon is None or Mode.AIMED in weapon.modes
    return listed and rule.aims


def has_range(weapon: Item | None, mode: Mode) -> bool:
    return mode in THROWING_MODES or (weapon is not None and weapon.kind is Kind.RANGED)


def plan_attack(play: Play, command: Attack) -> AttackPlan:
    attacker = play.fighter(command.who)
    weapon = command.armed_with(play.state)
    mode = command.mode or (Mode.GRENADE if weapon and weapon.kind is Kind.GRENADE else Mode.NORMAL)
    if mode not in modes_of(play.resolution, weapon):
        name = weapon.name if weapon else Part.BARE_HANDS.word
        raise Refused(Reason.NO_SUCH_MODE, item=name, mode=mode.word)
    rule = play.modes[mode]
    if command.aim and not can_aim(rule, weapon, mode):
        raise Refused(Reason.CANNOT_AIM)
    if weapon:
        _check_ready(weapon, mode, rule)
    targets, to, ranged = _targets(play, command, rule), command.to, has_range(weapon, mode)
    if targets and command.shown_at not in (None, targets[0].at) and not play.resumed:
        raise Refused(Reason.TARGET_MOVED, whom=targets[0].name)
    if targets and not ranged and command.distance is None:
        to = walk_up(play, attacker, targets[0], to)
    if to or command.walk:
        walk = command.walk if Feature.WALKING in play.preset.offers else 0
        attacker = after_walking(attacker, to, walk)
    if command.spot is not None:
        if not (rule.area and weapon) or targets:
            raise Refused(Reason.NO_BLAST)
        targets = _in_blast(play, attacker, weapon, command.spot)
    house = play.house
    metres = _distances(house, command, attacker, targets) if ranged else [0] * (1 + len(targets))
    return AttackPlan(
        house=house,
        attacker=attacker,
        weapon=weapon,
        mode=mode,
        aim=command.aim,
        targets=targets,
        distances=tuple(metres[1:]),
        distance=metres[0],
        to=to,
        spot=command.spot,
        modifier=command.modifier,
        defence_modifier=command.defence_modifier,
        skill=_skill(attacker, weapon, mode),
    )


def blast_of(house: HouseRules, grenade: Item) -> int:
    return house.blast if grenade.blast is None else grenade.blast


def _in_blast(play: Play, thrower: Fighter, grenade: Item, spot: Point) -> tuple[Fighter, ...]:
    """Everyone who stands near the spot, friends and hidden fighters too (F7)."""
    blast = blast_of(play.house, grenade)
    if metres_to(thrower, spot) <= blast:
        raise Refused(Reason.OWN_BLAST, who=thrower.name)
    others = (other for other in play.state.standing if other.id != thrower.id)
    return tuple(other for other in others if other.at and distance(other.at, spot) <= blast)


def _distances(
    house: HouseRules, command: Attack, attacker: Fighter, targets: Sequence[Fighter]
) -> list[int]:
    """The attack's own distance, followed by each target's (F2, F7)."""

    if command.distance is not None:
        return [command.distance] * (1 + len(targets))

    def counted(metres: int | None) -> int:
        return metres if metres and metres > house.reach else 0

    if command.spot is not None:
        return [counted(metres_to(attacker, command.spot))] * (1 + len(targets))
    if command.mode in (Mode.SALVO, Mode.HAIL):
        for other in targets[1:]:
            if (measured(targets[0], other) or 0) > house.adjacent:
                raise Refused(Reason.NOT_ADJACENT, whom=other.name, metres=house.adjacent)
    each = [counted(measured(attacker, target)) for target in targets]
    return [each[0] if each else 0, *each]


def _check_ready(weapon: Item, mode: Mode, rule: ModeRule) -> None:
    check_usable(weapon)
    if mode in THROWING_MODES:
        return
    if not weapon.equipped:
        raise Refused(Reason.NOT_IN_HAND, item=weapon.name)
    if weapon.jammed:
        raise Refused(Reason.JAMMED, item=weapon.name)
    if weapon.magazine and weapon.loaded < rule.rounds:
        raise Refused(
            Reason.TOO_FEW_ROUNDS, item=weapon.name, loaded=weapon.loaded, needed=rule.rounds
        )


def _targets(play: Play, command: Attack, rule: ModeRule) -> tuple[Fighter, ...]:
    """One target a shot, or everyone in the area."""
    ids = command.targets
    if rule.area:
        ids = tuple(dict.fromkeys(ids))
    elif len(ids) == 1:
        ids *= rule.shots
    elif len(ids) not in (0, rule.shots):
        reason = Reason.ONE_TARGET if rule.shots == 1 else Reason.TARGET_PER_SHOT
        raise Refused(reason, shots=rule.shots)
    targets = tuple([play.fighter(who) for who in ids])
    for target in targets:
        if target.id == command.who:
            raise Refused(Reason.SELF_ATTACK, who=target.name)
        if target.down:
            raise Refused(Reason.TARGET_DOWN, who=target.name)
        if not target.active:
            raise Refused(Reason.PARKED if target.parked else Reason.OUT, who=target.name)
    return targets


def _skill(attacker: Fighter, weapon: Item | None, mode: Mode) -> Skill:
    """The skill follows the kind of weapon (G1)."""
    if mode in THROWING_MODES:
        return max(Skill.MELEE, Skill.UNARMED, key=attacker.skills.__getitem__)
    if weapon is None or weapon.kind is Kind.KNUCKLES:
        return Skill.UNARMED
    return Skill.RANGED if weapon.kind is Kind.RANGED else Skill.MELEE


def attack_price(
    house: HouseRules, weapon: Item | None, mode: Mode, walk: int = 0, to: Point | None = None
) -> Price:
    """Whatever is thrown is priced as a thrown weapon (T5)."""
    speed = Speed.THROWN if mode in THROWING_MODES else weapon.speed if weapon else Speed.UNARMED
    extra = Term(getattr(house.weapon_ip, speed), weapon.name if weapon else Part.BARE_HANDS.word)
    return Price(extra_ip=extra, actions=house.attack_actions, attack=True, walk=walk, to=to)


def _pay(play: Play, plan: AttackPlan, walk: int) -> Quote:
    attacker, weapon = play.state.fighters[plan.attacker.id], plan.weapon
    if weapon and weapon.equipped and weapon.id == attacker.turn.second_weapon:
        play.clock.check_free(play, attacker)
        if walk or plan.to not in (None, attacker.at):
            raise Refused(Reason.TOO_FAR, metres=0)
        play.new_turn(attacker.id, second_weapon="")
        return Quote(details=(event(EventKind.SECOND_ATTACK),))
    price = attack_price(play.house, weapon, plan.mode, walk, plan.to)
    quote = play.clock.pay(play, attacker, price)
    allowed = Feature.SECOND_ATTACK in play.preset.offers or play.house.pool_two_weapons
    if allowed and not quote.in_vain:
        others = [other for other in attacker.weapons if other != weapon]
        if others and weapon in attacker.weapons:
            play.change_turn(attacker.id, second_weapon=others[0].id)
    return quote


def _remember(play: Play, plan: AttackPlan, typed: int | None) -> None:
    before = plan.attacker.habit or Habit()
    is_typed = typed is not None and has_range(plan.weapon, plan.mode)
    habit = Habit(
        weapon=plan.weapon.id if plan.weapon else None,
        mode=plan.mode,
        targets=before.targets if plan.spot else tuple([target.id for target in plan.targets]),
        distance=typed if is_typed else before.distance,
    )
    if habit != plan.attacker.habit:
        play.change_fighter(plan.attacker.id, habit=habit)


def _announcement(plan: AttackPlan, quote: Quote, *, typed: bool) -> Event:
    details = (
        plain(plan.weapon_name),
        plain(plan.mode) if plan.mode is not Mode.NORMAL else None,
        plain(plan.aim) if plan.aim else None,
        event(EventKind.DISTANCE, metres=plan.distance) if plan.distance else None,
        event(EventKind.AS_TYPED) if typed and plan.attacker.at is not None else None,
        event(EventKind.SPOT, point=point_text(plan.spot)) if plan.spot else None,
        *quote.details,
    )
    if quote.in_vain or not plan.targets:
        kind = EventKind.ATTACKS_IN_VAIN if quote.in_vain else EventKind.ATTACKS_NOBODY
        return event(kind, *details, who=plan.attacker)
    hidden_by_name = {target.name: target.hidden for target in plan.targets}
    announced = event(EventKind.ATTACKS, *details, who=plan.attacker, targets=tuple(hidden_by_name))
    if not any(hidden_by_name.values()):
        return announced
    visible = tuple(name for name, hidden in hidden_by_name.items() if not hidden)
    kind = EventKind.ATTACKS if visible else EventKind.ATTACKS_NOBODY
    return replace(announced, keeper=GM_ONLY, cover=event(kind, who=plan.attacker, targets=visible))


def _use(play: Play, plan: AttackPlan) -> Item | None:
    """Return the very item that is used: parted from its stack if thrown, fired if loaded (G3)."""
    who, weapon = plan.attacker.id, plan.weapon
    if weapon and plan.thrown:
        weapon = take_out(play, who, weapon, 1)
        play.set_items(who, (*play.state.items_of(who), weapon))
    elif weapon and weapon.magazine:
        loaded = weapon.loaded - play.modes[plan.mode].rounds
        weapon = change_item(play, who, single_out(play, who, weapon), loaded=loaded)
    return weapon


def _let_go(play: Play, plan: AttackPlan) -> None:
    """A thrown grenade is gone, and anything else lands in the stash (G4)."""
    if plan.weapon and plan.thrown:
        thrown = play.state.item(plan.attacker.id, plan.weapon.id)
        if plan.mode is Mode.GRENADE:
            take_out(play, plan.attacker.id, thrown)
        else:
            move(play, plan.attacker.id, STASH, thrown, wear=0)
