"""Breaking an item up for parts (W7)."""

from msgspec.structs import replace

from ..gear import empty_magazine
from ..model.dice import Purpose
from ..model.events import event
from ..model.items import Item, Kind, fitted, material_name
from ..model.limits import MAX_NUMBER, Id, Signed
from ..model.state import STASH
from ..play import Play
from ..stacks import put_in, take_out
from ..wording.event_kinds import EventKind
from ..workshop import Bench, parts_of
from .base import Action, authorise_for


class Salvage(Action, tag="salvage", frozen=True, kw_only=True):
    """The item may lie with another `owner`: the stash, or a character of the same player."""

    item: Id
    owner: Id | None = None
    modifier: Signed = 0

    @property
    def holder(self) -> Id:
        return self.owner or self.who

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.holder != STASH:
            authorise_for(play, play.fighter(self.holder).id)

    def run(self, play: Play) -> None:
        worker = play.fighter(self.who)
        bench = Bench.for_salvage(play.state, worker, play.state.item(self.holder, self.item))
        bench.check_able()
        face = play.roll_die(Purpose.YIELD, worker, bench.most_yield, on=bench.item)
        amount = min(max(1, face + self.modifier), MAX_NUMBER)
        if bench.item.can_be_unloaded:
            empty_magazine(play, worker, self.holder, bench.item)
        take_out(play, self.holder, play.state.item(self.holder, self.item), 1)
        material = bench.material
        like = next(iter(parts_of(play.state.items_of(worker.id), material)), None)
        like = like or Item(name=material, kind=Kind.PART, material=material)
        put_in(play, worker.id, replace(fitted(like, play.house), id=play.new_id(), count=amount))
        keeper = play.keeper(self.holder)
        play.log(
            event(
                EventKind.SALVAGES,
                bench.expected_yield(),
                event(EventKind.MODIFIER, amount=self.modifier) if self.modifier else None,
                keeper=worker.keeper if keeper is None else keeper,
                who=worker,
                item=bench.item,
                amount=amount,
                part=material_name(material),
            )
        )
