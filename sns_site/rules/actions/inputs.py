"""What an action's tab asks for. Each input fills the command's field of its `name`."""

from collections.abc import Iterator

from msgspec import Struct

from ..field import beside, measured
from ..model.events import Event, Value, event
from ..model.fighters import Fighter
from ..model.points import Point, away, distance, towards
from ..play import Play
from ..protocols import Feature
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _

# How many metres "away" means for a sprint.
FLIGHT = 10


class Says(Labelled, stored_as="Inputs"):
    TOWARDS = "towards", _("To {name}")
    AWAY = "away", _("Away")


class TypedInput(Struct, frozen=True):
    """A number or a text. One that is `folded` is shown only on request."""

    name: str
    label: str
    usual: int | None = None
    shortcuts: tuple[int, ...] = ()
    folded: bool = False


class Offer(Struct, frozen=True):
    value: str
    label: Value | Event
    hint: Event | None = None


class ChoiceInput(Struct, frozen=True):
    """The first offer is the usual one."""

    name: str
    label: str
    offers: tuple[Offer, ...]


class PointInput(Struct, frozen=True):
    """A point on the field: one of the `offers`, whose values read `x,y`, or any other.

    One that is `folded` may stay empty. `farthest` is how far from the fighter it may lie.
    """

    name: str
    label: str
    offers: tuple[Offer, ...] = ()
    folded: bool = False
    farthest: int | None = None


Input = TypedInput | ChoiceInput | PointInput


def walking(play: Play, fighter: Fighter) -> Iterator[Input]:
    if Feature.WALKING not in play.preset.offers:
        return
    if fighter.at is None:
        yield TypedInput("walk", _("Walk in m"), folded=True)
    else:
        yield PointInput("to", _("Walk to"), folded=True)


def destinations(play: Play, fighter: Fighter, most: int | None = None) -> tuple[Offer, ...]:
    """To each other fighter, the nearest foe first, and away from that one."""
    start, offers = fighter.at, list[tuple[Point, Event]]()
    assert start is not None
    others = [f for f in play.state.fighters.values() if f.at is not None and f.id != fighter.id]
    others = [f for f in others if f.active or (f.down and f.side is fighter.side)]
    others.sort(key=lambda f: (f.hidden, f.side is fighter.side, measured(fighter, f)))
    for other in others:
        if goal := beside(play.house, fighter, other):
            offers.append((goal, event(Says.TOWARDS, name=other.name)))
    if threat := next((f.at for f in others if f.side is not fighter.side), None):
        offers.insert(min(len(offers), 1), (away(start, threat, most or FLIGHT), event(Says.AWAY)))
    points = (
        (towards(start, goal, most) if most is not None else goal, label) for goal, label in offers
    )
    named = {point: label for point, label in reversed(list(points)) if point != start}
    return tuple(
        Offer(f"{x},{y}", label, event(EventKind.DISTANCE, metres=distance(start, (x, y))))
        for (x, y), label in reversed(named.items())
    )
