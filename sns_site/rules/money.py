"""Purses, and what a trader asks and pays (S1, S2)."""

from .model.house_rules import HouseRules
from .model.items import Item
from .model.limits import MAX_MONEY, Id
from .model.state import STASH
from .play import Play
from .wording.refusals import Refused
from .wording.trade import NoDeal


def asking_price(house: HouseRules, item: Item, count: int) -> int:
    """Whatever its wear, which the price would otherwise give away. Rounded up."""
    return -(-item.price * count * house.ask_percent // 100)


def offered_price(house: HouseRules, item: Item, count: int) -> int:
    """Rounded down once for the lot, so that cheap things fetch something together."""
    limit = item.wear_limit or 1
    return item.price * count * house.pay_percent * (limit - item.wear) // (100 * limit)


def change_money(play: Play, holder: Id, amount: int) -> None:
    """Add to a fighter's purse or the stash's, or take from it. None goes below 0 (S3)."""
    before = play.state.money_of(holder)
    if before + amount < 0:
        raise Refused(NoDeal.TOO_POOR, amount=-amount, money=before)
    if before + amount > MAX_MONEY:
        raise Refused(NoDeal.PURSE_FULL, limit=MAX_MONEY)
    if holder == STASH:
        play.change(stash_money=before + amount)
    else:
        play.change_fighter(holder, money=before + amount)


def move_money(play: Play, source: Id, to: Id, amount: int) -> None:
    change_money(play, source, -amount)
    change_money(play, to, amount)
