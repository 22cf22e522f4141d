from functools import partial

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.pay import Pay, SetStashMoney, TakeMoney
from sns_site.rules.actions.trade import Buy, Sell, SetPrice, SetTrader
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_NUMBER, Id
from sns_site.rules.model.state import State
from sns_site.rules.model.trader import Trader
from sns_site.rules.money import asking_price, offered_price
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import CommandForm, EditForm

from ..labels import in_currency


class PayForm(CommandForm):
    """The button that is tapped names who gets the money."""

    amount = field_for(Pay, "amount", label=_("Amount"))
    to = field_for(Pay, "to", required=True, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, payer: Id) -> None:
        super().__init__(data)
        self._payer = payer

    def command(self) -> Command:
        return Pay(who=self._payer, **self.cleaned_data)


class TakeMoneyForm(CommandForm):
    amount = field_for(TakeMoney, "amount", label=_("Amount"))

    def __init__(self, data: QueryDict | None, taker: Id) -> None:
        super().__init__(data)
        self._taker = taker

    def command(self) -> Command:
        return TakeMoney(who=self._taker, **self.cleaned_data)


class StashMoneyForm(EditForm):
    def __init__(self, data: QueryDict | None, state: State) -> None:
        super().__init__(data, {Field.MONEY.value: state.stash_money})
        self._before = state.stash_money
        self.add_fields({"money": setting_field(SetStashMoney, Field.MONEY, counter=True)})

    def command(self) -> Command:
        was = self.old_values.get("money")
        if not isinstance(was, int):
            return SetStashMoney(self._before)
        return SetStashMoney(self.cleaned_data["money"], was)


class TraderForm(CommandForm):
    name = setting_field(Trader, Field.NAME)

    def command(self) -> Command:
        return SetTrader(name=self.cleaned_data["name"])


class PriceForm(CommandForm):
    price = setting_field(Item, Field.PRICE, help_text=_("Of a new piece, for all of this name."))

    def __init__(self, data: QueryDict | None, ware: Item) -> None:
        super().__init__(data, initial={"price": ware.price})
        self._ware = ware

    def command(self) -> Command:
        return SetPrice(self._ware.id, self.cleaned_data["price"])


class LotForm(CommandForm):
    """Buying or selling any number of a stack, at the price that the form showed."""

    count = field_for(Buy, "count", label=_("How many"))
    # What the largest possible lot came to, which changes whenever the price does.
    terms = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, state: State, deal: Buy | Sell, item: Item) -> None:
        if isinstance(deal, Sell) and state.trader:
            item = state.trader.priced(item)
        pricing = asking_price if isinstance(deal, Buy) else offered_price
        self._price = partial(pricing, state.house, item)
        self._deal, self._terms = deal, str(self._price(MAX_NUMBER))
        super().__init__(data, initial={"terms": self._terms})
        self.fields["count"].help_text = _("1 for {one}, all {count} for {all}").format(
            one=in_currency(state, self._price(1)),
            count=item.count,
            all=in_currency(state, self._price(item.count)),
        )

    def clean(self) -> None:
        if self.cleaned_data.get("terms") != self._terms:
            self.data = {"count": self.data.get("count", ""), "terms": self._terms}
            raise forms.ValidationError(_("The price has changed. Check it, and try again."))

    def command(self) -> Command:
        count = self.cleaned_data["count"]
        return replace(self._deal, count=count, price=self._price(count))
