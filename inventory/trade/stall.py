"""The trader's wares and what a customer could sell, as pages of rows."""

from collections.abc import Iterable, Iterator

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.actions.appraise import Appraise, untried
from sns_site.rules.actions.trade import Buy, Sell
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import STASH
from sns_site.rules.model.trader import TRADER
from sns_site.rules.money import asking_price, offered_price
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Part
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.wording import word

from ..labels import describe, in_currency, item_name
from ..rows import item_tags, shown_wear, tidy
from ..searching import matches
from ..workbench import appraise_all_button

PAGE_SIZE = 30
# A second button buys so many of a large stack.
BUNDLE = 10


class Ware(Struct, frozen=True, kw_only=True):
    id: Id
    name: str
    count: int
    description: str
    tags: tuple[tuple[str, str], ...]
    wear: tuple[int, int] | None
    dialog: str
    buttons: tuple[Button, ...]


class Shelf(Struct, frozen=True):
    page: Page[tuple[Id, Item]]
    rows: list[Ware]
    appraise: list[Button]


class Stall:
    """The trader as one customer meets it. Without a customer, one can only look."""

    def __init__(self, table: str, view: View, customer: Fighter | None, query: str) -> None:
        self._table, self._view, self._customer = table, view, customer
        self._state, self._query = view.state, query
        self._trading = bool(customer and view.state.present_trader.open)

    def wares(self, page: str | None) -> Shelf:
        shown = self._page([TRADER], page)
        rows = [self._for_sale(item) for _holder, item in shown]
        return Shelf(shown, rows, list(self._appraise_all([TRADER])))

    def goods(self, page: str | None) -> Shelf | None:
        """What the customer and the stash have that is worth something."""
        if not (self._customer and self._trading):
            return None
        holders = [self._customer.id, STASH]
        shown = self._page(holders, page)
        rows = [self._to_sell(self._customer, holder, item) for holder, item in shown]
        return Shelf(shown, rows, list(self._appraise_all(holders)))

    def _page(self, holders: list[Id], page: str | None) -> Page[tuple[Id, Item]]:
        found = [(holder, item) for holder in holders for item in tidy(self._on_offer(holder))]
        return Paginator(found, PAGE_SIZE).get_page(page)

    def _on_offer(self, holder: Id) -> Iterable[Item]:
        items = filter(self._matches, self._state.items_of(holder))
        if holder == TRADER:
            return items
        priced = map(self._state.present_trader.priced, items)
        return (item for item in priced if item.price and not item.destroyed)

    def _matches(self, item: Item) -> bool:
        return not self._query or matches(self._query, item_name(item), word(item.kind), item.note)

    def _for_sale(self, item: Item) -> Ware:
        customer, house = self._customer, self._state.house
        buttons: list[Button] = []
        dialog, tags = "", []
        if customer and self._trading:
            buttons += self._appraise(customer, TRADER, item)
            for count in (1, BUNDLE) if item.count >= BUNDLE else (1,):
                price = asking_price(house, item, count)
                buy = Buy(who=customer.id, item=item.id, count=count, price=price)
                label = _("Buy") if item.count == 1 else _("Buy {count}").format(count=count)
                buttons.append(self._deal(label, buy, possible=price <= customer.money))
            if item.count > 1:
                dialog = url("buy", self._table, customer.id, item.id)
        else:
            tags.append((in_currency(self._state, asking_price(house, item, 1)), "effect"))
        if self._view.viewer.gm:
            dialog = url("ware", self._table, item.id)
            tags += [] if item.price else [(_("no price"), "bad")]
        return self._row(item, tags, dialog, buttons)

    def _to_sell(self, seller: Fighter, holder: Id, item: Item) -> Ware:
        tags = [(word(Part.STASH), "effect")] if holder == STASH else []
        if not item.wear_known:
            return self._row(item, tags, "", list(self._appraise(seller, holder, item)))
        buttons = []
        for count in dict.fromkeys((1, item.count)):
            price = offered_price(self._state.house, item, count)
            sell = Sell(who=seller.id, owner=holder, item=item.id, count=count, price=price)
            label = _("Sell") if item.count == 1 else _("Sell {count}").format(count=count)
            buttons.append(self._deal(label, sell, possible=price > 0))
        dialog = url("sell", self._table, seller.id, holder, item.id) if item.count > 2 else ""
        return self._row(item, tags, dialog, buttons)

    def _deal(self, label: str, deal: Buy | Sell, *, possible: bool) -> Button:
        hint = in_currency(self._state, deal.price or 0)
        return Button(label=label, hint=hint, command=encoded(deal) if possible else "")

    def _appraise(self, customer: Fighter, holder: Id, item: Item) -> Iterator[Button]:
        if untried(customer, [item]):
            appraise = Appraise(who=customer.id, owner=holder, item=item.id)
            yield Button(label=_("Appraise"), command=encoded(appraise), style="quiet")

    def _appraise_all(self, holders: Iterable[Id]) -> Iterator[Button]:
        if self._customer and self._trading:
            buttons = (appraise_all_button(self._view, self._customer, each) for each in holders)
            yield from filter(None, buttons)

    def _row(
        self, item: Item, tags: list[tuple[str, str]], dialog: str, buttons: list[Button]
    ) -> Ware:
        view = self._view
        return Ware(
            id=item.id,
            name=item_name(item),
            count=item.count,
            description=describe(item, view.preset),
            tags=(*tags, *item_tags(view, None, item)),
            wear=shown_wear(view, item),
            dialog=dialog,
            buttons=tuple(buttons),
        )
