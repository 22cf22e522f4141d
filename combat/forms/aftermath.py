"""Loot, survivors and rest, in one form."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from inventory.forms.rest import RestForm
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.loot import WrapUp, survivors
from sns_site.rules.actions.rest import Rest
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.roster import fallen_enemies
from sns_site.rules.visibility.view import View
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm

LONGEST_LIST = 160


class WrapUpForm(CommandForm):
    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        state = view.state
        # Boxes that it did not show arrive unticked, so nobody and nothing goes unasked.
        if looted := [enemy for enemy in fallen_enemies(state) if not enemy.hidden]:
            hint = _("From {names}. What is not pooled leaves with them.")
            self._ask("pool", _("Pool the loot"), hint.format(names=_names(looted)))
        if staying := survivors(state):
            self._ask("dismiss", _("Dismiss the survivors"), _names(staying))
        day = _("One day: d{sides} each").format(sides=state.house.rest_die)
        choices = [("", _("No rest")), ("day", day), ("full", _("Full recovery"))]
        self.fields["rest"] = forms.ChoiceField(
            label=_("Rest"), choices=choices, required=False, widget=forms.RadioSelect, initial=""
        )
        details = RestForm(None, view.preset).fields
        del details["rolled"]
        details["amount"].label = _("Or heal by")
        self.advanced = details
        self.fields |= details

    def _ask(self, name: str, label: str, hint: str) -> None:
        self.fields[name] = field_for(WrapUp, name, label=label, help_text=hint, initial=True)

    def clean(self) -> None:
        if self.errors:
            return
        how, details = self.cleaned_data["rest"], self._details()
        if how and details["amount"]:
            self.add_error("amount", _("Choose a rest or an amount, not both."))
        elif not (how or details["amount"]) and any(details.values()):
            self.add_error("rest", _("Choose a rest for that."))

    def _details(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in self.advanced}

    def command(self) -> Command:
        chosen, details = self.cleaned_data, self._details()
        rests = chosen["rest"] or details["amount"]
        return WrapUp(
            pool=chosen.get("pool", False),
            dismiss=chosen.get("dismiss", False),
            rest=Rest(rolled=chosen["rest"] == "day", **details) if rests else None,
        )


def _names(fighters: Iterable[Fighter]) -> str:
    return Truncator(", ".join(fighter.name for fighter in fighters)).chars(LONGEST_LIST)
