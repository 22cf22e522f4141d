from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.rest import Rest
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm


class RestForm(CommandForm):
    amount = field_for(Rest, "amount", label=_("Heal by (empty: in full)"))
    rolled = field_for(Rest, "rolled", label=_("One day: roll a die for each instead"))
    exhaustion = field_for(Rest, "exhaustion", label=_("Clear exhaustion"))
    limbs = field_for(Rest, "limbs", label=_("Heal crippled limbs"))

    def __init__(self, data: QueryDict | None, preset: Preset) -> None:
        super().__init__(data)
        if Field.EXHAUSTION not in preset.fields:
            del self.fields["exhaustion"]

    def clean(self) -> None:
        if self.cleaned_data.get("amount") and self.cleaned_data["rolled"]:
            raise forms.ValidationError(_("Choose a rest or an amount, not both."))

    def command(self) -> Command:
        return Rest(**self.cleaned_data)
