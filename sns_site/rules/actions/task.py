"""Anything else that a fighter does, from the table's list or in their own words (T7, R3)."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Self

import msgspec
from msgspec.structs import asdict, replace

from ..model.events import Event, Term, cost_in_actions, event, plain
from ..model.fighters import Fighter, Work
from ..model.limits import Id, Number, OptionalName, Signed
from ..model.points import Point
from ..model.state import ListedAction, ListedTask
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind, Part
from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import TimedAction
from .inputs import ChoiceInput, Input, Offer, TypedInput, walking

OWN_TASK = "own"


class Says(Labelled, stored_as="Task"):
    IP = "ip", _("{amount} IP")
    DO_IT = "do_it", _("Do it")
    OTHER = "other", _("Something else")


class Task(TimedAction, tag="task", frozen=True, kw_only=True):
    """`modifier` counts on the tick clock and `cost` on the round clock, unless it is `listed`."""

    tab = _("Task")

    listed: Id = OWN_TASK
    name: OptionalName | Word = ""
    modifier: Signed = 0
    cost: Number = 1
    walk: Number = 0
    to: Point | None = None

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        offers = [Offer(key, each.name, _price_of(each)) for key, each in _listed(play).items()]
        offers.append(Offer(OWN_TASK, Says.OTHER.word))
        yield ChoiceInput("listed", _("Task"), tuple(offers))
        if chosen.get("listed", offers[0].value) == OWN_TASK:
            yield TypedInput("name", _("What"))
            if Feature.TICKS in play.preset.offers:
                yield TypedInput("modifier", _("IP modifier"), usual=0)
            else:
                yield TypedInput("cost", _("Actions"), usual=1)
        yield from walking(play, fighter)

    def caption(self, play: Play) -> Event:
        listed = _listed(play).get(self.listed)
        return plain(listed.name) if listed else event(Says.DO_IT)

    def settled(self, play: Play, fighter: Fighter) -> Self:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        if self.listed == OWN_TASK:
            return self
        if (listed := _listed(play).get(self.listed)) is None:
            raise Refused(Reason.UNLISTED)
        return replace(self, **asdict(listed))

    def price(self, play: Play, fighter: Fighter) -> Price:
        return Price(
            extra_ip=Term(self.modifier, Part.MODIFIER.word),
            actions=self.cost,
            walk=self.walk,
            to=self.to,
        )

    def work(self, rolled: int) -> Work:
        return Work(job=self.job.word, name=self.name or Part.TASK.word)

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(
            event(EventKind.DONE if work.cost else EventKind.DOES, who=fighter, task=work.name)
        )


def _listed(play: Play) -> dict[str, ListedTask | ListedAction]:
    """Keyed by what each is, so that a changed list never turns a choice into another task."""
    options = play.state.options
    listed = options.tasks if Feature.TICKS in play.preset.offers else options.actions
    return {f"{zlib.crc32(msgspec.json.encode(each)):x}": each for each in listed}


def _price_of(listed: ListedTask | ListedAction) -> Event:
    if isinstance(listed, ListedTask):
        return event(Says.IP, amount=f"{listed.modifier:+}".replace("-", "−"))
    return cost_in_actions(listed.cost)
