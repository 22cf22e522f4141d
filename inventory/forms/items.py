"""Describing an item, and changing or moving one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from sns_site.rules.actions.add_item import AddItem, RemoveItem
from sns_site.rules.actions.appraise import Appraise
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.changes import reading
from sns_site.rules.actions.edit_item import SetItem
from sns_site.rules.actions.hand_over import Drop, Give, MoveItem, Split, Take
from sns_site.rules.actions.salvage import Salvage
from sns_site.rules.conditions import listed_conditions
from sns_site.rules.model.conditions import condition_name
from sns_site.rules.model.items import Item, material_name
from sns_site.rules.model.limits import MAX_NUMBER, Id
from sns_site.rules.model.state import STASH
from sns_site.rules.protocols import Preset
from sns_site.rules.visibility.view import View
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import BaseForm, CommandForm, EditForm
from sns_site.tables.sheets.in_use import used_fields
from sns_site.tables.wording import word

from ..spreadsheet.cells import read_name
from ..spreadsheet.vocabulary import FIELDS

PIECE_FIELDS = (Field.COUNT, Field.LOADED, Field.WEAR, Field.JAMMED, Field.EQUIPPED)
COUNTERS = frozenset({Field.COUNT, Field.LOADED, Field.WEAR})
BLANK = Item(name="")
NOWHERE = "nowhere"


class MaterialField(forms.CharField):
    """Shows the parts that the rules name in the reader's language."""

    def prepare_value(self, value: Any) -> Any:
        return word(material_name(value)) if isinstance(value, str) else value

    def to_python(self, value: Any) -> str | None:
        return read_name(Field.MATERIAL, super().to_python(value) or "")


def described_by(preset: Preset, fields: Sequence[Field] = FIELDS) -> list[Field]:
    """A shield has a bonus even under rules whose weapons have none."""
    used = used_fields(preset, fields)
    return [field for field in fields if field in used or field is Field.BONUS]


def item_fields(view: View, item: Item, fields: Sequence[Field]) -> dict[str, forms.Field]:
    made = {field.value: setting_field(Item, field, counter=field in COUNTERS) for field in fields}
    if plain := made.get(Field.MATERIAL):
        made[Field.MATERIAL] = MaterialField(
            label=plain.label,
            validators=plain.validators,
            required=False,
            help_text=_("Empty: a part's own name, else scrap."),
        )
    if plain := made.get(Field.GRANTS):
        keys = [each.key for each in listed_conditions(view.preset, view.state)]
        names = {key: word(condition_name(key)) or "–" for key in ("", *keys, item.grants)}
        made[Field.GRANTS] = forms.ChoiceField(
            label=plain.label, choices=list(names.items()), required=False
        )
    if Field.BONUS in made and Field.BONUS not in view.preset.fields:
        made[Field.BONUS].label = _("Shield bonus")
        made[Field.BONUS].widget.attrs["data-shields-only"] = True
    if Field.BLAST in made:
        made[Field.BLAST].help_text = _("Empty: as the rules say.")
    return made


class KindOfItemForm(BaseForm):
    """An item's description. Fields that these rules do not use keep their values."""

    def __init__(self, data: QueryDict | None, view: View, item: Item = BLANK) -> None:
        fields = described_by(view.preset)
        super().__init__(data, initial={field.value: reading(item, field) for field in fields})
        if item is BLANK:
            self.initial[Field.MATERIAL] = ""
        self._before = item
        self.fields = item_fields(view, item, fields) | self.fields

    def item(self) -> Item:
        values = {k: v for k, v in self.cleaned_data.items() if k in Item.__struct_fields__}
        before = asdict(self._before) | ({"material": ""} if self._before is BLANK else {})
        return msgspec.convert(before | values | {"loaded": MAX_NUMBER}, Item)


class OwnItemForm(KindOfItemForm, CommandForm):
    count = setting_field(Item, Field.COUNT, initial=1)

    def __init__(self, data: QueryDict | None, view: View, holder: Id, *, ready: bool) -> None:
        super().__init__(data, view)
        self._holder = holder
        if ready:
            self.fields["equipped"] = setting_field(Item, Field.EQUIPPED)

    def command(self) -> Command:
        item = self.item()
        item = replace(item, equipped=item.equipped and item.can_be_equipped)
        return AddItem(who=self._holder, item=item)


class EditItemForm(EditForm):
    def __init__(
        self, data: QueryDict | None, view: View, holder: Id, item: Item, fields: Sequence[Field]
    ) -> None:
        super().__init__(data, {field.value: reading(item, field) for field in fields})
        self._holder, self._item = holder, item
        self.add_fields(item_fields(view, item, fields))

    def maxima(self) -> dict[str, int]:
        limits = {key: self.cleaned_data.get(key) for key in ("max_wear", "magazine", "protection")}
        item = replace(self._item, **{key: n for key, n in limits.items() if n is not None})
        return {"wear": item.wear_limit, "loaded": item.magazine}

    def command(self) -> Command:
        changes = {Field(name): value for name, value in self.edits.items()}
        return SetItem(who=self._holder, item=self._item.id, changes=changes, was=self.old_values)


class MoveForm(CommandForm):
    """Some of a stack goes to the stash, to a fighter, onto a stack of its own, or for good."""

    to = field_for(Give, "to", required=True)
    count = field_for(Split, "count", label=_("How many"))

    def __init__(self, data: QueryDict | None, viewer: Viewer, holder: Id, item_id: Id) -> None:
        super().__init__(data)
        self._move = partial(move_command, viewer, holder, item_id)

    def command(self) -> Command:
        return self._move(self.cleaned_data["to"], self.cleaned_data["count"])


def move_command(viewer: Viewer, holder: Id, item: Id, to: Id, count: int) -> Command:
    if to == NOWHERE:
        return RemoveItem(who=holder, item=item, count=count)
    if to == holder:
        return Split(who=holder, item=item, count=count)
    if viewer.gm:
        return MoveItem(owner=holder, item=item, to=to, count=count)
    if holder not in viewer.fighters:
        return Take(who=to, owner=holder, item=item, count=count)
    if to == STASH:
        return Drop(who=holder, item=item, count=count)
    return Give(who=holder, item=item, to=to, count=count)


class ModifierForm(CommandForm):
    """An appraisal or a salvage with a modifier on its die."""

    modifier = field_for(Appraise, "modifier", label=_("Modifier"), initial=0)

    def __init__(self, data: QueryDict | None, command: Appraise | Salvage) -> None:
        super().__init__(data)
        self._command = command

    def command(self) -> Command:
        return replace(self._command, **self.cleaned_data)
