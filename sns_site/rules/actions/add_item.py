"""Items that come to the table or leave it."""

from msgspec.structs import replace

from ..gear import add_with_rolled_wear, check_load, leave_rounds
from ..model.dice import BY_GM
from ..model.events import event
from ..model.items import Item, fitted
from ..model.limits import MAX_NUMBER, Id, Positive
from ..model.trader import TRADER
from ..play import Play
from ..stacks import counted, put_in, take_out
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Edit, check_room_in_pack


class AddItem(Edit, tag="add_item", frozen=True, kw_only=True):
    item: Item
    roll_wear: bool = False

    @property
    def is_for_the_gm(self) -> bool:
        return self.roll_wear or self.item != _as_new(self.item)

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        check_room_in_pack(play, self.who)
        if self.item.equipped and play.state.fight:
            raise Refused(Reason.IN_FIGHT)

    def run(self, play: Play) -> None:
        holder = play.holder(self.who)
        is_fighter = self.who in play.state.fighters
        item = replace(fitted(self.item, play.house), equipped=self.item.equipped and is_fighter)
        play.log(
            event(EventKind.GAINS, keeper=play.keeper(self.who), who=holder, item=counted(item))
        )
        if self.roll_wear and item.shows_wear:
            add_with_rolled_wear(play, self.who, item, BY_GM)
        else:
            put_in(play, self.who, replace(item, id=play.new_id()))
        if is_fighter:
            check_load(play.house, play.state.fighters[self.who])


def _as_new(item: Item) -> Item:
    return replace(
        item, id="", two_hands=False, loaded=MAX_NUMBER, jammed=False, wear=0, wear_known=True
    )


class RemoveItem(Edit, tag="remove_item", frozen=True, kw_only=True):
    item: Id
    count: Positive | None = None

    @property
    def is_part_of_play(self) -> bool:
        return True

    def run(self, play: Play) -> None:
        """A weapon's rounds stay behind."""
        stack, holder = play.state.item(self.who, self.item), play.holder(self.who)
        item, keeper = take_out(play, self.who, stack, self.count), play.keeper(self.who)
        if left := stack.count - item.count:
            counts = {"count": item.count, "left": left}
            play.log(
                event(EventKind.USES_UP, keeper=keeper, cover=None, who=holder, item=item, **counts)
            )
        else:
            play.log(event(EventKind.LOSES, keeper=keeper, who=holder, item=counted(item)))
        if self.who != TRADER:
            leave_rounds(play, self.who, item)
