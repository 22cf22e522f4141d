"""The table's optional rules, and the round game's lists of actions."""

from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from sns_site.rules.commands import Command, NextRound, SetOptions
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.model.state import Errand, ListedAction, Options
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.fields import field_for
from sns_site.tables.forms import UNREADABLE, CommandForm
from sns_site.tables.wording import word

OPTIONS = {
    Option.LATE_DEFENCE: _(
        "Attacks are answered when their target is next due, as in the text's long example."
    ),
    Option.GM_ADVANCES: _("The clock moves only when the GM steps it."),
    Option.COUNTER: _("A defender who wins in melee deals damage."),
    Option.ODDS: _("Action forms show exact chances and expected damage."),
    Option.PLAYER_EDITS: _("Their values and conditions, and items that they write down."),
}


class ActionsField(forms.Field):
    """One action a line. A paid one may end in its cost: "Pick a lock: 2"."""

    widget = forms.Textarea({"rows": 5})

    def __init__(self, usual_cost: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.usual_cost = usual_cost

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(word(a.name) + (f": {a.cost}" if a.cost else "") for a in value)

    def to_python(self, value: str | None) -> tuple[ListedAction, ...]:
        lines = [line.strip() for line in (value or "").splitlines() if line.strip()]
        return tuple(map(self._action, lines[: MAX_LISTED + 1]))

    def _action(self, line: str) -> ListedAction:
        name, colon, cost = line.rpartition(":")
        if not (self.usual_cost and colon and cost.strip().isdecimal()):
            name, cost = line, str(self.usual_cost)
        name = field_for(Fighter, "name").clean(name)
        # Names that we supplied stay translatable for readers of the other language.
        known = next((errand.word for errand in Errand if word(errand) == name), name)
        return ListedAction(known, field_for(ListedAction, "cost").clean(cost))


class OptionsForm(CommandForm):
    was = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        self._before = options = view.state.options
        self.initial["was"] = msgspec.json.encode(options).decode()
        for name in (*view.preset.options, "odds", "player_edits"):
            label, hint = _(Option(name).label), OPTIONS[Option(name)]
            initial = getattr(options, name)
            self.fields[name] = field_for(
                Options, name, label=label, help_text=hint, initial=initial
            )
        if NextRound in view.preset.clock.handlers:
            self.fields["paid"] = ActionsField(
                usual_cost=1,
                label=_("Paid actions"),
                help_text=_("One a line, with its cost after a colon."),
                initial=[action for action in options.actions if action.cost],
            )
            self.fields["free"] = ActionsField(
                usual_cost=0,
                label=_("Free actions"),
                help_text=_("One a line."),
                initial=[action for action in options.actions if not action.cost],
            )

    def clean_was(self) -> Options:
        try:
            return msgspec.json.decode(self.cleaned_data["was"], type=Options)
        except (msgspec.DecodeError, RecursionError):
            raise forms.ValidationError(UNREADABLE) from None

    def clean(self) -> None:
        if len(self.cleaned_data.get("paid", ()) + self.cleaned_data.get("free", ())) > MAX_LISTED:
            message = _("The two lists hold at most {limit} actions together.")
            raise forms.ValidationError(message.format(limit=MAX_LISTED))

    def command(self) -> Command:
        values = dict(self.cleaned_data)
        was = values.pop("was")
        if "paid" in values:
            values["actions"] = values.pop("paid") + values.pop("free")
        return SetOptions(replace(was, **values), was)

    def refuse(self, message: str) -> None:
        """Show the options as they are now, so that saving again overwrites nothing unseen."""
        if self.cleaned_data["was"] != self._before:
            self.data = {name: self[name].initial for name in self.fields}
        super().refuse(message)
