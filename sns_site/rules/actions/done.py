"""Ending one's part in a round early, and what becomes of those who miss a deadline."""

from collections.abc import Collection

from ..clocks.answers import usual_choice
from ..model.events import event
from ..model.fighters import Fighter
from ..model.limits import Id, PerFighter
from ..model.state import State
from ..play import Play
from ..protocols import Feature, Price
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .answer import Answer
from .base import Action, Command, authorise_for
from .wait import Pass


class Says(Labelled, stored_as="Done"):
    DONE = "done", _("{who} is done for this round")
    NOT_DONE = "not_done", _("{who} is not done after all")
    DEADLINE = "deadline", _("The deadline has passed")
    MISSED = "missed", _("{who} has missed it")


def unfinished(state: State, due: Collection[Id]) -> list[Fighter]:
    """Who could still do something in this round, and has not said that they are done."""
    return [f for f in state.standing if f.id in due or (f.turn.second_weapon and not f.turn.done)]


class Done(Action, tag="done", frozen=True, kw_only=True):
    """Nobody waits for these fighters any more. They keep their actions until the round ends."""

    needs = frozenset({Feature.ROUNDS})

    others: PerFighter[Id] = ()
    done: bool = True

    def authorise(self, play: Play) -> None:
        for who in (self.who, *self.others):
            authorise_for(play, who)

    def run(self, play: Play) -> None:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        for who in (self.who, *self.others):
            if play.fighter(who).turn.done != self.done:
                fighter = play.change_turn(who, done=self.done)
                play.log(event(Says.DONE if self.done else Says.NOT_DONE, who=fighter))
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


class Lapse(Command, tag="lapse", frozen=True):
    """These fighters have missed a deadline. Under a clock with rounds, it ends the round."""

    fighters: PerFighter[Id] = ()

    def run(self, play: Play) -> None:
        if not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        late = [play.fighter(who) for who in dict.fromkeys(self.fighters)]
        play.log(event(Says.DEADLINE, *(event(Says.MISSED, who=fighter) for fighter in late)))
        if Feature.ROUNDS in play.preset.offers:
            play.clock.move_on(play, by_one=True)
        else:
            for fighter in late:
                _answer_or_wait(play, fighter.id)


def _answer_or_wait(play: Play, who: Id) -> None:
    """Give the usual answer to every open attack. Without any, lose the turn at the base cost."""
    fighter = play.fighter(who)
    if not fighter.active:
        return
    if play.clock.attack_to_answer(play.state, fighter):
        while play.clock.attack_to_answer(play.state, fighter):
            Answer(who=who, choice=usual_choice(play.state, fighter)).run(play)
            fighter = play.fighter(who)
    elif fighter.turn.stays_due:
        Pass(who=who).run(play)
    else:
        cost = play.clock.pay(play, fighter, Price()).details
        play.log(event(EventKind.WAITS, *cost, who=fighter))
