"""What gear actions do once they are paid for (G2, G3)."""

from msgspec.structs import replace

from .events import event
from .fighters import Fighter, Work
from .items import Item, Kind, Mode, Speed
from .limits import Id
from .play import Play
from .refusals import Reason, Refused
from .sayings import Saying
from .stacks import change_item, counted, put_in, single_out, take_out
from .state import STASH

HANDS = 2


def check_usable(item: Item) -> None:
    if item.destroyed:
        raise Refused(Reason.DESTROYED, item=item.name)


def check_load(fighter: Fighter) -> None:
    equipped = [item for item in fighter.items if item.equipped]
    for item in equipped:
        if not item.can_be_equipped:
            raise Refused(Reason.NOT_EQUIPPABLE, item=item.name)
    weapons = fighter.weapons
    if sum(weapon.hands for weapon in weapons) > HANDS or len(equipped) - len(weapons) > 1:
        raise Refused(Reason.TOO_MUCH_EQUIPPED, who=fighter.name)


def ammunition(fighter: Fighter, weapon: Item) -> list[Item]:
    name = (weapon.ammo or "").casefold()
    return [i for i in fighter.items if i.kind is Kind.AMMO and i.name.casefold() == name]


def reload(play: Play, fighter: Fighter, work: Work) -> None:
    weapon = play.state.item(fighter.id, work.item)
    check_usable(weapon)
    if not weapon.equipped:
        raise Refused(Reason.NOT_IN_HAND, item=weapon.name)
    missing = weapon.magazine - weapon.loaded
    if weapon.ammo:
        stacks = ammunition(fighter, weapon)
        if not stacks and not weapon.jammed:
            raise Refused(Reason.NO_AMMO, ammo=weapon.ammo)
        for stack in stacks:
            if missing:
                missing -= take_out(play, fighter.id, stack, min(missing, stack.count)).count
    else:
        missing = 0
    weapon = single_out(play, fighter.id, weapon)
    weapon = change_item(play, fighter.id, weapon, loaded=weapon.magazine - missing, jammed=False)
    rounds = event(
        Saying.ROUNDS_LOADED, keeper=fighter.keeper, loaded=weapon.loaded, magazine=weapon.magazine
    )
    play.log(event(Saying.RELOADED, rounds if weapon.magazine else None, who=fighter, item=weapon))


def equip(play: Play, fighter: Fighter, work: Work) -> None:
    """Ready an item, and pack what it replaces: with `beside`, only what leaves it no room."""
    item = play.state.item(fighter.id, work.item)
    check_usable(item)
    if not item.can_be_equipped:
        raise Refused(Reason.NOT_EQUIPPABLE, item=item.name)
    two_hands = work.two_hands and item.speed is Speed.BASTARD
    if not item.wear_known:
        item = single_out(play, fighter.id, item)
    item = change_item(play, fighter.id, item, equipped=True, two_hands=two_hands, wear_known=True)
    rivals = [
        other
        for other in fighter.items
        if other.equipped and other.id != item.id and other.is_weapon == item.is_weapon
    ]
    if work.beside and item.is_weapon and rivals and rivals[0].hands + item.hands <= HANDS:
        del rivals[0]
    for other in rivals:
        change_item(play, fighter.id, other, equipped=False, two_hands=False)
    if play.state.fighters[fighter.id].items == fighter.items:
        raise Refused(Reason.NO_CHANGE)
    if item.is_weapon and fighter.habit and not work.beside:
        play.change_fighter(
            fighter.id, habit=replace(fighter.habit, weapon=item.id, mode=Mode.NORMAL)
        )
    play.log(event(Saying.EQUIPS, keeper=fighter.keeper, who=fighter, item=item))


def unequip(play: Play, fighter: Fighter, work: Work) -> None:
    item = play.state.item(fighter.id, work.item)
    if not item.equipped:
        raise Refused(Reason.NO_CHANGE)
    change_item(play, fighter.id, item, equipped=False, two_hands=False)
    play.log(event(Saying.UNEQUIPS, keeper=fighter.keeper, who=fighter, item=item))


def hand_over(play: Play, fighter: Fighter, work: Work) -> None:
    receiver = play.holder(work.to)
    if work.to == work.source:
        raise Refused(Reason.NO_CHANGE)
    item = move(play, work.source, work.to, play.state.item(work.source, work.item), work.count)
    if work.source == STASH:
        play.log(event(Saying.PICKS_UP, who=fighter, item=counted(item)))
    elif work.to == STASH:
        play.log(event(Saying.DROPS, who=fighter, item=counted(item)))
    else:
        keeper = None if play.keeper(work.to) is None else fighter.keeper
        play.log(event(Saying.GIVES, keeper=keeper, who=fighter, whom=receiver, item=counted(item)))


def move(play: Play, source: Id, to: Id, item: Item, count: int | None = None) -> Item:
    """Move some of a stack. What comes off a secret sheet has unknown wear (W8)."""
    item = take_out(play, source, item, count)
    secret = play.keeper(source) is not None
    if secret and play.resolution.wears and item.shows_wear and not item.destroyed:
        item = replace(item, wear_known=False)
    put_in(play, to, item)
    return item
