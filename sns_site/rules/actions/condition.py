"""Giving fighters conditions, ending them, and hurting or healing several at once (E)."""

from typing import Literal

import msgspec

from ..conditions import afflict, end_conditions
from ..health import change_health
from ..model.conditions import Condition, ListedCondition, Usual
from ..model.limits import Id, Name, PerFighter, Positive, Signed
from ..play import Play
from ..wording.labels import Word
from ..wording.refusals import Reason, Refused
from .base import Command, Edit


class AddCondition(Edit, tag="add_effect", frozen=True, kw_only=True):
    """Has the fields of a `ListedCondition`."""

    name: Name | Word
    duration: Positive | None = None
    secret: bool = False
    attack: Signed = 0
    defence: Signed = 0
    cover: Signed = 0
    ip: Signed = 0
    health: Signed = 0
    every: Positive | None = None
    ends_on_move: bool = False

    @property
    def is_for_the_gm(self) -> bool:
        return self.secret

    def run(self, play: Play) -> None:
        listed = ListedCondition(
            **{name: getattr(self, name) for name in ListedCondition.__struct_fields__}
        )
        afflict(play, play.fighter(self.who).id, listed, secret=self.secret)


class RemoveCondition(Edit, tag="remove_effect", frozen=True, kw_only=True):
    condition: Id = msgspec.field(name="effect")

    def run(self, play: Play) -> None:
        def chosen(condition: Condition) -> bool:
            return condition.id == self.condition and (play.actor.gm or not condition.secret)

        if not end_conditions(play, play.fighter(self.who), chosen):
            raise Refused(Reason.STALE)


class Afflict(Command, tag="afflict", frozen=True, kw_only=True):
    """Change the `health` of several fighters, past armour, and give them a condition."""

    targets: PerFighter[Id]
    health: Signed = 0
    condition: ListedCondition | None = None
    secret: bool = False

    def run(self, play: Play) -> None:
        for who in dict.fromkeys(self.targets):
            change_health(play, play.fighter(who).id, self.health)
            if self.condition:
                afflict(play, who, self.condition, secret=self.secret)
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


class Cripple(Command, tag="cripple", frozen=True, kw_only=True):
    """The GM says which limb a hit has crippled, and it becomes a condition (E5)."""

    who: Id
    limb: Literal["arm", "leg"]

    def run(self, play: Play) -> None:
        limbs = list(play.fighter(self.who).crippled)
        if "" in limbs:
            limbs.remove("")
        play.change_fighter(self.who, crippled=tuple(limbs))
        afflict(play, self.who, ListedCondition(name=Usual(self.limb).word))
