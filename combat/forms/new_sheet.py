"""Making a fighter, for the table or for the library."""

from statistics import mode
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from inventory import catalogue
from inventory.models import CatalogueEntry
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.edit import reading
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter, Skill, Skills
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import BaseForm, CommandForm
from sns_site.tables.sheets import FIGHTING_SKILLS, used_fields

from ..samples import armed

KEPT = "kept"
MOST_CHOICES = 300
MOST_MAIN_FIELDS = 6


class NewSheetForm(BaseForm):
    """Six fields make a fighter. Everything else is folded away, and may stay empty."""

    def __init__(
        self, data: QueryDict | None, table_id: str, preset: Preset, sheet: Fighter
    ) -> None:
        super().__init__(data)
        self._sheet, self._skills = sheet, preset.skills
        attributes = used_fields(preset, (Field.NAME, Field.HEALTH, Field.REFLEXES, Field.DIE))
        extras = used_fields(preset, (Field.FOCUS, Field.WITS, Field.ANSWERS))
        # The level that most of them share. The others show as exceptions.
        fighting = mode(sheet.skills[skill] for skill in FIGHTING_SKILLS)
        entries = catalogue.search(table_id, "")
        self._gear = {
            "weapon": _gear_choices(entries, sheet.weapons, Kind.MELEE, Kind.KNUCKLES, Kind.RANGED),
            "armour": _gear_choices(entries, list(filter(None, [sheet.armour])), Kind.ARMOUR),
        }

        fields = {f.value: setting_field(Fighter, f, initial=reading(sheet, f)) for f in attributes}
        fields["fighting"] = field_for(
            Skills, "melee", label=_("Fighting skills"), initial=fighting
        )
        fields["weapon"] = self._gear_field("weapon", _("Weapon"))
        main = list(fields)
        fields["armour"] = self._gear_field("armour", _("Armour"))
        if len(main) < MOST_MAIN_FIELDS:
            main.append("armour")
        fields |= {f.value: setting_field(Fighter, f, initial=reading(sheet, f)) for f in extras}
        for skill in self._skills:
            level = None if sheet.skills[skill] == _usual(skill, fighting) else sheet.skills[skill]
            fields[skill.value] = setting_field(Skills, skill, required=False, initial=level)
        self.advanced = fields.keys() - main
        self._settings = attributes + extras
        self.fields = fields | self.fields

    def _gear_field(self, slot: str, label: Any) -> forms.Field:
        choices = [("", "–"), *((key, item.name) for key, item in self._gear[slot].items())]
        initial = KEPT if KEPT in self._gear[slot] else ""
        return forms.ChoiceField(label=label, choices=choices, required=False, initial=initial)

    def sheet(self) -> Fighter:
        data = self.cleaned_data
        levels = {
            skill.value: data[skill] if data[skill] is not None else _usual(skill, data["fighting"])
            for skill in self._skills
        }
        before = self._sheet
        sheet = replace(before, **{field.value: data[field] for field in self._settings})
        items = before.items
        for slot, choices in self._gear.items():
            if data[slot] != KEPT:
                items = _exchanged(items, choices.get(KEPT), choices.get(data[slot]))
        return replace(
            sheet,
            # A maximum of 0 follows the new value.
            max_health=before.max_health if sheet.health == before.health else 0,
            max_focus=before.max_focus if sheet.focus == before.focus else 0,
            skills=replace(before.skills, **levels),
            items=items,
        )


def _usual(skill: Skill, fighting: int) -> int:
    """What an empty field for this skill stands for."""
    return fighting if skill in FIGHTING_SKILLS else 0


def _exchanged(items: tuple[Item, ...], old: Item | None, new: Item | None) -> tuple[Item, ...]:
    """One weapon or armour in place of another, each with the spare rounds that it comes with."""
    others = list(items)
    if old:
        others.remove(old)
        _weapon, *spares = armed(old)
        for spare in spares:
            if spare in others and all(item.ammo != old.ammo for item in others):
                others.remove(spare)
    if new is None:
        return tuple(others)
    held = [item for item in others if item.equipped and item.is_weapon]
    if new.is_weapon and sum(weapon.hands for weapon in (new, *held)) > HouseRules().hands:
        others = [replace(item, equipped=False) if item in held else item for item in others]
    return (*armed(new), *others) if new.is_weapon else (*others, *armed(new))


def _gear_choices(
    entries: QuerySet[CatalogueEntry], present: list[Item], *kinds: Kind
) -> dict[str, Item]:
    listed = entries.filter(kind__in=kinds)[:MOST_CHOICES]
    kept = {KEPT: present[0]} if present else {}
    return kept | {str(entry.pk): entry.item for entry in listed}


class JoinForm(NewSheetForm, CommandForm):
    count = field_for(Join, "count", label=_("How many"), initial=1)
    hidden = setting_field(Fighter, Field.HIDDEN)

    def command(self) -> Command:
        sheet = replace(self.sheet(), hidden=self.cleaned_data["hidden"])
        return Join(sheet, self.cleaned_data["count"])
