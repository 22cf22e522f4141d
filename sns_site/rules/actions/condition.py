"""Giving a fighter a condition, and ending one."""

import msgspec

from ..conditions import about_condition, end_conditions
from ..model.events import event
from ..model.fighters import Condition
from ..model.limits import MAX_LISTED, Id, Name, Positive
from ..play import Play
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Edit


class AddCondition(Edit, tag="add_effect", frozen=True, kw_only=True):
    name: Name
    duration: Positive | None = None
    secret: bool = False

    @property
    def is_for_the_gm(self) -> bool:
        return self.secret

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if len(fighter.conditions) >= MAX_LISTED:
            raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
        until = None
        if self.duration:
            now = play.state.running.now_for(secret=self.secret or fighter.hidden)
            until = max(now, 1) + self.duration
        condition = Condition(id=play.new_id(), name=self.name, until=until, secret=self.secret)
        play.change_fighter(fighter.id, conditions=(*fighter.conditions, condition))
        ends = event(EventKind.UNTIL, time=until) if until else None
        play.log(about_condition(EventKind.EFFECT_STARTS, fighter, condition, ends))


class RemoveCondition(Edit, tag="remove_effect", frozen=True, kw_only=True):
    condition: Id = msgspec.field(name="effect")

    def run(self, play: Play) -> None:
        def chosen(condition: Condition) -> bool:
            return condition.id == self.condition and (play.actor.gm or not condition.secret)

        if not end_conditions(play, play.fighter(self.who), chosen):
            raise Refused(Reason.STALE)
