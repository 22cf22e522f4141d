"""The GM's trader, and buying and selling there (S2, S3)."""

from msgspec.structs import replace

from ..gear import add_with_rolled_wear, leave_rounds
from ..model.dice import BY_APP
from ..model.events import GM_ONLY, event
from ..model.items import Item, fitted
from ..model.limits import Id, Money, OptionalName, Positive
from ..model.state import STASH
from ..model.trader import TRADER, Trader, Wares
from ..money import asking_price, change_money, offered_price
from ..play import Play
from ..stacks import counted, put_in, take_out
from ..wording.event_kinds import EventKind, Field
from ..wording.refusals import Reason, Refused
from ..wording.trade import Deal, NoDeal
from .base import Action, Command, check_room_in_pack


class SetTrader(Command, tag="set_trader", frozen=True, kw_only=True):
    """Bring a trader, or change what is given. A closed one keeps its wares."""

    name: OptionalName | None = None
    open: bool | None = None

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        before = play.state.trader or Trader()
        after = replace(
            before,
            name=before.name if self.name is None else self.name,
            open=before.open if self.open is None else self.open,
        )
        if after == play.state.trader:
            raise Refused(Reason.NO_CHANGE)
        if before.open and not after.open:
            play.log(event(Deal.CLOSES, who=before.title))
        elif after.open and not before.open:
            play.log(event(Deal.OPENS, who=after.title))
        elif after.open:
            change = event(EventKind.CHANGE, field=Field.NAME, old=before.title, new=after.title)
            play.log(event(EventKind.SHEET_CHANGED, change, who=after.title))
        else:
            play.log(event(Deal.PREPARED, keeper=GM_ONLY, who=after.title))
        play.change(trader=after)


class DismissTrader(Command, tag="dismiss_trader", frozen=True):
    """Its wares go with it."""

    def run(self, play: Play) -> None:
        trader = play.state.present_trader
        play.log(event(EventKind.LEAVES, keeper=play.keeper(TRADER), who=trader.title))
        play.change(trader=None)


class Stock(Command, tag="stock", frozen=True):
    """Add to the trader's wares. If there is no trader, it brings a closed one."""

    items: Wares

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        if not self.items:
            raise Refused(Reason.NO_CHANGE)
        trader = play.state.trader or Trader()
        play.change(trader=trader)
        for item in self.items:
            ware = replace(fitted(item, play.house), equipped=False)
            if play.preset.wears and ware.shows_wear:
                add_with_rolled_wear(play, TRADER, ware, BY_APP)
            else:
                put_in(play, TRADER, replace(ware, id=play.new_id()))
        keeper, first = play.keeper(TRADER), counted(self.items[0])
        if len(self.items) == 1:
            play.log(event(Deal.STOCKS, keeper=keeper, who=trader.title, item=first))
        else:
            play.log(
                event(Deal.STOCKS_MANY, keeper=keeper, who=trader.title, count=len(self.items))
            )


class SetPrice(Command, tag="set_price", frozen=True):
    """For one of the trader's wares, and all others of its name."""

    item: Id
    price: Money

    def run(self, play: Play) -> None:
        trader, ware = play.state.present_trader, play.state.item(TRADER, self.item)
        wares = tuple(
            replace(each, price=self.price) if each.name == ware.name else each
            for each in trader.wares
        )
        if wares == trader.wares:
            raise Refused(Reason.NO_CHANGE)
        play.set_items(TRADER, wares)
        change = event(EventKind.CHANGE, field=Field.PRICE, old=ware.price, new=self.price)
        keeper = play.keeper(TRADER)
        play.log(event(Deal.REPRICES, change, keeper=keeper, who=trader.title, item=ware))


class _Deal(Action, frozen=True, kw_only=True):
    """`price` is what the button showed for the lot. Nobody deals at another."""

    item: Id
    count: Positive = 1
    price: int | None = None

    def _check_price(self, item: Item, amount: int) -> None:
        if self.price not in (None, amount):
            raise Refused(NoDeal.PRICE_CHANGED, item=item.title, amount=amount)


class Buy(_Deal, tag="buy", frozen=True, kw_only=True):
    def authorise(self, play: Play) -> None:
        super().authorise(play)
        check_room_in_pack(play, self.who)

    def run(self, play: Play) -> None:
        play.state.check_trading()
        stack = next((ware for ware in play.state.items_of(TRADER) if ware.id == self.item), None)
        if stack is None:
            raise Refused(NoDeal.SOLD_OUT)
        buyer, item = play.fighter(self.who), take_out(play, TRADER, stack, self.count)
        amount = asking_price(play.house, item, item.count)
        self._check_price(item, amount)
        _settle(play, buyer.id, -amount)
        put_in(play, buyer.id, item)
        play.log(
            event(Deal.BUYS, keeper=buyer.keeper, who=buyer, item=counted(item), amount=amount)
        )


class Sell(_Deal, tag="sell", frozen=True, kw_only=True):
    """What lies in the stash is sold for the stash's purse. A weapon's rounds stay behind."""

    owner: Id | None = None

    def run(self, play: Play) -> None:
        play.state.check_trading()
        seller, holder = play.fighter(self.who), self.owner or self.who
        if holder not in (seller.id, STASH):
            raise Refused(Reason.NOT_YOURS)
        stack = play.state.item(holder, self.item)
        if not stack.wear_known:
            raise Refused(Reason.WEAR_UNKNOWN, item=stack.name)
        item = play.state.present_trader.priced(take_out(play, holder, stack, self.count))
        amount = offered_price(play.house, item, item.count)
        self._check_price(item, amount)
        if not amount:
            raise Refused(NoDeal.WORTHLESS, item=item.title)
        _settle(play, holder, amount)
        kind, keeper = Deal.SELLS_SHARED if holder == STASH else Deal.SELLS, play.keeper(holder)
        play.log(event(kind, keeper=keeper, who=seller, item=counted(item), amount=amount))
        put_in(play, TRADER, leave_rounds(play, holder, item))


def _settle(play: Play, holder: Id, amount: int) -> None:
    change_money(play, holder, amount)
    trader = play.state.present_trader
    play.change(trader=replace(trader, balance=trader.balance - amount))
