"""The GM's list of ready characters, and the way from inviting to the first fight."""

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_POST
from msgspec.structs import replace

from combat.models import Encounter
from combat.preparation.capture import as_library_sheet
from combat.preparation.forms import DeployForm
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.visibility.view import View
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.access.seating import open_characters
from sns_site.tables.fields import field_for
from sns_site.tables.forms import BaseForm
from sns_site.tables.models import MAX_READY, ReadyCharacter
from sns_site.tables.sheets.ready import ready_offers
from sns_site.tables.sheets.scales import usual_character
from sns_site.tables.views.responses import (
    REFUSED,
    dialog,
    form_dialog,
    get_or_post,
    live_page,
    notice,
    posted,
    refresh,
    run,
)

from .stock import stock_ready

FIRST_ENCOUNTERS = 3


class NewReadyForm(BaseForm):
    name = field_for(Fighter, "name", label=gettext_lazy("Name"))

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        self._blank = usual_character(view.preset)
        self._party = {fighter.id: fighter for fighter in open_characters(view.state)}
        choices = [("", _("Blank sheet")), *((who, f.name) for who, f in self._party.items())]
        self.fields["like"] = forms.ChoiceField(
            label=_("Start from"), choices=choices, required=False
        )

    def sheet(self) -> Fighter:
        """A player's notes stay that player's."""
        like = as_library_sheet(self._party.get(self.cleaned_data["like"], self._blank))
        return replace(like, name=self.cleaned_data["name"], side=Side.PARTY, note="", gm_note="")


@require_GET
@gm_only
def listing(caller: Caller) -> HttpResponse:
    offers = ready_offers(caller.table, caller.view.preset)
    return live_page(caller, "combat/ready/page.html", {"offers": offers})


@get_or_post
@gm_only
def add(caller: Caller) -> HttpResponse:
    form = NewReadyForm(posted(caller.request), caller.view)
    if form.is_valid():
        with caller.locked():
            if ReadyCharacter.objects.filter(table=caller.table).count() < MAX_READY:
                ReadyCharacter.of(caller.table, form.sheet()).save()
                return refresh()
        form.add_error(None, _("There can be at most {limit} of these.").format(limit=MAX_READY))
    return form_dialog(caller, form, _("New ready character"), action=_("Add"))


@require_POST
@gm_only
def add_usual(caller: Caller) -> HttpResponse:
    with caller.locked():
        added = stock_ready(caller.table, caller.view.preset)
    return refresh() if added else notice(_("The list has them all already, or is full."))


@require_POST
@gm_only
def delete(caller: Caller, pk: int) -> HttpResponse:
    ReadyCharacter.objects.filter(table=caller.table, pk=pk).delete()
    return refresh()


@get_or_post
@gm_only
def first_fight(caller: Caller) -> HttpResponse:
    """On the page that invites, the first encounters. One tap starts it, and shows the fight."""
    if caller.request.method == "POST":
        if not open_characters(caller.view.state):
            return notice(_("Nobody has joined yet."))
        response = run(caller, DeployForm(caller.request.POST, caller.table))
        return response if response.status_code == REFUSED else redirect("fight", caller.table)
    prepared = Encounter.objects.filter(table=caller.table, groups__isnull=False).distinct()
    encounters = [] if caller.view.state.fight else prepared[:FIRST_ENCOUNTERS]
    return dialog(caller, "combat/ready/first_fight.html", {"encounters": encounters})
