"""Several new items at once, such as a gun with its rounds."""

from msgspec.structs import replace

from ..model.fighters import Fighter
from ..model.house_rules import HouseRules
from ..model.items import Item, Kind
from ..model.limits import Few, Id
from ..play import Play
from ..wording.refusals import Reason, Refused
from .add_item import AddItem
from .base import Command


class HandOut(Command, tag="hand_out", frozen=True, kw_only=True):
    """With `ready`, a free hand takes a weapon or shield, and who wears no armour puts it on."""

    who: Id
    items: Few[Item]
    ready: bool = True
    roll_wear: bool = False

    def authorise(self, play: Play) -> None:
        if not self.items:
            raise Refused(Reason.NO_CHANGE)
        for item in self.items:
            AddItem(who=self.who, item=item, roll_wear=self.roll_wear).authorise(play)

    def run(self, play: Play) -> None:
        if not self.items:
            raise Refused(Reason.NO_CHANGE)
        # Readying would show a rolled wear, and in a fight it costs a player time.
        secret = self.roll_wear and play.preset.wears
        ready = self.ready and not secret and (play.actor.gm or not play.state.fight)
        for item in self.items:
            fighter = play.state.fighters.get(self.who)
            equipped = bool(ready and fighter and _has_room(play.house, fighter, item))
            add = AddItem(who=self.who, item=replace(item, equipped=equipped), roll_wear=secret)
            add.run(play)


def _has_room(house: HouseRules, fighter: Fighter, item: Item) -> bool:
    if item.kind is Kind.ARMOUR:
        return fighter.armour is None
    # A grenade is thrown from the pack, and in hand it would count as a second weapon.
    wielded = item.takes_a_hand and item.kind is not Kind.GRENADE
    return wielded and sum(held.hands for held in (*fighter.held, item)) <= fighter.hands(house)
