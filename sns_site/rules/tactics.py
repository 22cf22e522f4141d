"""What a fighter does unless somebody decides otherwise."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from . import attacks, deeds
from .commands import Attack, Charge, Reload
from .gear import ammunition
from .model.fighters import Fighter
from .model.items import THROWING_MODES, Item, Mode
from .model.limits import Id
from .model.state import State
from .play import Play
from .protocols import Clock, Resolution
from .wording.refusals import Reason, Refused

USUAL_DISTANCE = 10


def usual_weapon(fighter: Fighter) -> Item | None:
    """The weapon with a free attack, else the one used last, else the first in hand."""
    habit, held = fighter.habit, fighter.weapons
    for weapon in held:
        if weapon.id == fighter.turn.second_weapon:
            return weapon
    if habit and habit.weapon is None:
        return None
    for item in fighter.items:
        if habit and item.id == habit.weapon and not item.destroyed:
            if item.equipped or habit.mode in THROWING_MODES:
                return item
            break
    return next(iter(held), None)


def usual_mode(fighter: Fighter, weapon: Item | None, modes: Sequence[Mode]) -> Mode:
    habit = fighter.habit
    if habit and weapon and habit.weapon == weapon.id and habit.mode in modes:
        return habit.mode
    return modes[0]


def usual_distance(fighter: Fighter) -> int:
    remembered = fighter.habit.distance if fighter.habit else None
    return USUAL_DISTANCE if remembered is None else remembered


def usual_action(
    state: State,
    resolution: Resolution,
    fighter: Fighter,
    target: Id,
    distance: int,
    wished: Mode | None = None,
) -> Attack | Reload:
    """Attack with the weapon in hand, reload it if need be, and failing that use bare hands."""
    held = fighter.weapons
    if len(held) > 1 and held[-1] is usual_weapon(fighter):
        held.reverse()
    for weapon in held:
        modes = attacks.modes_of(resolution, weapon)
        first = wished if wished in modes else usual_mode(fighter, weapon, modes)
        for mode in (first, modes[0]):
            loaded = not weapon.magazine or weapon.loaded >= resolution.modes[mode].rounds
            if mode in THROWING_MODES or (loaded and not weapon.jammed):
                return Attack(
                    who=fighter.id,
                    weapon=weapon.id,
                    targets=(target,),
                    mode=mode,
                    distance=distance,
                )
        could_gain = weapon.loaded < weapon.magazine and (
            not weapon.ammo or ammunition(state, fighter, weapon)
        )
        if weapon.can_be_reloaded and (weapon.jammed or could_gain):
            return Reload(who=fighter.id, weapon=weapon.id)
    return Attack(who=fighter.id, targets=(target,))


def ready_to_attack(clock: Clock, state: State) -> list[Fighter]:
    held_up = {fighter.id for fighter in clock.waiting(state)} | state.rolling
    return [f for f in clock.due(state) if not (f.id in held_up or f.turn.attacked)]


def charge(play: Play, command: Charge) -> None:
    """Those whose target has fallen by their turn keep that turn."""
    ready = {fighter.id for fighter in ready_to_attack(play.clock, play.state)}
    attackers = [who for who in dict.fromkeys(command.attackers) if who != command.target]
    if not attackers or not (play.resumed or ready.issuperset(attackers)):
        raise Refused(Reason.STALE)
    for who in attackers:
        if play.events and play.fighter(command.target).down:
            return
        action = _following(play, play.fighter(who), command)
        if isinstance(action, Reload):
            deeds.reload(play, action)
        else:
            attacks.attack(play, action)


def _following(play: Play, fighter: Fighter, charge: Charge) -> Attack | Reload:
    """The leader's attack, as far as this fighter can make it."""
    like, distance = charge.like, usual_distance(fighter)
    if like is None:
        return usual_action(play.state, play.resolution, fighter, charge.target, distance)
    if fighter.id == like.who:
        with suppress(Refused):
            attacks.plan_attack(play, like)
            return like
    weapon = next((i for i in play.state.items_of(like.who) if i.id == like.weapon), None)
    if like.distance or attacks.has_range(weapon, like.mode or Mode.NORMAL):
        distance = like.distance
    # Nobody throws their sword away because the leader throws a grenade.
    mode = None if like.mode in THROWING_MODES else like.mode
    action = usual_action(play.state, play.resolution, fighter, charge.target, distance, mode)
    if isinstance(action, Reload):
        return action
    own = play.state.item(fighter.id, action.weapon) if action.weapon else None
    aim = like.aim if attacks.can_aim(play.resolution, own, action.mode or Mode.NORMAL) else None
    return replace(action, aim=aim, modifier=like.modifier, defence_modifier=like.defence_modifier)
