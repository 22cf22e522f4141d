"""Changing the options, one house rule or one list."""

from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import astuple, replace

from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.table_rules import ENTRY_NAMES, SetRules
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.model.state import Errand, ListedAction, ListedTask, Options, State
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm
from sns_site.tables.wording import reason, word

from .settings import OPTIONS, TableSetting, options_of

SPARE_ROWS = 3
# For each setting that is a list: the struct and name of each column's type, and its heading.
_COLUMNS: dict[str, tuple[tuple[type[Struct], str, Any], ...]] = {
    "base_ip": (
        (Fighter, "reflexes", gettext_lazy("From Reflexes")),
        (HouseRules, "least_ip", gettext_lazy("IP")),
    ),
    "minimums": (
        (Attack, "distance", gettext_lazy("From metres")),
        (HouseRules, "aim_surcharge", gettext_lazy("Minimum")),
    ),
    "tasks": (
        (ListedTask, "name", gettext_lazy("Task")),
        (ListedTask, "modifier", gettext_lazy("IP modifier")),
    ),
    "actions": (
        (ListedAction, "name", gettext_lazy("Task")),
        (ListedAction, "cost", gettext_lazy("Actions")),
    ),
}


class RulesForm(CommandForm):
    """Refused if any rule has changed since it was opened, and then shown as things stand."""

    was = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, state: State) -> None:
        self._present = msgspec.json.encode((state.options, state.house), order="sorted").decode()
        self.is_stale = data is not None and data.get("was") != self._present
        super().__init__(QueryDict() if self.is_stale else data, initial={"was": self._present})

    def full_clean(self) -> None:
        if self.is_stale:
            self.data = {name: self[name].initial for name in self.fields}
        super().full_clean()

    def clean(self) -> None:
        if self.is_stale:
            raise forms.ValidationError(reason(Refused(Reason.OPTIONS_CHANGED)))


class OptionsForm(RulesForm):
    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data, view.state)
        self._options = view.state.options
        for option in options_of(view.preset):
            looks: dict[str, Any] = {"label": word(option), "help_text": OPTIONS[option]}
            initial = getattr(self._options, option)
            self.fields[option] = field_for(Options, option, initial=initial, **looks)

    def command(self) -> Command:
        values = {str(name): value for name, value in self.cleaned_data.items() if name != "was"}
        return SetRules(replace(self._options, **values), was=self._options)


class NumbersForm(RulesForm):
    """For one number or switch, or for a table with fixed entries."""

    def __init__(self, data: QueryDict | None, state: State, setting: TableSetting) -> None:
        super().__init__(data, state)
        self._setting, value = setting, setting.value
        if isinstance(value, Struct):
            for entry in ENTRY_NAMES[type(value)]:
                initial = getattr(value, entry)
                self.fields[entry.value] = field_for(
                    type(value), entry, label=word(entry), initial=initial
                )
        else:
            self.fields[setting.key] = field_for(
                HouseRules, setting.key, label=setting.label, initial=value
            )

    def command(self) -> Command:
        setting, values = self._setting, {k: v for k, v in self.cleaned_data.items() if k != "was"}
        is_table = isinstance(setting.value, Struct)
        return setting.command(
            replace(setting.value, **values) if is_table else values[setting.key]
        )


class RowsForm(RulesForm):
    """For a list. A row that is left empty is dropped."""

    def __init__(self, data: QueryDict | None, state: State, setting: TableSetting) -> None:
        super().__init__(data, state)
        self._setting, self._columns = setting, _COLUMNS[setting.key]
        self.headings = [heading for _struct, _name, heading in self._columns]
        rows = [astuple(row) if isinstance(row, Struct) else row for row in setting.value]
        rows = [*rows, *[("", "")] * SPARE_ROWS][:MAX_LISTED]
        self._names = [(f"name_{place}", f"number_{place}") for place in range(len(rows))]
        for names, row in zip(self._names, rows, strict=True):
            for name, (struct, like, heading), value in zip(names, self._columns, row, strict=True):
                self.fields[name] = field_for(
                    struct, like, label=heading, initial=word(value), required=False
                )

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in names] for names in self._names]

    def clean(self) -> None:
        super().clean()
        for name, number in self._names:
            if name in self.errors or number in self.errors:
                continue
            if self.cleaned_data[name] not in (None, "") and self.cleaned_data[number] is None:
                self.add_error(number, _("Give this row a number, or empty it."))

    def command(self) -> Command:
        cells = ([self.cleaned_data[name] for name in names] for names in self._names)
        rows = [(first, number) for first, number in cells if first not in (None, "")]
        if not self._setting.is_list:
            default_order = self._setting.default[0] > self._setting.default[-1]
            return self._setting.command(tuple(sorted(rows, reverse=default_order)))
        # Names that we supplied stay translatable for readers of the other language.
        supplied = {word(errand): errand.word for errand in Errand}
        row_type = self._columns[0][0]
        listed = (row_type(supplied.get(name, name), number) for name, number in rows)
        return self._setting.command(tuple(listed))


def form_for(data: QueryDict | None, state: State, setting: TableSetting) -> RulesForm:
    return (RowsForm if setting.key in _COLUMNS else NumbersForm)(data, state, setting)
