"""Bringing in what the GM has prepared."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.fight import Deploy
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.fields import field_for, setting_field
from sns_site.tables.forms import BaseForm, CommandForm

from ..models import Encounter, Enemy, Group

_GONE = {"invalid_choice": _("That is no longer in the library.")}


class GroupForm(BaseForm):
    enemy = forms.ModelChoiceField(
        Enemy.objects.none(), label=_("Enemy"), empty_label=None, error_messages=_GONE
    )
    count = field_for(Join, "count", label=_("How many"), initial=1)
    hidden = setting_field(Fighter, Field.HIDDEN)

    def __init__(self, data: QueryDict | None, table_id: str) -> None:
        super().__init__(data)
        field = self.fields["enemy"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Enemy.objects.filter(table=table_id)

    def group(self) -> Group:
        return Group(**self.cleaned_data)


class SummonForm(GroupForm, CommandForm):
    def command(self) -> Command:
        return self.group().join()


class DeployForm(CommandForm):
    encounter = forms.ModelChoiceField(Encounter.objects.none(), error_messages=_GONE)

    def __init__(self, data: QueryDict | None, table_id: str) -> None:
        super().__init__(data)
        field = self.fields["encounter"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Encounter.objects.filter(table=table_id)

    def command(self) -> Command:
        return Deploy(self.cleaned_data["encounter"].joins())


class EncounterForm(BaseForm):
    name = field_for(Fighter, "name", label=_("Name"))
