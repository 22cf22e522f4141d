"""What an action's tab asks for. Each input fills the command's field of its `name`."""

from collections.abc import Iterator

from msgspec import Struct

from ..field import measured, meeting_point
from ..model.events import Event, Value
from ..model.fighters import Fighter
from ..model.points import Point, away, distance, towards
from ..play import Play
from ..protocols import Feature
from ..wording.labels import gettext_noop as _

# How many metres "away" means for a sprint.
FLIGHT = 10

MOST_DESTINATIONS = 6


class TypedInput(Struct, frozen=True):
    """A number or a text. One that is `folded` is shown only on request."""

    name: str
    label: str
    usual: int | None = None
    shortcuts: tuple[int, ...] = ()
    folded: bool = False


class Offer(Struct, frozen=True):
    value: str
    label: Value
    hint: Event | None = None


class OfferedPoint(Struct, frozen=True):
    """A point that is near a `fighter` or, without one, away from the nearest foe."""

    point: Point
    metres: int
    fighter: Fighter | None = None


class ChoiceInput(Struct, frozen=True):
    """The first offer is the usual one."""

    name: str
    label: str
    offers: tuple[Offer, ...]


class PointInput(Struct, frozen=True):
    """A point on the field, at most `farthest` metres away: one of the `offers`, or any other.

    Without offers it is where the fighter walks first, and may stay empty.
    """

    name: str
    label: str
    offers: tuple[OfferedPoint, ...] | None = None
    farthest: int | None = None


Input = TypedInput | ChoiceInput | PointInput


def walking(play: Play, fighter: Fighter) -> Iterator[Input]:
    if Feature.WALKING not in play.preset.offers:
        return
    if fighter.at is None:
        yield TypedInput("walk", _("Walk in m"), folded=True)
    else:
        yield PointInput("to", _("Walk to"))


def destinations(
    play: Play, fighter: Fighter, most: int | None = None, count: int = MOST_DESTINATIONS
) -> tuple[OfferedPoint, ...]:
    """To `count` others at most, the nearest foe first, and last away from that one."""
    start, found = fighter.at, dict[Point, Fighter | None]()
    assert start is not None
    others = [f for f in play.state.fighters.values() if f.at is not None and f.id != fighter.id]
    others = [f for f in others if f.active or (f.down and f.side is fighter.side)]
    others.sort(key=lambda f: (f.hidden, f.side is fighter.side, measured(fighter, f)))
    for other in others:
        if len(found) < count and (goal := meeting_point(play.house, fighter, other)):
            found.setdefault(goal if most is None else towards(start, goal, most), other)
    if threat := next((f.at for f in others if f.side is not fighter.side), None):
        found.setdefault(away(start, threat, FLIGHT if most is None else most), None)
    found.pop(start, None)
    return tuple(OfferedPoint(point, distance(start, point), to) for point, to in found.items())
