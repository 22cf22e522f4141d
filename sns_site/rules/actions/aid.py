"""First aid, and using an item on oneself or on someone in reach (A1 to A3)."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from ..conditions import afflict, end_conditions, listed_as
from ..field import check_reach, walk_up
from ..health import change_health
from ..model.dice import Purpose
from ..model.events import Event, Term, event
from ..model.fighters import Fighter, Job, Out, Skill, Work
from ..model.limits import MAX_NUMBER, Id, Number, Signed
from ..model.points import Point
from ..play import Play, pool
from ..protocols import Feature, Price
from ..stacks import counted, take_out
from ..wording.event_kinds import EventKind, Part
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import TimedAction
from .inputs import ChoiceInput, Input, Offer, TypedInput, walking


class Says(Labelled, stored_as="Aid"):
    AID = "aid", _("First aid for {name}")
    USE = "use", _("Use {item} on {name}")
    HEALTH = "health", "{health}/{full}"
    HEALS = "heals", _("Heals {amount}")


class Care(TimedAction, frozen=True, kw_only=True):
    """Done to a `target`, or else to oneself. On the tick clock it walks up by itself (F4)."""

    target: Id | None = None
    walk: Number = 0
    to: Point | None = None

    def settled(self, play: Play, fighter: Fighter) -> Self:
        target = play.fighter(self.target or self.who)
        to = self.to if target.id == self.who else walk_up(play, fighter, target, self.to)
        return replace(self, target=target.id, to=to)

    def patient(self, play: Play, fighter: Fighter) -> Fighter:
        """The target, as long as it can be reached."""
        target = play.state.fighter(self.target or self.who)
        if target.parked or target.arrival or (play.state.fight and target.out is Out.FLED):
            raise Refused(Reason.OUT, who=target.name)
        if play.state.fight:
            check_reach(play.house, fighter, target)
        return target


def patients(play: Play, fighter: Fighter) -> list[Fighter]:
    """Those of its side whose health the viewer can see, the worst off first."""
    own = [
        f
        for f in play.state.fighters.values()
        if f.side is fighter.side and play.actor.knows(f.keeper)
    ]
    present = [f for f in own if not (f.parked or f.arrival or f.out is Out.FLED)]
    return sorted(present, key=lambda f: (f.health / (f.max_health or 1), f.id != fighter.id))


def _choice_of(fighters: list[Fighter]) -> ChoiceInput:
    offers = (
        Offer(f.id, f.name, event(Says.HEALTH, health=f.health, full=f.max_health))
        for f in fighters
    )
    return ChoiceInput("target", _("For whom"), tuple(offers))


def needs_aid(fighter: Fighter) -> bool:
    return fighter.health < fighter.max_health and not fighter.treated


class FirstAid(Care, tag="first_aid", frozen=True, kw_only=True):
    skills_used = (Skill.MEDICINE,)
    tab = _("First aid")
    job = Job.FIRST_AID

    modifier: Signed = 0

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        return bool(fighter.skills.medicine) and any(map(needs_aid, patients(play, fighter)))

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        yield _choice_of(list(filter(needs_aid, patients(play, fighter))))
        yield TypedInput("modifier", _("Modifier"), folded=True)
        yield from walking(play, fighter)

    def caption(self, play: Play) -> Event:
        return event(Says.AID, name=play.fighter(self.target or self.who).name)

    def forecast(self, play: Play) -> list[Event]:
        fighter = play.fighter(self.who)
        if Feature.POOLS in play.preset.offers:
            return [pool(play.house, fighter, Skill.MEDICINE, self.modifier)[1]]
        return [event(Says.HEALS, amount=self.roll(play, fighter)[0])]

    def price(self, play: Play, fighter: Fighter) -> Price:
        extra = Term(play.house.aid_ip, Part.FIRST_AID.word)
        return Price(extra_ip=extra, actions=play.house.aid_actions, walk=self.walk, to=self.to)

    def roll(self, play: Play, fighter: Fighter) -> tuple[int, tuple[Event, ...]]:
        """Pools roll for it. In a contest the skill's value counts, as for a repair."""
        if Feature.POOLS not in play.preset.offers:
            return min(max(0, fighter.skills.medicine + self.modifier), MAX_NUMBER), ()
        successes, dice = play.roll_pool(Purpose.MEDICINE, fighter, Skill.MEDICINE, self.modifier)
        return successes, (dice, event(EventKind.SUCCESSES, sum=successes))

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.STARTS_AID, who=fighter, whom=self.patient(play, fighter)))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        patient = self.patient(play, fighter)
        if not needs_aid(patient):
            raise Refused(Reason.TREATED if patient.treated else Reason.UNHURT, whom=patient.name)
        play.log(event(EventKind.GIVES_AID, who=fighter, whom=patient))
        if change_health(play, patient.id, work.rolled):
            treated = play.change_fighter(patient.id, treated=True)
            end_conditions(play, treated, lambda condition: condition.health < 0)


class Use(Care, tag="use", frozen=True, kw_only=True):
    """One piece of an item heals, or grants a condition, and is used up."""

    tab = _("Use")
    job = Job.USE

    item: Id

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        return any(item.can_be_used for item in fighter.items)

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        usable = (item for item in fighter.items if item.can_be_used)
        offers = (
            Offer(i.id, counted(i), event(Says.HEALS, amount=i.heal) if i.heal else None)
            for i in usable
        )
        yield ChoiceInput("item", _("Item"), tuple(offers))
        yield _choice_of(patients(play, fighter))
        yield from walking(play, fighter)

    def caption(self, play: Play) -> Event:
        name = play.fighter(self.target or self.who).name
        return event(Says.USE, item=play.state.item(self.who, self.item), name=name)

    def price(self, play: Play, fighter: Fighter) -> Price:
        extra = Term(play.house.use_ip, Part.MODIFIER.word)
        return Price(extra_ip=extra, actions=play.house.use_actions, walk=self.walk, to=self.to)

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        item = play.state.item(self.who, self.item)
        play.log(
            event(EventKind.STARTS_USING, who=fighter, whom=self.patient(play, fighter), item=item)
        )

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        patient, item = self.patient(play, fighter), play.state.item(self.who, self.item)
        if not item.can_be_used:
            raise Refused(Reason.NO_USE, item=item.name)
        take_out(play, self.who, item, 1)
        play.log(event(EventKind.USES, who=fighter, whom=patient, item=item))
        change_health(play, patient.id, item.heal)
        if item.grants:
            afflict(play, patient.id, listed_as(play.preset, play.state, item.grants))
