"""The GM starts, pauses, moves on and ends the fight (H2)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..conditions import end_with_the_fight
from ..field import clear_field, place_the_unplaced
from ..model.events import event
from ..model.fighters import Side, Turn
from ..model.limits import MAX_TICK, Few, Id, Keyed, Signed
from ..model.state import Fight, State
from ..names import forget_finished_series
from ..play import Play
from ..protocols import Feature
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command
from .join import Join, Remove


class Start(Command, tag="start", frozen=True):
    """`modifiers` are added to start ticks. `field` and `opening` overrule the table's options."""

    modifiers: Keyed[Id, Signed] = {}
    surprised: Side | None = None
    field: bool | None = None
    opening: Annotated[int, Meta(ge=0, le=1000)] | None = None
    has_cover: bool = True

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        if not play.state.standing:
            raise Refused(Reason.NOBODY_STANDS)
        surprise = event(EventKind.SURPRISED, side=self.surprised) if self.surprised else None
        bare = None if self.has_cover else event(EventKind.NO_COVER)
        play.log(event(EventKind.FIGHT_STARTS, surprise, bare))
        trader = play.state.trader
        play.change(fight=Fight(has_cover=self.has_cover), trader=trader and trader.packed_up())
        if self.field is not None or play.state.options.field:
            _lay_out(play, self.opening, field=self.field is not False)
        for who, fighter in list(play.state.fighters.items()):
            surprised = fighter.side is self.surprised
            play.clock.enter(play, who, self.modifiers.get(who, 0), surprised=surprised)
        play.clock.begin(play)


def _lay_out(play: Play, opening: int | None, *, field: bool) -> None:
    opening = play.state.options.opening if opening is None else opening
    play.change_fight(opening=opening if field else None)
    if field:
        place_the_unplaced(play)
    else:
        clear_field(play)


class SetScene(Command, tag="set_scene", frozen=True, kw_only=True):
    """Change whether the running fight has a field, or cover to take."""

    field: bool | None = None
    opening: Annotated[int, Meta(ge=0, le=1000)] | None = None
    has_cover: bool | None = None

    def run(self, play: Play) -> None:
        fight, placed = play.state.running, [f.at for f in play.state.fighters.values()]
        if self.field is not None:
            _lay_out(play, self.opening, field=self.field)
            if placed != [fighter.at for fighter in play.state.fighters.values()]:
                play.log(event(EventKind.FIELD_SET if self.field else EventKind.FIELD_CLEARED))
        if self.has_cover not in (None, fight.has_cover):
            play.change_fight(has_cover=self.has_cover)
            play.log(event(EventKind.HAS_COVER if self.has_cover else EventKind.NO_COVER))
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


class Deploy(Command, tag="deploy", frozen=True):
    """Bring in an encounter, and start the fight unless one is running."""

    groups: Few[Join]
    start: Start = Start()

    def run(self, play: Play) -> None:
        groups = [self._fitted(group, play.state) for group in self.groups]
        # The visible ones first, so that their ids do not count the hidden.
        for group in sorted(
            groups, key=lambda each: each.fighter.hidden or each.is_late(play.state)
        ):
            group.run(play)
        if not play.state.fight:
            self.start.run(play)
        elif not self.groups:
            raise Refused(Reason.NO_CHANGE)

    def _fitted(self, group: Join, state: State) -> Join:
        """In a running fight, arrivals count from now. Without a field, nobody has a place."""
        if state.fight:
            elapsed = max(0, state.fight.now - 1)
            return replace(group, arrives=group.arrives and min(group.arrives + elapsed, MAX_TICK))
        field = state.options.field if self.start.field is None else self.start.field
        return group if field else replace(group, places=())


class End(Command, tag="end", frozen=True):
    def run(self, play: Play) -> None:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        play.log(event(EventKind.FIGHT_ENDS))
        for fighter in play.state.fighters.values():
            if work := fighter.turn.work:
                play.log(event(EventKind.BROKEN_OFF, who=fighter, task=work.name or work.job))
        _call_off_reinforcements(play)
        end_with_the_fight(play)
        if play.state.running.opening is not None:
            clear_field(play)
        trader = play.state.trader
        play.change(fight=None, pending_rolls=(), trader=trader and trader.unpacked())
        for who, fighter in list(play.state.fighters.items()):
            out = None if fighter.side is Side.PARTY else fighter.out
            play.change_fighter(who, turn=Turn(), out=out)
            play.new_turn(who)
        forget_finished_series(play)


def _call_off_reinforcements(play: Play) -> None:
    """Else they would arrive in the next fight. The party's own stay, hidden."""
    for fighter in [each for each in play.state.fighters.values() if each.arrival]:
        if fighter.side is Side.PARTY:
            play.change_fighter(fighter.id, arrival=None)
        else:
            Remove(fighter.id).run(play)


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
