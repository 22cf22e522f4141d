"""Giving conditions, and hurting or healing several fighters at once."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.condition import AddCondition, Afflict
from sns_site.rules.conditions import listed_conditions
from sns_site.rules.model.conditions import LIMBS, ListedCondition, Trait
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature, Preset
from sns_site.rules.visibility.view import View
from sns_site.tables.condition_labels import condition_effects
from sns_site.tables.fields import Change, field_for, setting_field
from sns_site.tables.forms import CommandForm
from sns_site.tables.wording import word

_BLANK = ListedCondition(name="")
_SIGNS = {"hurt": -1, "heal": 1}


def condition_fields(preset: Preset, shown: ListedCondition = _BLANK) -> dict[str, forms.Field]:
    """Its name and numbers. Those that are left empty are 0, or as the rules say."""
    ticks = Feature.TICKS in preset.offers
    hints = {
        Trait.ATTACK: _("−1 hinders, +1 helps."),
        Trait.COVER: _("Comes off shots at them."),
        Trait.HEALTH: _("−1 hurts, +1 heals, again and again."),
        Trait.EVERY: _("In ticks. Empty: as usual.") if ticks else _("In rounds. Empty: as usual."),
        Trait.DURATION: _("In ticks. Empty: no end.") if ticks else _("In rounds. Empty: no end."),
    }
    name = field_for(
        ListedCondition, "name", label=_("Name"), initial=word(shown.name), required=True
    )
    return {"name": name} | {
        trait.value: setting_field(
            ListedCondition,
            trait,
            required=False,
            initial=getattr(shown, trait) or None,
            help_text=hints.get(trait, ""),
        )
        for trait in Trait
        if ticks or trait is not Trait.IP
    }


def numbers_in(cleaned: dict[str, Any]) -> dict[str, Any]:
    return {
        trait.value: cleaned[trait] or getattr(_BLANK, trait) for trait in Trait if trait in cleaned
    }


class ConditionForm(CommandForm):
    """The button that sends it names a `listed` condition. Any other is described in the form."""

    secret = field_for(Afflict, "secret", label=_("Keep the condition secret"))

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        limbs = [ListedCondition(name=limb.word) for limb in LIMBS if view.viewer.gm]
        self._listed = {c.key: c for c in (*listed_conditions(view.preset, view.state), *limbs)}
        self.offered = [
            (key, word(each.name), condition_effects(each, view))
            for key, each in self._listed.items()
        ]
        self.advanced = own = condition_fields(view.preset)
        self.fields |= own
        self.fields["name"].required = False
        if not view.viewer.gm:
            del self.fields["secret"]

    def condition(self) -> ListedCondition | None:
        if key := self.data.get("listed"):
            if key not in self._listed:
                raise forms.ValidationError(_("That condition is no longer on the list."))
            return self._listed[key]
        name, numbers = self.cleaned_data["name"], numbers_in(self.cleaned_data)
        if not name and any(numbers.values()):
            raise forms.ValidationError({"name": _("Give the condition a name.")})
        return ListedCondition(name=name, **numbers) if name else None

    @property
    def describes_one(self) -> bool:
        return any(self.data.get(name) for name in self.fields if name in self.advanced)


class AddConditionForm(ConditionForm):
    def __init__(self, data: QueryDict | None, view: View, who: Id) -> None:
        super().__init__(data, view)
        self._who = who

    def clean(self) -> None:
        if not self.errors and not self.condition():
            raise forms.ValidationError(_("Choose a condition, or describe one."))

    def command(self) -> Command:
        condition, secret = self.condition(), self.cleaned_data.get("secret", False)
        assert condition
        return AddCondition(who=self._who, secret=secret, **asdict(condition))


class AfflictForm(ConditionForm):
    """An amount hurts or heals as its sign says, or as the button does that is its `direction`."""

    targets = forms.MultipleChoiceField(
        label=_("Who"),
        error_messages={
            "required": _("Choose at least one fighter."),
            "invalid_choice": _("That fighter is not at the table."),
        },
    )
    amount = field_for(Afflict, "health", counter=True, label=_("Health"), required=False)

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data, view)
        present = (f for f in view.state.fighters.values() if not (f.parked or f.arrival))
        self.fighters = sorted(present, key=lambda fighter: fighter.side is not Side.PARTY)
        targets = self.fields["targets"]
        assert isinstance(targets, forms.MultipleChoiceField)
        targets.choices = [(fighter.id, fighter.name) for fighter in self.fighters]

    def clean(self) -> None:
        if not self.errors and not any((self._change(), self.condition())):
            raise forms.ValidationError(_("Type an amount, or choose a condition."))

    def _change(self) -> int:
        amount, sign = self.cleaned_data["amount"], _SIGNS.get(self.data.get("direction", ""))
        if not amount:
            return 0
        if isinstance(amount, Change) and amount * (sign or 0) >= 0:
            return int(amount)
        if isinstance(amount, Change) or not sign:
            unclear = _("Hurt or heal? −{amount} hurts, and +{amount} heals.")
            raise forms.ValidationError(unclear.format(amount=abs(amount)))
        return int(sign * amount)

    def command(self) -> Command:
        return Afflict(
            targets=tuple(self.cleaned_data["targets"]),
            health=self._change(),
            condition=self.condition(),
            secret=self.cleaned_data["secret"],
        )
