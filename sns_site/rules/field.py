"""Measuring, walking and placing fighters on the field (F)."""

from collections.abc import Iterator
from itertools import count
from statistics import median_low

from msgspec.structs import replace

from .conditions import end_conditions
from .model.fighters import Fighter, Side
from .model.house_rules import HouseRules
from .model.limits import Id
from .model.points import MAX_METRES, Point, distance, is_on_field, nearest_within
from .model.state import State
from .play import Play
from .protocols import Feature
from .wording.refusals import Reason, Refused

# Between the fighters of one side, as the app places them.
SPACING = 3


def measured(one: Fighter, other: Fighter) -> int | None:
    """None where either has no position, and distances are typed (F1)."""
    return None if one.at is None or other.at is None else distance(one.at, other.at)


def point_text(point: Point) -> str:
    return f"{point[0]}, {point[1]}".replace("-", "−")


def check_on_field(point: Point) -> None:
    if not is_on_field(point):
        raise Refused(Reason.OFF_THE_FIELD, metres=MAX_METRES)


def metres_to(fighter: Fighter, to: Point) -> int:
    if fighter.at is None:
        raise Refused(Reason.NO_POSITION, who=fighter.name)
    check_on_field(to)
    return distance(fighter.at, to)


def slowed(house: HouseRules, fighter: Fighter, metres: int) -> int:
    """A crippled leg shortens every walk and move (E5)."""
    return metres // house.leg_divisor if fighter.conditions and fighter.lame else metres


def beside(house: HouseRules, fighter: Fighter, other: Fighter) -> Point | None:
    """The nearest point from which one reaches the other, or None if it does so already (F4)."""
    if fighter.at is None or other.at is None or distance(fighter.at, other.at) <= house.reach:
        return None
    return nearest_within(house.reach, other.at, fighter.at)


def meeting_point(house: HouseRules, fighter: Fighter, other: Fighter) -> Point | None:
    """Beside the other or, if it is sprinting, beside where it will stop."""
    return beside(house, fighter, after_its_run(other)) or beside(house, fighter, other)


def after_its_run(fighter: Fighter) -> Fighter:
    """A sprinter at the end of its way, and anyone else as it is."""
    work = fighter.turn.work
    return replace(fighter, at=work.run.end) if work and work.run else fighter


def walk_up(play: Play, fighter: Fighter, other: Fighter, to: Point | None) -> Point | None:
    """Where a fighter walks before touching another. Refuses if that is not near enough."""
    if not play.state.fight:
        return None
    if to is None and Feature.WALKING in play.preset.offers:
        to = beside(play.house, fighter, other)
    check_reach(play.house, after_walking(fighter, to), other)
    return to


def check_reach(house: HouseRules, fighter: Fighter, other: Fighter) -> None:
    if fighter.id != other.id and (metres := measured(fighter, other) or 0) > house.reach:
        raise Refused(Reason.OUT_OF_REACH, whom=other.name, metres=metres)


def after_walking(fighter: Fighter, to: Point | None, metres: int = 0) -> Fighter:
    """At the point, and without the conditions that end on a move."""
    if not (metres if to is None else metres_to(fighter, to)):
        return fighter
    kept = tuple(condition for condition in fighter.conditions if not condition.ends_on_move)
    return replace(fighter, at=to or fighter.at, conditions=kept)


def set_off(play: Play, who: Id, to: Point | None = None) -> None:
    """The fighter has begun to move, and is at once at the point, if there is one."""
    if to is not None:
        play.change_fighter(who, at=to)
    end_conditions(play, play.state.fighters[who], lambda condition: condition.ends_on_move)


def advance_sprinters(play: Play) -> None:
    for fighter in play.state.fighters.values():
        if (work := fighter.turn.work) and work.run:
            play.change_fighter(fighter.id, at=work.run.position(play.state.running.now))


def stop_running(play: Play, who: Id) -> None:
    if (work := play.state.fighters[who].turn.work) and work.run:
        play.change_turn(who, work=replace(work, run=None))


def place_the_unplaced(play: Play) -> None:
    """Each side in a line, the fight's opening distance apart."""
    if (opening := play.state.running.opening) is None:
        return
    unplaced = [fighter for fighter in play.state.fighters.values() if fighter.at is None]
    for fighter in sorted(unplaced, key=lambda each: each.hidden):
        line = (0 if fighter.side is Side.PARTY else opening, 0)
        play.change_fighter(fighter.id, at=free_place(play.state, line, hidden=fighter.hidden))


def middle_of_the_party(state: State) -> Point:
    """Where an encounter's places are counted from. No hidden fighter shifts it."""
    places = [each.at for each in state.standing if each.is_companion and each.at is not None]
    x, y = map(median_low, zip(*places or [(0, 0)], strict=True))
    return x, y


def free_place(state: State, near: Point, *, hidden: bool) -> Point:
    """A visible fighter does not make way for a hidden one, which would show where that is."""
    taken = {fighter.at for fighter in state.fighters.values() if hidden or not fighter.hidden}
    return next(place for place in _line(near) if place not in taken and is_on_field(place))


def _line(middle: Point) -> Iterator[Point]:
    for step in count():
        yield middle[0], middle[1] + SPACING * step
        yield middle[0], middle[1] - SPACING * step


def clear_field(play: Play) -> None:
    for who in play.state.fighters:
        stop_running(play, who)
        play.change_fighter(who, at=None)
