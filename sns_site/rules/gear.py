"""What gear actions do once they are paid for (G2, G3)."""

from msgspec.structs import replace

from .model.dice import BY_APP, Purpose, Roll
from .model.events import event
from .model.fighters import Fighter, Side, Work
from .model.items import Item, Kind, Mode, Speed
from .model.limits import Id
from .model.state import STASH, State
from .play import Play
from .stacks import change_item, counted, put_in, single_out, take_out
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused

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


def ammunition(state: State, fighter: Fighter, weapon: Item) -> list[tuple[Id, Item]]:
    """The stacks that would fill a weapon, with their holders: outside a fight the stash too."""
    holders = (fighter.id,) if state.fight else (fighter.id, STASH)
    return [
        (holder, item)
        for holder in holders
        for item in state.items_of(holder)
        if item.is_ammunition_for(weapon)
    ]


def reload(play: Play, fighter: Fighter, work: Work) -> None:
    weapon = play.state.item(fighter.id, work.item)
    check_usable(weapon)
    if not weapon.equipped:
        raise Refused(Reason.NOT_IN_HAND, item=weapon.name)
    if weapon.magazine and not weapon.needs_reloading:
        raise Refused(Reason.FULLY_LOADED, item=weapon.name)
    missing = weapon.magazine - weapon.loaded
    if weapon.ammo:
        stacks = ammunition(play.state, fighter, weapon)
        if not stacks and not weapon.jammed:
            raise Refused(Reason.NO_AMMO, ammo=weapon.ammo)
        for holder, stack in stacks:
            if missing:
                missing -= take_out(play, holder, stack, min(missing, stack.count)).count
    else:
        missing = 0
    weapon = single_out(play, fighter.id, weapon)
    weapon = change_item(play, fighter.id, weapon, loaded=weapon.magazine - missing, jammed=False)
    rounds = event(
        EventKind.ROUNDS_LOADED,
        keeper=fighter.keeper,
        loaded=weapon.loaded,
        magazine=weapon.magazine,
    )
    play.log(
        event(EventKind.RELOADED, rounds if weapon.magazine else None, who=fighter, item=weapon)
    )


def unload(play: Play, fighter: Fighter, work: Work) -> None:
    empty_magazine(play, fighter, fighter.id, play.state.item(fighter.id, work.item))


def empty_magazine(play: Play, fighter: Fighter, holder: Id, weapon: Item) -> None:
    """G3: the rounds of one of the holder's weapons go into this fighter's pack."""
    if not (weapon.ammo and weapon.can_be_unloaded):
        raise Refused(Reason.NOTHING_TO_UNLOAD, item=weapon.name)
    change_item(play, holder, single_out(play, holder, weapon), loaded=0)
    like = next((item for item in fighter.items if item.is_ammunition_for(weapon)), None)
    like = like or Item(name=weapon.ammo, kind=Kind.AMMO)
    rounds = replace(like, id=play.new_id(), count=weapon.loaded)
    put_in(play, fighter.id, rounds)
    keeper = play.keeper(holder) if fighter.keeper is None else fighter.keeper
    play.log(
        event(EventKind.UNLOADED, keeper=keeper, who=fighter, item=weapon, rounds=counted(rounds))
    )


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
    play.log(event(EventKind.EQUIPS, keeper=fighter.keeper, who=fighter, item=item))


def unequip(play: Play, fighter: Fighter, work: Work) -> None:
    item = play.state.item(fighter.id, work.item)
    if not item.equipped:
        raise Refused(Reason.NO_CHANGE)
    change_item(play, fighter.id, item, equipped=False, two_hands=False)
    play.log(event(EventKind.UNEQUIPS, keeper=fighter.keeper, who=fighter, item=item))


def hand_over(play: Play, fighter: Fighter, work: Work) -> None:
    receiver = play.holder(work.to)
    if work.to == work.source:
        raise Refused(Reason.NO_CHANGE)
    if work.source not in (fighter.id, STASH):
        check_may_take(play, fighter, work.source)
    item = move(play, work.source, work.to, play.state.item(work.source, work.item), work.count)
    if work.source == STASH:
        play.log(event(EventKind.PICKS_UP, who=fighter, item=counted(item)))
    elif work.source != fighter.id:
        owner = play.holder(work.source)
        play.log(event(EventKind.TAKES_FROM, who=fighter, whom=owner, item=counted(item)))
    elif work.to == STASH:
        play.log(event(EventKind.DROPS, who=fighter, item=counted(item)))
    else:
        keeper = None if play.keeper(work.to) is None else fighter.keeper
        play.log(
            event(EventKind.GIVES, keeper=keeper, who=fighter, whom=receiver, item=counted(item))
        )


def check_may_take(play: Play, fighter: Fighter, owner_id: Id) -> None:
    """G7: companions may take from a party member who is down."""
    owner = play.fighter(owner_id)
    if not (owner.down and owner.is_companion and fighter.side is Side.PARTY):
        raise Refused(Reason.NOT_YOURS_TO_TAKE)


def move(
    play: Play, source: Id, to: Id, item: Item, count: int | None = None, *, found: bool = True
) -> Item:
    """Move some of a stack. What leaves an enemy counts as `found`, with wear rolled anew (W8)."""
    item = take_out(play, source, item, count)
    if play.resolution.wears and item.shows_wear and not item.destroyed:
        if found and _is_enemy(play, source) and not _is_enemy(play, to):
            wear = max(item.wear, rolled_wear(play, item, BY_APP))
            item = replace(item, wear=wear, wear_known=False)
        elif play.keeper(source) is not None:
            item = replace(item, wear_known=False)
    put_in(play, to, item)
    return item


def rolled_wear(play: Play, item: Item, roller: Id) -> int:
    """W8: any wear short of the maximum."""
    purpose = Purpose.WEAR
    return (
        play.dice.roll(Roll(purpose.value, roller, item.wear_limit, None, purpose.word, item.name))
        - 1
    )


def _is_enemy(play: Play, holder: Id) -> bool:
    return holder != STASH and play.state.fighters[holder].side is Side.ENEMIES
