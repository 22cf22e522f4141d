"""Paying, and the trader's page with its dialogs."""

from functools import partial

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from sns_site.rules.actions.add_item import RemoveItem
from sns_site.rules.actions.appraise import RevealWear
from sns_site.rules.actions.pay import ShareMoney
from sns_site.rules.actions.trade import Buy, DismissTrader, Sell, SetTrader
from sns_site.rules.model.house_rules import HOUSE_WORDS
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import STASH
from sns_site.rules.model.trader import TRADER
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.offers import edit_obstacle, offer
from sns_site.tables.live.tokens import token_of
from sns_site.tables.middleware import is_htmx
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    live_page,
    notice,
    posted,
    run,
)
from sns_site.tables.wording import reason, word

from ..labels import in_currency, item_name
from ..sheet import People
from ..workbench import worker_label, workers
from .forms import (
    LotForm,
    PayForm,
    PriceForm,
    StashMoneyForm,
    TakeMoneyForm,
    TraderForm,
)
from .stall import Stall


@get_or_post
@seated
def purse(caller: Caller, who: Id) -> HttpResponse:
    view, payer = caller.view, caller.played(who)
    form = PayForm(posted(caller.request), who)
    if form.is_bound:
        return run(caller, form)
    payees = [f for f in view.state.fighters.values() if f.id in view.open_sheets - {who}]
    context = {
        "title": f"{payer.name}: {in_currency(view.state, payer.money)}",
        "form": form,
        "payees": sorted(payees, key=lambda payee: not payee.is_companion),
        "obstacle": _("Not during a fight.") if view.state.fight else "",
        "correct": "" if edit_obstacle(view) else url("correct", caller.table, who, Field.MONEY),
    }
    return dialog(caller, "inventory/trade/pay.html", context)


@get_or_post
@seated
def stash_purse(caller: Caller, who: Id) -> HttpResponse:
    view, taker = caller.view, caller.played(who)
    form = TakeMoneyForm(posted(caller.request), who)
    buttons = [offer(view, ShareMoney(who=who), _("Share out evenly"))]
    if view.viewer.gm:
        buttons.append(Button(label=_("Change the sum"), dialog=url("stash-money", caller.table)))
    title = _("Stash's purse") + ": " + in_currency(view.state, view.state.stash_money)
    action = worker_label(view, _("Take"), taker, STASH)
    return command_dialog(caller, form, title, action=action, buttons=buttons)


@get_or_post
@gm_only
def stash_money(caller: Caller) -> HttpResponse:
    form = StashMoneyForm(posted(caller.request), caller.view.state)
    return command_dialog(caller, form, _("Stash's purse"))


@require_GET
@seated
def trader(caller: Caller, who: Id = "") -> HttpResponse:
    """The page asks for its lists again whenever the table changes, and as one types."""
    view, query = caller.view, caller.request.GET
    state, able = view.state, workers(view, "")
    customer = next((fighter for fighter in able if fighter.id == who), able[0] if able else None)
    listed = tuple((each.id, each.name, token_of(caller.table, each)) for each in able)
    present = None if state.fight else state.trader
    context: dict[str, object] = {
        "trader": present,
        "gm": view.viewer.gm,
        "in_fight": bool(state.fight),
        "q": query.get("q", ""),
        "customer": customer,
        "customers": People(caller.table, "trader", customer.id if customer else "", listed),
        "money": partial(in_currency, state),
        "stash_money": state.stash_money,
        "controls": _controls(caller) if view.viewer.gm and not state.fight else [],
        "here": caller.request.path,
    }
    if present:
        stall = Stall(caller.table, view, customer, query.get("q", ""))
        # A new search starts at its first page.
        pages = query if query.get("listed") in (None, context["q"]) else QueryDict()
        context |= {"wares": stall.wares(pages.get("page")), "goods": stall.goods(pages.get("own"))}
    if is_htmx(caller.request):
        return dialog(caller, "inventory/trade/stall.html", context)
    return live_page(caller, "inventory/trade/trader.html", context)


def _controls(caller: Caller) -> list[Button]:
    present = caller.view.state.trader
    is_open = bool(present and present.open)
    stock = Button(label=_("+ Wares"), dialog=url("add-item", caller.table, TRADER))
    switch = Button(
        label=_("Close the stall") if is_open else _("Open to players"),
        command=encoded(SetTrader(open=not is_open)),
        style="primary" if present and not is_open else "",
    )
    return [
        stock,
        switch,
        Button(label=_("Name and rates"), dialog=url("edit-trader", caller.table)),
    ]


@get_or_post
@gm_only
def edit_trader(caller: Caller) -> HttpResponse:
    state = caller.view.state
    name = state.trader.name if state.trader else ""
    form = TraderForm(posted(caller.request), initial={"name": name})
    buttons = [
        Button(
            label=word(HOUSE_WORDS[rate]),
            hint=str(getattr(state.house, rate)),
            dialog=url("house-rule", caller.table, rate),
        )
        for rate in ("ask_percent", "pay_percent")
    ]
    if state.trader:
        dismiss = encoded(DismissTrader())
        buttons.append(Button(label=_("Dismiss, with all wares"), command=dismiss, style="danger"))
    return command_dialog(caller, form, _("Trader"), buttons=buttons)


@get_or_post
@gm_only
def ware(caller: Caller, item_id: Id) -> HttpResponse:
    try:
        item = caller.view.state.item(TRADER, item_id)
    except Refused as refusal:
        return notice(reason(refusal))
    remove = RemoveItem(who=TRADER, item=item_id)
    buttons = [Button(label=_("Take off the shelf"), command=encoded(remove))]
    if not item.wear_known:
        buttons.append(Button(label=_("Reveal"), command=encoded(RevealWear(TRADER, item_id))))
    form = PriceForm(posted(caller.request), item)
    return command_dialog(caller, form, item_name(item), buttons=buttons)


@get_or_post
@seated
def buy(caller: Caller, who: Id, item_id: Id) -> HttpResponse:
    return _lot(caller, TRADER, Buy(who=caller.played(who).id, item=item_id), _("Buy"))


@get_or_post
@seated
def sell(caller: Caller, who: Id, holder: Id, item_id: Id) -> HttpResponse:
    deal = Sell(who=caller.played(who).id, owner=holder, item=item_id)
    return _lot(caller, holder, deal, _("Sell"))


def _lot(caller: Caller, holder: Id, deal: Buy | Sell, action: str) -> HttpResponse:
    state = caller.view.state
    try:
        item = state.item(holder, deal.item)
    except Refused as refusal:
        return notice(reason(refusal))
    form = LotForm(posted(caller.request), state, deal, item)
    return command_dialog(caller, form, item_name(item), action=action)
