"""What several actions need to know or do about gear (G2, G3, W8)."""

from msgspec.structs import replace

from .model.dice import BY_APP, Purpose, Roll
from .model.events import event
from .model.fighters import Fighter, Side
from .model.house_rules import HouseRules
from .model.items import Item, Kind, fitted
from .model.limits import MAX_ITEMS, MAX_NUMBER, Id
from .model.state import STASH, State
from .model.trader import TRADER
from .play import Play
from .stacks import change_item, counted, put_in, single_out, take_out
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


def check_usable(item: Item) -> None:
    if item.destroyed:
        raise Refused(Reason.DESTROYED, item=item.name)


def check_load(house: HouseRules, fighter: Fighter) -> None:
    equipped = [item for item in fighter.items if item.equipped]
    for item in equipped:
        if not item.can_be_equipped:
            raise Refused(Reason.NOT_EQUIPPABLE, item=item.name)
    weapons, hands = fighter.held, fighter.hands(house)
    if sum(weapon.hands for weapon in weapons) > hands or len(equipped) - len(weapons) > 1:
        raise Refused(Reason.TOO_MUCH_EQUIPPED, who=fighter.name, hands=hands)


def ammunition(state: State, fighter: Fighter, weapon: Item) -> list[tuple[Id, Item]]:
    """The stacks that would fill a weapon, with their holders: outside a fight the stash too."""
    holders = (fighter.id,) if state.fight else (fighter.id, STASH)
    return [
        (holder, item)
        for holder in holders
        for item in state.items_of(holder)
        if item.is_ammunition_for(weapon)
    ]


def empty_magazine(play: Play, fighter: Fighter, holder: Id, weapon: Item) -> None:
    """The rounds of one of the holder's weapons go into this fighter's pack (G3)."""
    if not weapon.can_be_unloaded:
        raise Refused(Reason.NOTHING_TO_UNLOAD, item=weapon.name)
    change_item(play, holder, single_out(play, holder, weapon), loaded=0)
    rounds = put_rounds_in(play, fighter.id, weapon, weapon.loaded)
    keeper = play.keeper(holder) if fighter.keeper is None else fighter.keeper
    play.log(
        event(EventKind.UNLOADED, keeper=keeper, who=fighter, item=weapon, rounds=counted(rounds))
    )


def put_rounds_in(play: Play, holder: Id, weapon: Item, count: int) -> Item:
    """Add so many of a weapon's rounds to the holder's stack of them, or start one."""
    like = next((i for i in play.state.items_of(holder) if i.is_ammunition_for(weapon)), None)
    like = like or fitted(Item(name=weapon.ammo or "", kind=Kind.AMMO), play.house)
    rounds = replace(like, id=play.new_id(), count=min(count, MAX_NUMBER))
    put_in(play, holder, rounds)
    return rounds


def leave_rounds(play: Play, holder: Id, gone: Item) -> Item:
    """A weapon that is gone leaves its rounds with its holder. Returns it as it then is."""
    if not gone.can_be_unloaded:
        return gone
    rounds = counted(put_rounds_in(play, holder, gone, gone.loaded * gone.count))
    play.log(
        event(EventKind.GAINS, keeper=play.keeper(holder), who=play.holder(holder), item=rounds)
    )
    return replace(gone, loaded=0)


def move(
    play: Play, source: Id, to: Id, item: Item, count: int | None = None, wear: int | None = None
) -> Item:
    """Move some of a stack. `wear` is its `found_wear`, if that was rolled earlier."""
    item = take_out(play, source, item, count)
    wear = found_wear(play, source, to, item) if wear is None else wear
    if _is_found(play, source, to, item) or (_wears(play, item) and play.keeper(source)):
        item = replace(item, wear=max(item.wear, wear), wear_known=False)
    put_in(play, to, item)
    return item


def found_wear(play: Play, source: Id, to: Id, item: Item) -> int:
    """What leaves an enemy counts as found, and the app rolls its wear in secret (W8)."""
    return rolled_wear(play, item, BY_APP) if _is_found(play, source, to, item) else 0


def _is_found(play: Play, source: Id, to: Id, item: Item) -> bool:
    return _wears(play, item) and _is_enemy(play, source) and not _is_enemy(play, to)


def _wears(play: Play, item: Item) -> bool:
    return play.preset.wears and item.shows_wear and not item.destroyed


def rolled_wear(play: Play, item: Item, roller: Id) -> int:
    """Any wear short of the maximum (W8)."""
    purpose = Purpose.WEAR
    return (
        play.dice.roll(Roll(purpose.value, roller, item.wear_limit, None, purpose.word, item.name))
        - 1
    )


def add_with_rolled_wear(play: Play, holder: Id, item: Item, roller: Id) -> None:
    """Each piece has its own wear, which only equipping it shows at once (W8)."""
    if item.count > MAX_ITEMS:
        raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    pieces = []
    for index in range(item.count):
        wear = rolled_wear(play, item, roller)
        worn = item.equipped and index == 0
        pieces.append(
            replace(item, id=play.new_id(), count=1, wear=wear, equipped=worn, wear_known=worn)
        )
    play.set_items(holder, (*play.state.items_of(holder), *pieces))


def _is_enemy(play: Play, holder: Id) -> bool:
    return holder not in (STASH, TRADER) and play.state.fighter(holder).side is Side.ENEMIES
