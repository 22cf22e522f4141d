"""Rolls that no rule asks for."""

from typing import Annotated

from msgspec import Meta

from ..model.dice import BY_APP, Roll
from ..model.events import GM_ONLY, Term, add_up, event, plain
from ..model.limits import MAX_LISTED, Id, OptionalName, Positive, Signed
from ..play import Play
from ..wording.event_kinds import EventKind, Part
from ..wording.refusals import Reason, Refused
from .base import Command, authorise_for


class RollDice(Command, tag="roll_dice", frozen=True, kw_only=True):
    """A roll outside the rules. Players give it for one of their characters."""

    who: Id | None = None
    name: OptionalName = ""
    count: Annotated[int, Meta(ge=1, le=MAX_LISTED)] = 1
    sides: Positive = 6
    modifier: Signed = 0
    pool: bool = False
    secret: bool = False

    def authorise(self, play: Play) -> None:
        if self.secret:
            raise Refused(Reason.GM_ONLY)
        authorise_for(play, self.who)

    def run(self, play: Play) -> None:
        roller = play.fighter(self.who) if self.who else Part.GM.word
        # Whoever asks the app for a roll does not want to be asked for real dice.
        faces = [play.dice.roll(Roll("free", BY_APP, self.sides)) for _ in range(self.count)]
        counted = (
            sum(face >= play.house.lowest_success for face in faces) if self.pool else sum(faces)
        )
        result = add_up(None, Term(counted), Term(self.modifier, Part.MODIFIER.word))
        play.log(
            event(
                EventKind.ROLLS_POOL if self.pool else EventKind.ROLLS,
                plain(self.name) if self.name else None,
                event(EventKind.POOL, dice=tuple(map(str, faces))),
                plain(result) if self.modifier else None,
                keeper=GM_ONLY if self.secret else None,
                who=roller,
                count=self.count,
                sides=self.sides,
                result=result.total,
            )
        )
