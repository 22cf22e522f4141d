"""Moving items about without making or losing any."""

from msgspec.structs import replace

from .model.events import Stack
from .model.items import Item, Kind, material_key, plain_name
from .model.limits import MAX_NUMBER, Id
from .play import Play
from .wording.refusals import Reason, Refused

_MAY_DIFFER = ("id", "count", "name", "material", "price")


def change_item(play: Play, holder: Id, item: Item, **changes: object) -> Item:
    changed = replace(item, **changes)
    items = play.state.items_of(holder)
    play.set_items(holder, tuple([changed if other.id == item.id else other for other in items]))
    return changed


def single_out(play: Play, holder: Id, item: Item) -> Item:
    """Part one item from its stack. It keeps the stack's id and place; the rest is packed."""
    if item.count == 1:
        return item
    rest = replace(item, id=play.new_id(), count=item.count - 1, equipped=False)
    play.set_items(holder, (*play.state.items_of(holder), rest))
    return change_item(play, holder, item, count=1)


def take_out(play: Play, holder: Id, item: Item, count: int | None = None) -> Item:
    """Remove some of a stack, or all of it, and return what was removed."""
    count = count or item.count
    if count > item.count:
        raise Refused(Reason.TOO_FEW_IN_STACK, item=item.name, count=item.count)
    if count < item.count:
        change_item(play, holder, item, count=item.count - count)
        item = replace(item, id=play.new_id(), count=count)
    else:
        play.set_items(holder, tuple(i for i in play.state.items_of(holder) if i.id != item.id))
    return replace(item, equipped=False, two_hands=False)


def put_in(play: Play, holder: Id, item: Item) -> None:
    """Add an item, on top of a stack of its like where there is one."""
    items = play.state.items_of(holder)
    for stack in items:
        if _stacks_with(stack, item):
            price = stack.price or item.price
            change_item(play, holder, stack, count=stack.count + item.count, price=price)
            return
    play.set_items(holder, (*items, item))


def _stacks_with(stack: Item, item: Item) -> bool:
    return (
        _called(stack) == _called(item)
        # Stacking by unknown wear would give it away, and each magazine has its own count.
        and item.wear_known
        and not (item.equipped or item.magazine)
        and stack.count + item.count <= MAX_NUMBER
        and material_key(stack.material) == material_key(item.material)
        # What has no price, such as unloaded rounds, takes that of its like.
        and (stack.price == item.price or not (stack.price and item.price))
        and item == replace(stack, **{field: getattr(item, field) for field in _MAY_DIFFER})
    )


def _called(item: Item) -> str:
    return material_key(item.name) if item.kind is Kind.PART else plain_name(item.name)


def counted(item: Item) -> Stack:
    return Stack(item.title, item.count)
