"""Moving on the round clock (F6), and taking cover on either (E3)."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ..conditions import afflict, taken_cover
from ..field import metres_to, set_off, slowed
from ..model.conditions import Usual
from ..model.events import Event, event
from ..model.fighters import Fighter
from ..model.house_rules import HouseRules
from ..model.limits import Number
from ..model.points import Point
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Action
from .inputs import Input, PointInput, destinations, walking


class Says(Labelled, stored_as="Move"):
    MOVE = "caption", _("Move {metres} m")


class Move(Action, tag="move", frozen=True, kw_only=True):
    """Without a field it needs no point."""

    needs = frozenset({Feature.ROUNDS})
    tab = _("Move")

    to: Point | None = None

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        if fighter.at is not None:
            most = longest_move(play.house, fighter)
            yield PointInput("to", _("Where to"), destinations(play, fighter, most), farthest=most)

    def caption(self, play: Play) -> Event | None:
        return self.to and event(Says.MOVE, metres=metres_to(play.fighter(self.who), self.to))

    def run(self, play: Play) -> None:
        fighter, most = play.fighter(self.who), longest_move(play.house, play.fighter(self.who))
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        if self.to is None and fighter.at is not None:
            raise Refused(Reason.NO_POINT)
        moved = event(EventKind.MOVES_ON, who=fighter)
        if self.to is not None:
            if not (metres := metres_to(fighter, self.to)):
                raise Refused(Reason.GOES_NOWHERE, who=fighter.name)
            if metres > most:
                raise Refused(Reason.MOVE_TOO_FAR, metres=most)
            moved = event(EventKind.MOVES, who=fighter, metres=metres)
        quote = play.clock.pay(play, fighter, Price(actions=play.house.move_actions))
        play.quote = replace(quote, farthest=most, to=self.to)
        play.log(replace(moved, details=quote.details))
        set_off(play, self.who, self.to)


def longest_move(house: HouseRules, fighter: Fighter) -> int:
    return slowed(house, fighter, house.move_metres)


class TakeCover(Action, tag="take_cover", frozen=True, kw_only=True):
    """It counts at once, and lasts until the fighter moves."""

    button = _("Take cover")

    walk: Number = 0
    to: Point | None = None

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        covered = any(condition.name == Usual.COVER.word for condition in fighter.conditions)
        return play.state.running.has_cover and not covered

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        yield from walking(play, fighter)

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not play.state.running.has_cover:
            raise Refused(Reason.NO_COVER)
        price = Price(actions=play.house.cover_actions, walk=self.walk, to=self.to)
        play.quote = play.clock.pay(play, fighter, price)
        afflict(play, self.who, taken_cover(play.preset, play.house))
        # Taking it says all that the condition's own line would.
        play.events.pop()
        play.log(event(EventKind.TAKES_COVER, *play.quote.details, who=fighter))
