"""Mending an item (W6)."""

from ..model.events import Term, event
from ..model.fighters import Fighter, Job, Work
from ..model.limits import Id
from ..play import Play
from ..protocols import Price
from ..stacks import change_item, single_out, take_out
from ..wording.event_kinds import EventKind, Part
from ..workshop import Bench, check_may_handle
from .base import TimedAction


class Repair(TimedAction, tag="repair", frozen=True, kw_only=True):
    """The item may lie with another `owner`: a companion or the stash."""

    job = Job.REPAIR

    item: Id
    owner: Id | None = None

    @property
    def holder(self) -> Id:
        return self.owner or self.who

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        check_may_handle(play, self.holder)

    def price(self, play: Play, fighter: Fighter) -> Price:
        extra = Term(play.house.repair_ip, Part.REPAIR.word)
        return Price(extra_ip=extra, actions=play.house.repair_actions)

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        item, keeper = play.state.item(self.holder, self.item), play.keeper(self.holder)
        play.log(event(EventKind.STARTS_REPAIR, keeper=keeper, who=fighter, item=item))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        bench = Bench.for_repair(play.state, fighter, play.state.item(self.holder, self.item))
        for holder, stack, count in bench.check_repair():
            take_out(play, holder, stack, count)
        item = single_out(play, self.holder, play.state.item(self.holder, self.item))
        change_item(play, self.holder, item, wear=bench.wear_after)
        effect, keeper = bench.repair_effect(fighter.keeper), play.keeper(self.holder)
        play.log(event(EventKind.REPAIRS, effect, keeper=keeper, who=fighter, item=item))
