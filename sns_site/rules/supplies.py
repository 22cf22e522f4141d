"""Items that come to the table, leave it, or are pooled after a fight."""

from msgspec.structs import replace

from .commands import AddItem, Loot, MoveItem, Remove, RemoveFallen, RemoveItem
from .gear import check_load, move, rolled_wear
from .model.dice import BY_GM
from .model.events import GM_ONLY, event, plain
from .model.items import Item
from .model.limits import MAX_ITEMS
from .model.state import STASH
from .play import Play
from .roster import fallen_enemies, remove
from .stacks import counted, put_in, take_out
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


def add_item(play: Play, command: AddItem) -> None:
    holder = play.holder(command.who)
    item = replace(command.item, equipped=command.item.equipped and command.who != STASH)
    play.log(
        event(EventKind.GAINS, keeper=play.keeper(command.who), who=holder, item=counted(item))
    )
    if command.roll_wear and item.shows_wear:
        _add_with_rolled_wear(play, command.who, item)
    else:
        put_in(play, command.who, replace(item, id=play.new_id()))
    if command.who != STASH:
        check_load(play.state.fighters[command.who])


def _add_with_rolled_wear(play: Play, holder: str, item: Item) -> None:
    """W8: each piece has its own wear, which only equipping it shows at once."""
    if item.count > MAX_ITEMS:
        raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    pieces = []
    for index in range(item.count):
        wear = rolled_wear(play, item, BY_GM)
        worn = item.equipped and index == 0
        pieces.append(
            replace(item, id=play.new_id(), count=1, wear=wear, equipped=worn, wear_known=worn)
        )
    play.set_items(holder, (*play.state.items_of(holder), *pieces))


def remove_item(play: Play, command: RemoveItem) -> None:
    item = take_out(play, command.who, play.state.item(command.who, command.item), command.count)
    holder = play.holder(command.who)
    play.log(
        event(EventKind.LOSES, keeper=play.keeper(command.who), who=holder, item=counted(item))
    )


def move_item(play: Play, command: MoveItem) -> None:
    source, receiver = play.holder(command.owner), play.holder(command.to)
    if command.owner == command.to:
        raise Refused(Reason.NO_CHANGE)
    stack = play.state.item(command.owner, command.item)
    item = counted(move(play, command.owner, command.to, stack, command.count))
    # Where players may not see one end of the move, they still see the other.
    lost = event(EventKind.LOSES, keeper=play.keeper(command.owner), who=source, item=item)
    gained = event(
        EventKind.GAINS, keeper=play.keeper(command.to), cover=lost, who=receiver, item=item
    )
    keeper = None if lost.keeper is gained.keeper is None else GM_ONLY
    play.log(
        event(EventKind.MOVED, keeper=keeper, cover=gained, who=source, whom=receiver, item=item)
    )


def loot(play: Play, command: Loot) -> None:
    found = [
        counted(move(play, enemy.id, STASH, item))
        for enemy in fallen_enemies(play.state)
        if not enemy.hidden
        for item in enemy.items
    ]
    if not found:
        raise Refused(Reason.NOTHING_TO_LOOT)
    play.log(event(EventKind.LOOTED, plain(tuple(found))))


def remove_fallen(play: Play, command: RemoveFallen) -> None:
    fallen = fallen_enemies(play.state)
    if not fallen:
        raise Refused(Reason.NO_CHANGE)
    if command.pool:
        loot(play, Loot())
    for enemy in fallen:
        remove(play, Remove(enemy.id))
