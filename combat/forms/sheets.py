"""Changing a fighter's sheet."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.edit import GM_FIELDS, TURN_FIELDS, Set, reading
from sns_site.rules.model.fighters import Fighter, Skill, Skills
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import EditForm
from sns_site.tables.sheets import used_fields

SHEET_FIELDS = (
    *(Field.NAME, Field.SIDE, Field.HEALTH, Field.MAX_HEALTH, Field.FOCUS, Field.MAX_FOCUS),
    *(Field.NEXT, Field.ACTIONS, Field.ATTACKED, Field.REFLEXES, Field.DIE, Field.WITS),
    *(Field.EXHAUSTION, Field.ANSWERS, Field.HIDDEN, Field.SHEET_OPEN),
)
COUNTERS = frozenset(
    {Field.HEALTH, Field.MAX_HEALTH, Field.FOCUS, Field.MAX_FOCUS}
    | {Field.NEXT, Field.ACTIONS, Field.EXHAUSTION}
)
UNNAMED_LIMB = "?"


def editable(view: View) -> list[Field | Skill]:
    barred = frozenset() if view.viewer.gm else GM_FIELDS
    barred |= frozenset() if view.state.fight else TURN_FIELDS
    fields = used_fields(view.preset, (field for field in SHEET_FIELDS if field not in barred))
    return [*fields, *view.preset.skills]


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
        self, data: QueryDict | None, fighter: Fighter, settings: Sequence[Field | Skill]
    ) -> None:
        super().__init__(data, {each.value: reading(fighter, each) for each in settings})
        self._who, self._fighter = fighter.id, fighter
        self.add_fields({each.value: _sheet_field(each) for each in settings})

    def maxima(self) -> dict[str, int]:
        return {
            track: self.cleaned_data.get(f"max_{track}", getattr(self._fighter, f"max_{track}"))
            for track in ("health", "focus")
        }

    def command(self) -> Command:
        edits: dict[str, Any] = self.edits
        skills = {skill: edits.pop(skill) for skill in Skill if skill in edits}
        return Set(who=self._who, skills=skills, was=self.old_values, **edits)


def _sheet_field(setting: Field | Skill) -> forms.Field:
    if setting is Field.CRIPPLED:
        hint = _("One a line: which limb, and what it can no longer do.")
        return LimbsField(label=_(setting.label), help_text=hint, required=False)
    if isinstance(setting, Skill):
        return setting_field(Skills, setting)
    if setting is Field.ATTACKED:
        return setting_field(Set, setting)
    if setting in TURN_FIELDS:
        return setting_field(Set, setting, required=True, counter=True)
    return setting_field(Fighter, setting, counter=setting in COUNTERS)
