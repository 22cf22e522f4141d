"""Changing a fighter's sheet."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.changes import TURN_FIELDS, reading
from sns_site.rules.actions.edit import GM_FIELDS, Set
from sns_site.rules.field import point_text
from sns_site.rules.model.fighters import Fighter, Skill, Skills
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.model.own_values import MAX_COUNT, OwnValue
from sns_site.rules.model.state import State
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import CounterField, PointField, field_for, setting_field
from sns_site.tables.forms import EditForm
from sns_site.tables.sheets.in_use import used_fields
from sns_site.tables.sheets.scales import hint_for
from sns_site.tables.sheets.stored_sheets import is_stored

SHEET_FIELDS = (
    *(Field.NAME, Field.SIDE, Field.HEALTH, Field.MAX_HEALTH, Field.FOCUS, Field.MAX_FOCUS),
    *(Field.NEXT, Field.ACTIONS, Field.ATTACKED, Field.AT, Field.REFLEXES, Field.DIE, Field.WITS),
    *(Field.EXHAUSTION, Field.MONEY, Field.ANSWERS, Field.HIDDEN, Field.SHEET_OPEN),
)
COUNTERS = frozenset(
    {Field.HEALTH, Field.MAX_HEALTH, Field.FOCUS, Field.MAX_FOCUS}
    | {Field.NEXT, Field.ACTIONS, Field.EXHAUSTION, Field.MONEY}
)
UNNAMED_LIMB = "?"


def has_field(state: State) -> bool:
    """Whether anyone has a place, or will get one as the next fight starts."""
    return any(f.at for f in state.fighters.values()) or (state.options.field and not state.fight)


def editable(view: View) -> list[Field | Skill]:
    barred = frozenset() if view.viewer.gm else GM_FIELDS
    barred |= frozenset() if view.state.fight else TURN_FIELDS
    barred |= frozenset() if has_field(view.state) else {Field.AT}
    barred |= {Field.SIDE, Field.HIDDEN} if any(map(is_stored, view.state.fighters)) else set()
    fields = used_fields(view.preset, (field for field in SHEET_FIELDS if field not in barred))
    return [*fields, *view.preset.skills]


def own_values(view: View) -> tuple[OwnValue, ...]:
    return view.state.options.skills + view.state.options.counters


class LimbsField(forms.Field):
    """One limb a line."""

    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return "\n".join(limb or UNNAMED_LIMB for limb in value)
        return value

    def to_python(self, value: str | None) -> tuple[str, ...]:
        lines = [line for line in (value or "").splitlines() if line.strip()]
        if len(lines) > MAX_LISTED:
            raise forms.ValidationError(_("That is too many lines."))
        limbs = map(field_for(Fighter, "name").clean, lines)
        return tuple("" if limb == UNNAMED_LIMB else limb for limb in limbs)


class SheetForm(EditForm):
    def __init__(
        self,
        data: QueryDict | None,
        view: View,
        fighter: Fighter,
        settings: Sequence[Field | Skill],
        own: Sequence[OwnValue] = (),
    ) -> None:
        present = {each.value: reading(fighter, each) for each in settings}
        if Field.AT in present:
            present[Field.AT.value] = fighter.at and point_text(fighter.at)
        super().__init__(data, present | {each.key: fighter.own(each.key) for each in own})
        self._own = [each.key for each in own]
        self._who, self._fighter = fighter.id, fighter
        fields = {each.value: _sheet_field(each) for each in settings}
        for each in settings:
            if hint := hint_for(view.preset, view.state.house, each):
                fields[each].help_text = hint
        self.add_fields(fields | {each.key: _own_field(view, each) for each in own})

    def clean_at(self) -> str | None:
        """As text, like the value that the form showed."""
        at = self.cleaned_data["at"]
        if at is None and self.cleaned_data.get("was", {}).get("at"):
            raise forms.ValidationError(PointField.default_error_messages["invalid"])
        return at and point_text(at)

    def maxima(self) -> dict[str, int]:
        return {
            track: self.cleaned_data.get(f"max_{track}", getattr(self._fighter, f"max_{track}"))
            for track in ("health", "focus")
        }

    def command(self) -> Command:
        edits: dict[str, Any] = self.edits
        skills = {skill: edits.pop(skill) for skill in Skill if skill in edits}
        own = {key: edits.pop(key) for key in self._own if key in edits}
        was = self.old_values
        if "at" in edits:
            # The GM's place holds, wherever the fighter has got to meanwhile.
            edits["at"] = PointField().clean(edits["at"])
            del was["at"]
        return Set(who=self._who, skills=skills, own=own, was=was, **edits)


def _own_field(view: View, value: OwnValue) -> forms.Field:
    if value in view.state.options.counters:
        return CounterField(label=value.name, min_value=0, max_value=MAX_COUNT)
    hint = hint_for(view.preset, view.state.house, Skill.MELEE)
    return field_for(Skills, Skill.MELEE, label=value.name, help_text=hint)


def _sheet_field(setting: Field | Skill) -> forms.Field:
    if setting is Field.CRIPPLED:
        hint = _("One a line: which limb, and what it can no longer do.")
        return LimbsField(label=_(setting.label), help_text=hint, required=False)
    if isinstance(setting, Skill):
        return setting_field(Skills, setting)
    if setting is Field.AT:
        return setting_field(Set, setting, help_text=_("x, y in metres"))
    if setting is Field.ATTACKED:
        return setting_field(Set, setting)
    if setting in TURN_FIELDS:
        return setting_field(Set, setting, required=True, counter=True)
    return setting_field(Fighter, setting, counter=setting in COUNTERS)
