"""Making a check, asking for one, and listing the table's own skills and counters."""

from collections.abc import Container
from itertools import count
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.rulebook.forms import SPARE_ROWS, RulesForm
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.check import AskCheck, Check
from sns_site.rules.actions.table_rules import SetRules
from sns_site.rules.checks import skills_of
from sns_site.rules.model.checks import Secrecy
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.model.own_values import OwnValue
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm
from sns_site.tables.wording import word

LONGEST_SLUG = 50


def _skill_choices(view: View) -> list[tuple[str, str]]:
    return [(str(key), word(s.name)) for key, s in skills_of(view.preset, view.state).items()]


def _choice(label: Any, choices: list[tuple[str, Any]], *, unset: Any = None) -> forms.Field:
    """With a label for `unset`, it may be left at that."""
    if unset is None:
        return forms.ChoiceField(label=label, choices=choices)
    return forms.TypedChoiceField(
        label=label, choices=[("", unset), *choices], required=False, empty_value=None
    )


class _RollForm(CommandForm):
    threshold = field_for(
        Check, "threshold", label=_("Needed"), help_text=_("Empty: the GM judges the result.")
    )
    modifier = field_for(Check, "modifier", label=_("Modifier"), required=False)

    def clean_modifier(self) -> int:
        return self.cleaned_data["modifier"] or 0


class CheckForm(_RollForm):
    secret = field_for(Check, "secret", label=_("Secret"))

    def __init__(self, data: QueryDict | None, view: View, fighter: Fighter) -> None:
        super().__init__(data)
        self._who, skills = fighter.id, _skill_choices(view)
        others = [(f.id, f.name) for f in view.state.fighters.values() if f.id != fighter.id]
        self.fields |= {
            "skill": _choice(_("Skill"), skills),
            "target": _choice(_("Opposed by"), others, unset=_("Nobody")),
            "target_skill": _choice(_("Their skill"), skills, unset=_("The same")),
        }
        self.order_fields(["skill", "modifier", "target", "target_skill", "threshold"])
        if not view.viewer.gm:
            del self.fields["secret"]

    def clean(self) -> None:
        if self.cleaned_data.get("target") and self.cleaned_data.get("threshold") is not None:
            self.add_error("threshold", _("An opposed check needs no number. Empty this field."))

    def command(self) -> Command:
        return Check(who=self._who, **self.cleaned_data)


class AskForm(_RollForm):
    """Its skills are its buttons."""

    secrecy = field_for(AskCheck, "secrecy", label=_("How"), initial=Secrecy.OPEN)

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        self.skills = _skill_choices(view)
        party = [(f.id, f.name) for f in view.state.fighters.values() if f.side is Side.PARTY]
        self.fields["target"] = _choice(_("Whom"), party, unset=_("Everyone"))
        self.fields["skill"] = _choice(_("Skill"), self.skills)
        self.order_fields(["target", "secrecy"])

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name != "skill"]

    def command(self) -> Command:
        values = dict(self.cleaned_data)
        target = values.pop("target")
        return AskCheck(targets=(target,) if target else (), **values)


class OwnListForm(RulesForm):
    """A field for each name, so that a new name keeps the sheets' values."""

    def __init__(self, data: QueryDict | None, view: View, option: Option) -> None:
        super().__init__(data, view.state)
        self._options, self._option = view.state.options, option
        listed: tuple[OwnValue, ...] = getattr(self._options, option)
        self._rows = dict(enumerate([*listed, *[None] * SPARE_ROWS][:MAX_LISTED]))
        own = self._options.skills + self._options.counters
        self._taken = {word(each.name).casefold() for each in own if each not in listed}
        self._taken |= {word(skill).casefold() for skill in view.preset.skills}
        label = _("Skill {number}") if option is Option.SKILLS else _("Counter {number}")
        for place, row in self._rows.items():
            self.fields[f"name_{place}"] = last = field_for(
                OwnValue,
                "name",
                label=label.format(number=place + 1),
                initial=row.name if row else "",
                required=False,
            )
        last.help_text = _("Empty a field to remove it. After saving there are new empty ones.")

    def clean(self) -> None:
        super().clean()
        taken = set(self._taken)
        for place in self._rows:
            name = self.cleaned_data.get(f"name_{place}", "").casefold()
            if name and name in taken:
                self.add_error(f"name_{place}", _("The sheets have this already."))
            taken.add(name)

    def command(self) -> Command:
        listed: list[OwnValue] = []
        for place, row in self._rows.items():
            if name := self.cleaned_data[f"name_{place}"]:
                used = [*self._options.skills, *self._options.counters, *listed]
                key = row.key if row else _new_key(name, {each.key for each in used})
                listed.append(OwnValue(key, name))
        changed = replace(self._options, **{self._option.value: tuple(listed)})
        return SetRules(changed, was=self._options)


def _new_key(name: str, used: Container[str]) -> str:
    """Made from the name, so that a sheet from another table finds its values here."""
    keys = (f"own-{slugify(name)[:LONGEST_SLUG]}-{number}" for number in count(1))
    return next(key for key in keys if key not in used)
