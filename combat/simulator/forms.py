from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from sns_site.rules.protocols import Preset
from sns_site.rules.simulation.trial import Tactics
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for
from sns_site.tables.forms import BaseForm

RUNS = (500, 2000, 10_000)


class TrialForm(BaseForm):
    distance = field_for(
        Tactics, "distance", label=_("Distance in m"), help_text=_("Empty: as prepared.")
    )
    runs = forms.TypedChoiceField(
        label=_("Fights"), choices=[(runs, runs) for runs in RUNS], coerce=int, initial=RUNS[1]
    )
    focusing = field_for(Tactics, "focusing", label=_("Focus fire on the weakest"))
    defending = field_for(Tactics, "defending", label=_("Defend when they may"))

    def __init__(self, data: QueryDict | None, preset: Preset) -> None:
        usual = asdict(Tactics())
        initial = {k: list(v) if isinstance(v, frozenset) else v for k, v in usual.items()}
        super().__init__(data, initial=initial)
        if Field.ANSWERS not in preset.fields:
            del self.fields["defending"]

    def tactics(self) -> Tactics:
        return Tactics(
            distance=self.cleaned_data["distance"],
            focusing=frozenset(self.cleaned_data["focusing"]),
            defending=frozenset(self.cleaned_data.get("defending", ())),
        )
