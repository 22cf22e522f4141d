"""What a command declares: who may give it, what it asks for and costs, and what it does."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from ..field import after_walking
from ..model.events import Event, Term, event
from ..model.fighters import Fighter, Job, Skill, Work
from ..model.limits import MAX_OWN_ITEMS, Id
from ..model.record import Record
from ..model.state import PlayerEdits, State
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind, Part
from ..wording.labels import Labelled
from ..wording.refusals import Reason, Refused
from .inputs import Input


class Command(Record, frozen=True, tag_field="do"):
    """Its tag is the `do` of a scenario step, and is stored."""

    # It exists only under a clock and a resolution that offer all of this.
    needs: ClassVar[frozenset[Feature]] = frozenset()
    # Sheets list these skills wherever it exists.
    skills_used: ClassVar[tuple[Skill, ...]] = ()

    def run(self, play: Play) -> None:
        """Carry it out, or raise `Refused`. Pay before any roll, so that previews find the cost."""
        raise NotImplementedError

    def authorise(self, play: Play) -> None:
        """Refuse a player who may not give it. That covers all that forms withhold from them."""
        raise Refused(Reason.GM_ONLY)

    def is_stale(self, play: Play) -> bool:
        """Whether the screen that it came from showed something that is over."""
        return False

    def check_able(self, play: Play) -> None:
        """Refuse if whoever does it cannot do anything now."""

    def forecast(self, play: Play) -> list[Event]:
        """What its button says besides the cost."""
        return []


def tag_of(command: type[Command]) -> str:
    return str(command.__struct_config__.tag)


def authorise_for(play: Play, who: Id | None) -> None:
    """Players act for their own characters, and not in a pause."""
    if who is None or who not in play.actor.fighters:
        raise Refused(Reason.NOT_YOURS)
    play.fighter(who)
    _check_not_paused(play.state)


def check_players_may_edit(state: State) -> None:
    _check_not_paused(state)
    if state.options.player_edits is PlayerEdits.NEVER:
        raise Refused(Reason.NO_EDITS)
    if state.options.player_edits is PlayerEdits.BETWEEN_FIGHTS and state.fight:
        raise Refused(Reason.NO_EDITS_NOW)


def check_room_in_pack(play: Play, who: Id) -> None:
    if len(play.fighter(who).items) >= MAX_OWN_ITEMS:
        raise Refused(Reason.TOO_MANY_OWN_ITEMS, limit=MAX_OWN_ITEMS)


def check_not_rolling(play: Play, fighter: Fighter) -> None:
    if fighter.id in play.state.rolling and not play.resumed:
        raise Refused(Reason.ROLL_FIRST, who=fighter.name)


def _check_not_paused(state: State) -> None:
    if state.fight and state.fight.paused:
        raise Refused(Reason.PAUSED)


class Edit(Command, frozen=True, kw_only=True):
    """A change by hand. `who` is a fighter or, for items, the stash."""

    who: Id

    @property
    def is_for_the_gm(self) -> bool:
        return False

    @property
    def is_part_of_play(self) -> bool:
        """Whether players may make it even when they may not edit their sheets."""
        return False

    def authorise(self, play: Play) -> None:
        if self.is_for_the_gm:
            raise Refused(Reason.GM_ONLY)
        authorise_for(play, self.who)
        if not self.is_part_of_play:
            check_players_may_edit(play.state)


class Action(Command, frozen=True, kw_only=True):
    """Something that a fighter does. `turn` is the turn that the form showed, if there was one."""

    # With a `tab` it has one in the action form, and with a `button` a button beside the big one.
    tab: ClassVar[str] = ""
    button: ClassVar[str] = ""
    # For the rules page, if no section tells of it. It may name house rules in braces.
    rule: ClassVar[str] = ""

    who: Id
    turn: Id | None = None

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        """Whether the action form shows its tab or button to this fighter now."""
        return True

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        """What its tab asks for, given what has been chosen so far."""
        yield from ()

    def caption(self, play: Play) -> Event | None:
        """What the big button says, if not the name of the tab."""
        return None

    def authorise(self, play: Play) -> None:
        authorise_for(play, self.who)

    def is_stale(self, play: Play) -> bool:
        return self.turn is not None and self.turn != play.fighter(self.who).turn.id

    def check_able(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not fighter.active:
            why = Reason.DOWN if fighter.down else Reason.PARKED if fighter.parked else Reason.OUT
            raise Refused(why, who=fighter.name)
        check_not_rolling(play, fighter)


class TimedAction(Action, frozen=True, kw_only=True):
    """Takes effect once it is paid in full (T11, R6), and is free outside a fight.

    Its dice fall at its start. Its end rolls nothing, and comes to nothing if it is refused then.
    """

    # What onlookers see the fighter doing.
    job: ClassVar[Labelled] = Job.TASK
    all_out: ClassVar[bool] = False

    def settled(self, play: Play, fighter: Fighter) -> Self:
        """Itself, with all decided that it left open."""
        return self

    def price(self, play: Play, fighter: Fighter) -> Price:
        """Unless it says otherwise, that of handling gear."""
        house = play.house
        extra = Term(house.handling_ip, Part.MODIFIER.word)
        return Price(extra_ip=extra, actions=house.handling_actions)

    def roll(self, play: Play, fighter: Fighter) -> tuple[int, tuple[Event, ...]]:
        """A result to keep for its end, and the details that the log gives."""
        return 0, ()

    def price_after(self, play: Play, fighter: Fighter, rolled: int) -> Price | None:
        """For one whose roll decides its price. Until then, `price` is the most that it may be."""
        return None

    def work(self, rolled: int) -> Work:
        return Work(job=self.job.word, rolled=rolled, all_out=self.all_out)

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        """Log that it has begun, where its end is still to come."""
        play.log(event(EventKind.DOES, who=fighter, task=work.name or work.job))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        """Its effect, or a refusal. `work.cost` is 0 if it takes effect at once."""
        raise NotImplementedError

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        action = self.settled(play, fighter)
        price = replace(action.price(play, fighter), timed=True)
        with play.rehearsal():
            walked = play.state.fighters[self.who] = after_walking(fighter, price.to)
            action.finish(play, walked, action.work(action.roll(play, fighter)[0]))
        unpaid_for = replace(play.state, fighters=dict(play.state.fighters))
        if play.state.fight:
            play.quote = play.clock.pay(play, fighter, price)
        rolled, details = action.roll(play, fighter)
        if lower := action.price_after(play, fighter, rolled):
            play.state = unpaid_for
            play.quote = play.clock.pay(play, fighter, replace(lower, timed=True))
        work, first_event = action.work(rolled), len(play.events)
        if unpaid := play.quote.unpaid:
            written = msgspec.json.encode(action).decode()
            work = replace(work, command=written, cost=unpaid[0], paid=unpaid[1])
            action.begin(play, play.change_turn(fighter.id, work=work), work)
        else:
            action.finish(play, play.fighter(self.who), work)
        play.explain(*play.quote.details, *details, at=first_event)


def finish_work(play: Play, who: Id, work: Work) -> None:
    """End an action that is paid in full. What it needed may be gone by now."""
    fighter = play.change_turn(who, work=None)
    action = play.preset.decoder.decode(work.command)
    assert isinstance(action, TimedAction)
    take_back = play.savepoint()
    try:
        action.finish(play, fighter, work)
    except Refused:
        take_back()
        play.log(event(EventKind.COMES_TO_NOTHING, who=fighter))
