from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.model.fighters import Fighter
from sns_site.rules.presets import DEFAULT_PRESET, PRESETS
from sns_site.tables.access import seating
from sns_site.tables.access.browsers import browser_of
from sns_site.tables.fields import field_for
from sns_site.tables.forms import BaseForm
from sns_site.tables.models import Table


class TableForm(BaseForm):
    name = field_for(Fighter, "name", label=_("Name of the table"), required=False)
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=lambda: [(name, name) for name in PRESETS],
        initial=DEFAULT_PRESET,
    )
    like = forms.ModelChoiceField(
        Table.objects.none(),
        label=_("House rules"),
        empty_label=_("The usual ones"),
        required=False,
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        field = self.fields["like"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = seating.tables_of(browser_of(request), as_gm=True)


class NameForm(BaseForm):
    name = field_for(Fighter, "name", label=_("Name of the table"))
