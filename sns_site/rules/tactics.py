"""What a fighter does unless somebody decides otherwise."""

from collections.abc import Sequence

from msgspec.structs import replace

from .actions.attack import Attack, attack_price, has_range, modes_of
from .actions.base import Action
from .actions.move import Move, longest_move
from .actions.reload import Reload
from .actions.sprint import Sprint
from .actions.task import Task
from .field import beside, measured, meeting_point
from .gear import ammunition
from .model.fighters import Fighter
from .model.items import THROWING_MODES, Item, Mode
from .model.limits import Id
from .model.points import Point, distance, towards
from .model.state import Errand, State
from .play import Play
from .protocols import Clock, Feature, Price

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
    play: Play, fighter: Fighter, target: Fighter, typed: int, wished: Mode | None = None
) -> Action:
    """Attack with the weapon in hand, reload it if need be, and failing that use bare hands.

    On the field, distances are measured, and who cannot reach the target closes in.
    """
    action = _attack_or_reload(play, fighter, target.id, wished)
    if not isinstance(action, Attack):
        return action
    if measured(fighter, target) is None:
        return replace(action, distance=typed)
    weapon = action.armed_with(play.state)
    mode = action.mode or Mode.NORMAL
    if has_range(weapon, mode):
        return action
    return closing_in(play, fighter, target, attack_price(play.house, weapon, mode)) or action


def closing_in(play: Play, fighter: Fighter, target: Fighter, price: Price) -> Action | None:
    """The sprint or move that an action of this price needs first, if walking up will not do."""
    start, goal = fighter.at, beside(play.house, fighter, target)
    if start is None or goal is None:
        return None
    walks = distance(start, goal) <= play.clock.farthest(play.state, fighter, price)
    return (
        None
        if walks
        else quickest_way(play, fighter, meeting_point(play.house, fighter, target) or goal)
    )


def quickest_way(play: Play, fighter: Fighter, goal: Point) -> Action:
    """The action that takes a fighter to a point, or as near to it as any can."""
    who, start = fighter.id, fighter.at or goal
    if Move in play.preset.offers:
        return Move(who=who, to=towards(start, goal, longest_move(play.house, fighter)))
    if Sprint in play.preset.offers and not fighter.lame:
        return Sprint(who=who, to=goal)
    farthest = play.clock.farthest(play.state, fighter, Price())
    return Task(who=who, name=Errand.MOVE.word, to=towards(start, goal, farthest))


def _attack_or_reload(
    play: Play, fighter: Fighter, target: Id, wished: Mode | None
) -> Attack | Reload:
    held = fighter.weapons
    if len(held) > 1 and held[-1] is usual_weapon(fighter):
        held.reverse()
    for weapon in held:
        modes = modes_of(play.resolution, weapon)
        first = wished if wished in modes else usual_mode(fighter, weapon, modes)
        for mode in (first, modes[0]):
            loaded = not weapon.magazine or weapon.loaded >= play.modes[mode].rounds
            if mode in THROWING_MODES or (loaded and not weapon.jammed):
                return Attack(who=fighter.id, weapon=weapon.id, targets=(target,), mode=mode)
        could_gain = weapon.loaded < weapon.magazine and (
            not weapon.ammo or ammunition(play.state, fighter, weapon)
        )
        if weapon.can_be_reloaded and (weapon.jammed or could_gain):
            return Reload(who=fighter.id, weapon=weapon.id)
    return Attack(who=fighter.id, targets=(target,))


def ready_to_attack(clock: Clock, state: State) -> list[Fighter]:
    held_up = state.rolling
    if state.running.attacks:
        held_up |= {fighter.id for fighter in clock.waiting(state)}
    needed = state.house.attack_actions if Feature.ROUNDS in clock.offers else 0
    return [
        fighter
        for fighter in clock.due(state)
        if fighter.turn.actions >= needed and not (fighter.turn.attacked or fighter.id in held_up)
    ]
