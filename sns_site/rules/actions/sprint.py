"""Running as a whole action: so many metres (T9) or, on the field, to a point (F5)."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from ..field import metres_to, set_off
from ..model.dice import Purpose
from ..model.events import Event, event
from ..model.fighters import Fighter, Job, Skill, Work
from ..model.limits import Signed
from ..model.points import Point, Run
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import TimedAction
from .inputs import Input, PointInput, TypedInput, destinations


class Says(Labelled, stored_as="Sprint"):
    SPRINT = "caption", _("Sprint {metres} m")


class Sprint(TimedAction, tag="sprint", frozen=True, kw_only=True):
    needs = frozenset({Feature.TICKS})
    skills_used = (Skill.ATHLETICS,)
    tab = _("Sprint")
    job = Job.SPRINT
    all_out = True

    metres: Signed = 0
    to: Point | None = None
    modifier: Signed = 0

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        if fighter.at is None:
            yield TypedInput("metres", _("Metres"), usual=5, shortcuts=(3, 5, 8, 10))
        else:
            yield PointInput("to", _("Where to"), destinations(play, fighter))
        yield TypedInput("modifier", _("Modifier"), folded=True)

    def caption(self, play: Play) -> Event:
        return event(Says.SPRINT, metres=self._metres(play.fighter(self.who)))

    def forecast(self, play: Play) -> list[Event]:
        return [] if self.to is None else [event(EventKind.LESS_ATHLETICS)]

    def settled(self, play: Play, fighter: Fighter) -> Self:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        if fighter.lame:
            raise Refused(Reason.LAME, who=fighter.name)
        if fighter.at is not None and self.to is None:
            raise Refused(Reason.NO_POINT)
        if self.to is not None and not self._metres(fighter):
            raise Refused(Reason.GOES_NOWHERE, who=fighter.name)
        return self

    def price(self, play: Play, fighter: Fighter) -> Price:
        return self.price_after(play, fighter, 0) or Price(
            fixed_ip=self.metres * play.house.sprint_ip
        )

    def price_after(self, play: Play, fighter: Fighter, rolled: int) -> Price | None:
        if self.to is None:
            return None
        house = play.house
        metres = self._metres(fighter) - rolled * house.sprint_metres
        return Price(fixed_ip=max(house.least_ip, metres * house.sprint_ip))

    def roll(self, play: Play, fighter: Fighter) -> tuple[int, tuple[Event, ...]]:
        successes, dice = play.roll_pool(Purpose.ATHLETICS, fighter, Skill.ATHLETICS, self.modifier)
        return successes, (dice, event(EventKind.SUCCESSES, sum=successes))

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        metres = self._metres(fighter)
        if fighter.at is None or self.to is None:
            metres += work.rolled * play.house.sprint_metres
        else:
            run = Run(fighter.at, self.to, fighter.turn.next - work.cost, work.cost)
            work = replace(work, run=run)
        play.change_turn(self.who, metres=metres, work=work)
        play.log(event(EventKind.SPRINTS, who=fighter, metres=metres))
        set_off(play, self.who)

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        """The running was all there was to it."""

    def _metres(self, fighter: Fighter) -> int:
        return self.metres if self.to is None else metres_to(fighter, self.to)
