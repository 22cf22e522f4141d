"""Leaving a fight on one's feet, and coming back (G5)."""

from ..health import drop_out
from ..model.events import event
from ..model.fighters import Out
from ..model.limits import Id
from ..play import Play
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Action, Command, authorise_for

_EVENTS = {Out.FLED: EventKind.FLEES, Out.SURRENDERED: EventKind.SURRENDERS}


class Withdraw(Action, tag="withdraw", frozen=True, kw_only=True):
    """Flee or surrender. It costs nothing, but no attack is escaped by it."""

    how: Out = Out.FLED

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        if (
            any(attack.target == self.who for attack in play.state.fight.attacks)
            and not play.actor.gm
        ):
            raise Refused(Reason.ANSWER_FIRST, who=fighter.name)
        play.log(event(_EVENTS[self.how], who=fighter))
        play.change_fighter(self.who, out=self.how)
        drop_out(play, self.who)


class Return(Command, tag="return", frozen=True):
    who: Id

    def authorise(self, play: Play) -> None:
        authorise_for(play, self.who)

    def run(self, play: Play) -> None:
        before = play.fighter(self.who)
        if not before.out:
            raise Refused(Reason.NO_CHANGE)
        play.log(event(EventKind.RETURNS, who=play.change_fighter(self.who, out=None)))
        # As for one who gets up, or leaving between turns would be a free and perfect defence.
        if play.state.fight and not before.down:
            play.clock.rouse(play, self.who)
            later = max(before.turn.next, play.fighter(self.who).turn.next)
            play.change_turn(self.who, next=later)
