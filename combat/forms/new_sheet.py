"""Making a fighter, for the table or for the library."""

from collections.abc import Iterable
from statistics import mode
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from inventory import catalogue
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.changes import reading
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter, Side, Skill, Skills
from sns_site.rules.model.items import Kind
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import BaseForm, CommandForm
from sns_site.tables.sheets.in_use import FIGHTING_SKILLS, used_fields
from sns_site.tables.sheets.scales import hint_for

from ..samples import armed

# More than these are searched by name.
MOST_CHOICES = 40

MOST_MAIN_FIELDS = 6


class SearchedName(forms.TextInput):
    """The browser suggests those of the names that contain what has been typed."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__({"autocomplete": "off", "placeholder": _("Search")})
        self._names = names

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = super().render(name, value, {**(attrs or {}), "list": f"{name}-names"}, renderer)
        options = format_html_join("", '<option value="{}">', ((each,) for each in self._names))
        return format_html('{}<datalist id="{}-names">{}</datalist>', field, name, options)


class GearField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """An entry of the catalogue: chosen from a short list, or else searched by its name."""

    def __init__(self, table_id: str, label: Any, *kinds: Kind) -> None:
        entries = catalogue.search(table_id, "").filter(kind__in=kinds)
        names = list(entries.values_list("data__name", flat=True))
        self._searched = len(names) > MOST_CHOICES
        super().__init__(
            entries,
            label=label,
            required=False,
            empty_label="–",
            to_field_name="key" if self._searched else None,
            widget=SearchedName(names) if self._searched else None,
            error_messages={"invalid_choice": _("The catalogue has no such item.")},
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.strip().casefold() if self._searched and value else value)


class NewSheetForm(BaseForm):
    """Six fields make a fighter. Everything else is folded away, and may stay empty."""

    def __init__(self, data: QueryDict | None, table_id: str, view: View, sheet: Fighter) -> None:
        super().__init__(data)
        preset = view.preset
        self._sheet, self._skills = sheet, preset.skills
        attributes = used_fields(preset, (Field.NAME, Field.HEALTH, Field.REFLEXES, Field.DIE))
        extras = used_fields(preset, (Field.FOCUS, Field.WITS, Field.ANSWERS))
        # The level that most of them share. The others show as exceptions.
        fighting = mode(sheet.skills[skill] for skill in FIGHTING_SKILLS)

        fields = {f.value: setting_field(Fighter, f, initial=reading(sheet, f)) for f in attributes}
        fields["fighting"] = field_for(
            Skills, "melee", label=_("Fighting skills"), initial=fighting
        )
        fields["weapon"] = GearField(table_id, _("Weapon"), Kind.MELEE, Kind.KNUCKLES, Kind.RANGED)
        main = list(fields)
        fields["armour"] = GearField(table_id, _("Armour"), Kind.ARMOUR)
        if len(main) < MOST_MAIN_FIELDS:
            main.append("armour")
        fields |= {f.value: setting_field(Fighter, f, initial=reading(sheet, f)) for f in extras}
        for skill in self._skills:
            level = None if sheet.skills[skill] == _usual(skill, fighting) else sheet.skills[skill]
            fields[skill.value] = setting_field(Skills, skill, required=False, initial=level)
        if sheet.side is Side.PARTY:
            hinted = {each.value: each for each in attributes + extras} | {"fighting": Skill.MELEE}
            hinted |= {
                track: Field(f"max_{track}") for track in hinted.keys() & {"health", "focus"}
            }
            for name, setting in hinted.items():
                fields[name].help_text = hint_for(preset, view.state.house, setting)
        fields[Field.HEALTH].validators.append(MinValueValidator(1))
        self.advanced = fields.keys() - main
        self._settings = attributes + extras
        self.fields = fields | self.fields

    def sheet(self) -> Fighter:
        data = self.cleaned_data
        levels = {
            skill.value: data[skill] if data[skill] is not None else _usual(skill, data["fighting"])
            for skill in self._skills
        }
        return replace(
            self._sheet,
            **{field.value: data[field] for field in self._settings},
            # A maximum of 0 follows the new value.
            max_health=0,
            max_focus=0,
            skills=replace(self._sheet.skills, **levels),
            items=armed(*(data[slot].item for slot in ("weapon", "armour") if data[slot])),
        )


def _usual(skill: Skill, fighting: int) -> int:
    """What an empty field for this skill stands for."""
    return fighting if skill in FIGHTING_SKILLS else 0


class JoinForm(NewSheetForm, CommandForm):
    count = field_for(Join, "count", label=_("How many"), initial=1)
    hidden = setting_field(Fighter, Field.HIDDEN)

    def command(self) -> Command:
        sheet = replace(self.sheet(), hidden=self.cleaned_data["hidden"])
        return Join(sheet, self.cleaned_data["count"])
