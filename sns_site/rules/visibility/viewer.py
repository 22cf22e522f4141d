from typing import Annotated

from msgspec import Meta

from ..model.fighters import Fighter
from ..model.limits import MAX_ITEMS, Id
from ..model.record import Record


class Viewer(Record, frozen=True):
    """Who looks at the table, or gives a command: the GM, or whoever plays these fighters."""

    gm: bool = False
    fighters: Annotated[frozenset[Id], Meta(max_length=MAX_ITEMS)] = frozenset()

    def knows(self, keeper: Id | None) -> bool:
        return self.gm or keeper is None or keeper in self.fighters

    def sees(self, fighter: Fighter) -> bool:
        return self.gm or not fighter.hidden

    def plays(self, fighter: Fighter) -> bool:
        return self.gm or (fighter.id in self.fighters and not fighter.hidden)


GM = Viewer(gm=True)
