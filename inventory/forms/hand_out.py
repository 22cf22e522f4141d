from collections.abc import Iterator

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from sns_site.rules.actions.hand_out import HandOut
from sns_site.rules.actions.trade import Stock
from sns_site.rules.model.items import Item, Kind, plain_name
from sns_site.rules.model.limits import MAX_WARES, Id
from sns_site.rules.model.state import STASH
from sns_site.rules.model.trader import TRADER
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field, Part
from sns_site.tables.fields import setting_field
from sns_site.tables.forms import CommandForm
from sns_site.tables.sheets.stored_sheets import is_stored
from sns_site.tables.wording import word

from .. import catalogue
from ..ammunition import spare_rounds

ALL = "all"
USUAL_ROUNDS = 20


class HandOutForm(CommandForm):
    """`entry` is the button that was tapped: one entry, or for the trader all that match `q`."""

    entry = forms.RegexField(rf"\A([0-9]{{1,18}}|{ALL})\Z", widget=forms.HiddenInput)
    q = forms.CharField(required=False, widget=forms.HiddenInput)
    count = setting_field(Item, Field.COUNT, required=False)
    bare = forms.BooleanField(label=_("Guns come without spare rounds"), required=False)
    packed = forms.BooleanField(label=_("Into the pack, even if a hand is free"), required=False)
    roll_wear = forms.BooleanField(label=_("Found or bought: roll its wear"), required=False)

    def __init__(self, data: QueryDict | None, table_id: str, view: View, holder: Id) -> None:
        super().__init__(data)
        self._table, self._holder = table_id, holder
        self.receivers = [] if holder == TRADER else list(_receivers(view, holder))
        self.fields["to"] = forms.ChoiceField(
            choices=[(key, name) for key, name, _side in self.receivers], required=False
        )

        if holder == TRADER:
            del self.fields["packed"]
        if holder == TRADER or not (view.viewer.gm and view.preset.wears):
            del self.fields["roll_wear"]

    def switches(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, forms.BooleanField)]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["entry"] == ALL and self._holder == TRADER:
            entries = catalogue.search(self._table, data["q"])[: MAX_WARES + 1]
        else:
            pk = 0 if data["entry"] == ALL else int(data["entry"])
            entries = catalogue.search(self._table, "").filter(pk=pk)
        if not entries:
            raise forms.ValidationError(_("That item is no longer in the catalogue."))
        items = [self._counted(entry.item) for entry in entries]
        self._items = (*items, *(() if data["bare"] else self._ammunition(items)))

    def command(self) -> HandOut | Stock:
        if self._holder == TRADER:
            return Stock(self._items)
        data = self.cleaned_data
        return HandOut(
            who=data["to"] or self._holder,
            items=self._items,
            ready=not data["packed"],
            roll_wear=data.get("roll_wear", False),
        )

    def _counted(self, item: Item) -> Item:
        usual = USUAL_ROUNDS if item.kind is Kind.AMMO else 1
        return replace(item, count=self.cleaned_data["count"] or usual)

    def _ammunition(self, items: list[Item]) -> Iterator[Item]:
        """For each kind that is not among the items, as the catalogue describes it."""
        present = {plain_name(item.name) for item in items}
        spares = list(filter(None, map(spare_rounds, items)))
        keys = {rounds.name.casefold() for rounds in spares}
        found = catalogue.search(self._table, "").filter(key__in=keys, kind=Kind.AMMO)
        entries = {entry.key: entry for entry in found}
        for rounds in spares:
            if plain_name(rounds.name) not in present:
                present.add(plain_name(rounds.name))
                entry = entries.get(rounds.name.casefold())
                yield replace(entry.item, count=rounds.count) if entry else rounds


def _receivers(view: View, holder: Id) -> Iterator[tuple[Id, str, str]]:
    """Their ids, names and sides: the party, and whoever's page this is."""
    for fighter in view.played():
        if fighter.is_companion or fighter.id == holder:
            yield fighter.id, fighter.name, fighter.side
    if view.viewer.gm and not is_stored(holder):
        yield STASH, word(Part.STASH), ""
