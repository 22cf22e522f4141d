"""The table's list of conditions: as the rules page shows it, and the form for one entry."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from inventory.spreadsheet.cells import read_name
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.table_rules import SetRules
from sns_site.rules.conditions import listed_conditions, own_conditions
from sns_site.rules.model.conditions import ListedCondition, condition_name
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.addresses import url
from sns_site.tables.condition_labels import condition_effects
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import reason, word

from ..forms.conditions import condition_fields, numbers_in
from .forms import RulesForm


class Entry(Struct, frozen=True):
    name: str
    effects: str
    dialog: str


def entries(scene: Scene) -> Iterator[Entry]:
    """The first is cover, which leads to its house rule."""
    view = scene.view
    for place, condition in enumerate(listed_conditions(view.preset, view.state)):
        dialog = ""
        if view.viewer.gm and place:
            dialog = url("edit-condition", scene.table, place)
        elif view.viewer.gm and not view.state.fight:
            rule = "cover_pools" if Feature.POOLS in view.preset.offers else "cover_contest"
            dialog = url("house-rule", scene.table, rule)
        yield Entry(word(condition.name), condition_effects(condition, view), dialog)


def list_buttons(scene: Scene) -> Iterator[Button]:
    view = scene.view
    if view.viewer.gm:
        yield Button(
            label=_("+ Condition"), dialog=url("new-condition", scene.table), style="small"
        )
    if view.viewer.gm and view.state.options.conditions is not None:
        yield Button(
            label=_("Back to the default"), command=encoded(_listing(view, None)), style="small"
        )


def _listing(view: View, conditions: tuple[ListedCondition, ...] | None) -> SetRules:
    options = view.state.options
    return SetRules(replace(options, conditions=conditions), was=options)


class ListedConditionForm(RulesForm):
    """For the entry at a `place` of the list, counted from 1, or without one for a new entry."""

    def __init__(self, data: QueryDict | None, view: View, place: int | None) -> None:
        super().__init__(data, view.state)
        own = own_conditions(view.preset, view.state.options)
        at = len(own) if place is None else place - 1
        self._view, self._before, self._after = view, own[:at], own[at + 1 :]
        self._edited = ListedCondition(name="") if place is None else own[at]
        self.fields |= condition_fields(view.preset, self._edited)

    def clean(self) -> None:
        super().clean()
        if len(self._before) + len(self._after) >= MAX_LISTED:
            raise forms.ValidationError(reason(Refused(Reason.TOO_MANY, limit=MAX_LISTED)))

    def command(self) -> Command:
        # Names that we supplied stay translatable for readers of the other language.
        name = condition_name(read_name(Field.GRANTS, self.cleaned_data["name"]))
        entry = replace(
            self._edited, name=name or self.cleaned_data["name"], **numbers_in(self.cleaned_data)
        )
        return _listing(self._view, (*self._before, entry, *self._after))

    def removal(self) -> Button:
        command = _listing(self._view, (*self._before, *self._after))
        return Button(label=_("Remove from the list"), command=encoded(command), style="danger")
