"""Running as a whole action (T9)."""

from collections.abc import Iterator, Mapping
from typing import Self

from ..model.dice import Purpose
from ..model.events import Event, event
from ..model.fighters import Fighter, Job, Skill, Work
from ..model.limits import Signed
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import TimedAction
from .inputs import Input, TypedInput


class Says(Labelled, stored_as="Sprint"):
    SPRINT = "caption", _("Sprint {metres} m")


class Sprint(TimedAction, tag="sprint", frozen=True, kw_only=True):
    needs = frozenset({Feature.TICKS})
    skills_used = (Skill.ATHLETICS,)
    tab = _("Sprint")
    job = Job.SPRINT
    all_out = True

    metres: Signed
    modifier: Signed = 0

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        yield TypedInput("metres", _("Metres"), usual=5, shortcuts=(3, 5, 8, 10))
        yield TypedInput("modifier", _("Modifier"), folded=True)

    def caption(self, play: Play) -> Event:
        return event(Says.SPRINT, metres=self.metres)

    def settled(self, play: Play, fighter: Fighter) -> Self:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        return self

    def price(self, play: Play, fighter: Fighter) -> Price:
        return Price(fixed_ip=self.metres * play.house.sprint_ip)

    def roll(self, play: Play, fighter: Fighter) -> tuple[int, tuple[Event, ...]]:
        successes, dice = play.roll_pool(Purpose.ATHLETICS, fighter, Skill.ATHLETICS, self.modifier)
        return successes, (dice, event(EventKind.SUCCESSES, sum=successes))

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        metres = self.metres + work.rolled * play.house.sprint_metres
        play.log(
            event(EventKind.SPRINTS, who=play.change_turn(self.who, metres=metres), metres=metres)
        )

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        """The running was all there was to it."""
