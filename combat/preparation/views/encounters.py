"""Preparing encounters, and starting one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from combat.models import Encounter, Group
from inventory.searching import matches
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.views.responses import (
    dialog,
    form_dialog,
    get_or_post,
    notice,
    posted,
    refresh,
    run,
)

from ..capture import on_the_board, save_board
from ..forms import DeployForm, EncounterForm, GroupForm
from ..library import LibraryFull, adding_to_library
from ..wording import line_up_text, start_tags
from .library import LONG_LIST, encounters_of, enemy_choices, save_row


@get_or_post
@gm_only
def start(caller: Caller) -> HttpResponse:
    if caller.request.method == "POST":
        return run(caller, DeployForm(caller.request.POST, caller.table))
    unit, query = caller.view.preset.clock.unit, caller.request.GET.get("q", "")
    listed = [
        (each, " · ".join(filter(None, (line_up_text(each, unit), *start_tags(each)))))
        for each in encounters_of(caller)
    ]
    context = {
        "encounters": [(each, text) for each, text in listed if matches(query, each.name, text)],
        "searched": len(listed) > LONG_LIST,
        "q": query,
    }
    return dialog(caller, "combat/preparation/encounters.html", context)


@get_or_post
@gm_only
def edit(caller: Caller, pk: int | None = None) -> HttpResponse:
    encounter = Encounter(table_id=caller.table) if pk is None else _encounter(caller, pk)
    form = EncounterForm(posted(caller.request), encounter)
    if not form.is_valid():
        return form_dialog(caller, form, encounter.name or _("New encounter"))
    return save_row(caller, form.encounter())


@get_or_post
@gm_only
def from_the_board(caller: Caller) -> HttpResponse:
    state, encounter = caller.view.state, Encounter(table_id=caller.table)
    if fight := state.fight:
        encounter.opening, encounter.has_cover = fight.opening, fight.has_cover
    form = EncounterForm(posted(caller.request), encounter)
    if not on_the_board(state):
        return notice(_("No enemy stands on the board."))
    if form.is_valid():
        try:
            with adding_to_library(caller):
                save_board(form.encounter(), state)
        except LibraryFull as full:
            form.add_error(None, str(full))
        else:
            return refresh()
    return form_dialog(caller, form, _("Save the board as an encounter"))


@require_POST
@gm_only
def delete(caller: Caller, pk: int) -> HttpResponse:
    Encounter.objects.filter(table=caller.table, pk=pk).delete()
    return refresh()


@get_or_post
@gm_only
def add_group(caller: Caller, pk: int) -> HttpResponse:
    encounter = _encounter(caller, pk)
    form = GroupForm(posted(caller.request), caller.table, caller.view, Group(encounter=encounter))
    if form.is_valid():
        return save_row(caller, form.group())
    if form.is_bound:
        return notice(form.complaint())
    context = {"title": encounter.name, "form": form, **enemy_choices(caller)}
    return dialog(caller, "combat/preparation/add_group.html", context)


@get_or_post
@gm_only
def edit_group(caller: Caller, pk: int) -> HttpResponse:
    group = get_object_or_404(Group, encounter__table=caller.table, pk=pk)
    form = GroupForm(posted(caller.request), caller.table, caller.view, group)
    if not form.is_valid():
        return form_dialog(caller, form, group.encounter.name)
    form.group().save()
    return refresh()


@require_POST
@gm_only
def delete_group(caller: Caller, pk: int) -> HttpResponse:
    Group.objects.filter(encounter__table=caller.table, pk=pk).delete()
    return refresh()


def _encounter(caller: Caller, pk: int) -> Encounter:
    return get_object_or_404(Encounter, table=caller.table, pk=pk)
