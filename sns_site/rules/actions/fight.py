"""The GM starts, pauses, moves on and ends the fight (H2)."""

from typing import Literal

from ..conditions import end_timed_conditions
from ..model.events import event
from ..model.fighters import Side, Turn
from ..model.limits import Few, Id, Keyed, Signed
from ..model.state import Fight
from ..names import forget_finished_series
from ..play import Play
from ..protocols import Feature
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command
from .join import Join


class Start(Command, tag="start", frozen=True):
    """`modifiers` are added to these fighters' start ticks."""

    modifiers: Keyed[Id, Signed] = {}
    surprised: Side | None = None

    def run(self, play: Play) -> None:
        if play.state.fight:
            raise Refused(Reason.IN_FIGHT)
        if not play.state.standing:
            raise Refused(Reason.NOBODY_STANDS)
        surprise = event(EventKind.SURPRISED, side=self.surprised) if self.surprised else None
        play.log(event(EventKind.FIGHT_STARTS, surprise))
        play.change(fight=Fight())
        for who, fighter in list(play.state.fighters.items()):
            surprised = fighter.side is self.surprised
            play.clock.enter(play, who, self.modifiers.get(who, 0), surprised=surprised)
        play.clock.begin(play)


class Deploy(Command, tag="deploy", frozen=True):
    """Bring in an encounter, and start the fight unless one is running."""

    groups: Few[Join]

    def run(self, play: Play) -> None:
        # The visible ones first, so that their ids do not count the hidden.
        for group in sorted(self.groups, key=lambda group: group.fighter.hidden):
            group.run(play)
        if not play.state.fight:
            Start().run(play)
        elif not self.groups:
            raise Refused(Reason.NO_CHANGE)


class End(Command, tag="end", frozen=True):
    def run(self, play: Play) -> None:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        play.log(event(EventKind.FIGHT_ENDS))
        for fighter in play.state.fighters.values():
            if work := fighter.turn.work:
                play.log(event(EventKind.BROKEN_OFF, who=fighter, task=work.name or work.job))
        end_timed_conditions(play)
        play.change(fight=None, pending_rolls=())
        for who in play.state.fighters:
            play.change_fighter(who, turn=Turn())
            play.new_turn(who)
        forget_finished_series(play)


class Interrupt(Command, tag="interrupt", frozen=True):
    who: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not fighter.turn.work:
            raise Refused(Reason.NOT_BUSY, who=fighter.name)
        play.log(event(EventKind.INTERRUPTED, who=fighter))
        play.clock.interrupt(play, fighter)


class Pause(Command, tag="pause", frozen=True):
    def run(self, play: Play) -> None:
        _set_paused(play, EventKind.PAUSED, paused=True)


class Resume(Command, tag="resume", frozen=True):
    def run(self, play: Play) -> None:
        _set_paused(play, EventKind.RESUMED, paused=False)


def _set_paused(play: Play, kind: EventKind, *, paused: bool) -> None:
    if play.state.running.paused == paused:
        raise Refused(Reason.NO_CHANGE)
    play.change_fight(paused=paused)
    play.log(event(kind))


class StepClock(Command, tag="step", frozen=True):
    """`now` is the time that the button showed."""

    needs = frozenset({Feature.TICKS})

    to: Literal["tick", "fighter"] = "fighter"
    now: int | None = None

    def is_stale(self, play: Play) -> bool:
        return self.now is not None and self.now != play.state.running.now

    def run(self, play: Play) -> None:
        play.clock.move_on(play, by_one=self.to == "tick")


class NextRound(Command, tag="next_round", frozen=True):
    needs = frozenset({Feature.ROUNDS})

    now: int | None = None

    def is_stale(self, play: Play) -> bool:
        return self.now is not None and self.now != play.state.running.now

    def run(self, play: Play) -> None:
        play.clock.move_on(play, by_one=True)
