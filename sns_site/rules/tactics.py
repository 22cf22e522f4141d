"""What a fighter does unless somebody decides otherwise."""

from collections.abc import Sequence

from .actions.attack import Attack, modes_of
from .actions.reload import Reload
from .gear import ammunition
from .model.fighters import Fighter
from .model.items import THROWING_MODES, Item, Mode
from .model.limits import Id
from .model.state import State
from .protocols import Clock, Feature, Resolution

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
        modes = modes_of(resolution, weapon)
        first = wished if wished in modes else usual_mode(fighter, weapon, modes)
        for mode in (first, modes[0]):
            loaded = (
                not weapon.magazine or weapon.loaded >= resolution.modes(state.house)[mode].rounds
            )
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
    needed = state.house.attack_actions if Feature.ROUNDS in clock.offers else 0
    able = (f for f in clock.due(state) if f.turn.actions >= needed and not f.turn.attacked)
    return [fighter for fighter in able if fighter.id not in held_up]
