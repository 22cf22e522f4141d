"""Doing nothing on the tick clock (T7, T13)."""

from collections.abc import Iterator, Mapping

from ..model.events import Event, event
from ..model.fighters import Fighter
from ..model.limits import Number, Signed
from ..model.points import Point
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Action
from .inputs import Input, TypedInput, walking


class Says(Labelled, stored_as="Wait"):
    WAIT = "caption", _("Wait {cost} IP")


class Wait(Action, tag="wait", frozen=True, kw_only=True):
    needs = frozenset({Feature.TICKS})
    tab = _("Wait")

    cost: Signed
    walk: Number = 0
    to: Point | None = None

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        least = play.house.least_ip
        shortcuts = tuple(least + more for more in (0, 1, 2, 4))
        yield TypedInput("cost", _("IP"), usual=least, shortcuts=shortcuts)
        yield from walking(play, fighter)

    def caption(self, play: Play) -> Event:
        return event(Says.WAIT, cost=self.cost)

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        play.quote = play.clock.pay(
            play, fighter, Price(fixed_ip=self.cost, walk=self.walk, to=self.to, slow=True)
        )
        play.log(event(EventKind.WAITS, *play.quote.details, who=fighter))


class Pass(Action, tag="pass", frozen=True):
    """After a late defence, give up the turn at no cost."""

    needs = frozenset({Feature.TICKS})
    button = _("Pass")

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        return fighter.turn.stays_due

    def forecast(self, play: Play) -> list[Event]:
        return [event(EventKind.FREE_UNTIL, tick=play.fighter(self.who).turn.next)]

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        play.clock.check_free(play, fighter)
        if not fighter.turn.stays_due:
            raise Refused(Reason.CANNOT_PASS)
        play.log(event(EventKind.PASSES, who=fighter))
        play.new_turn(fighter.id, stays_due=False)
