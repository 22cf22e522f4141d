"""Taking an item in hand or putting it on, and putting it away (G2)."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..gear import check_load, check_usable
from ..model.events import event
from ..model.fighters import Fighter, Job, Work
from ..model.house_rules import HouseRules
from ..model.items import Item, Mode, Speed
from ..model.limits import Id
from ..play import Play
from ..stacks import change_item, single_out
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import TimedAction


class Equip(TimedAction, tag="equip", frozen=True, kw_only=True):
    """What it replaces is packed: with `beside`, only what leaves it no room."""

    job = Job.EQUIP

    item: Id
    beside: bool = False
    two_hands: bool = False

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.CHANGES_GEAR, who=fighter))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        item = play.state.item(fighter.id, self.item)
        check_usable(item)
        if not item.can_be_equipped:
            raise Refused(Reason.NOT_EQUIPPABLE, item=item.name)
        two_hands = self.two_hands and item.speed is Speed.BASTARD
        if not item.wear_known:
            item = single_out(play, fighter.id, item)
        item = change_item(
            play, fighter.id, item, equipped=True, two_hands=two_hands, wear_known=True
        )
        for other in self._replaced(play.house, fighter, item):
            change_item(play, fighter.id, other, equipped=False, two_hands=False)
        check_load(play.house, play.state.fighters[fighter.id])
        if play.state.fighters[fighter.id].items == fighter.items:
            raise Refused(Reason.NO_CHANGE)
        if item.is_weapon and fighter.habit and not self.beside:
            habit = replace(fighter.habit, weapon=item.id, mode=Mode.NORMAL)
            play.change_fighter(fighter.id, habit=habit)
        play.log(event(EventKind.EQUIPS, keeper=fighter.keeper, who=fighter, item=item))

    def _replaced(self, house: HouseRules, fighter: Fighter, item: Item) -> Iterator[Item]:
        """Its like, and whatever else no longer has a hand."""
        free = fighter.hands(house) - item.hands
        for other in fighter.items:
            if not other.equipped or other.id == item.id or other.takes_a_hand != item.takes_a_hand:
                continue
            alike = other.is_weapon == item.is_weapon and not (self.beside and item.is_weapon)
            if alike or other.hands > free:
                yield other
            else:
                free -= other.hands


class Unequip(TimedAction, tag="unequip", frozen=True, kw_only=True):
    job = Job.UNEQUIP

    item: Id

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.CHANGES_GEAR, who=fighter))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        item = play.state.item(fighter.id, self.item)
        if not item.equipped:
            raise Refused(Reason.NO_CHANGE)
        change_item(play, fighter.id, item, equipped=False, two_hands=False)
        play.log(event(EventKind.UNEQUIPS, keeper=fighter.keeper, who=fighter, item=item))
