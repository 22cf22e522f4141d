"""The enemy library and the encounters."""

from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet, RestrictedError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.model.fighters import Side
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.access.seating import tables_of
from sns_site.tables.views.responses import (
    dialog,
    form_dialog,
    get_or_post,
    live_page,
    notice,
    posted,
    refresh,
    run,
)

from ..forms.new_sheet import NewSheetForm
from ..forms.preparation import DeployForm, EncounterForm, GroupForm, SummonForm
from ..library import LibraryFull, check_size, sheet_summary
from ..models import MAX_GROUPS, Encounter, Enemy, Group
from ..samples import blank_sheet

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
Row = TypeVar("Row", Enemy, Encounter)


def _enemies(caller: Caller) -> list[tuple[int, str, str]]:
    sheets = {enemy.pk: enemy.sheet for enemy in Enemy.objects.filter(table=caller.table)}
    return [(pk, sheet.name, sheet_summary(sheet)) for pk, sheet in sheets.items()]


def _encounters(caller: Caller) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=caller.table).prefetch_related("groups__enemy")


@require_GET
@gm_only
def prepare(caller: Caller) -> HttpResponse:
    context = {
        "enemies": _enemies(caller),
        "encounters": _encounters(caller),
        "other_tables": tables_of(caller.browser, as_gm=True).exclude(pk=caller.table),
    }
    return live_page(caller, "combat/prepare.html", context)


@get_or_post
@gm_only
def add(caller: Caller) -> HttpResponse:
    if caller.request.method == "POST":
        return run(caller, SummonForm(caller.request.POST, caller.table))
    return dialog(caller, "combat/add.html", {"enemies": _enemies(caller), "counts": COUNTS})


@get_or_post
@gm_only
def encounters(caller: Caller) -> HttpResponse:
    if caller.request.method == "POST":
        return run(caller, DeployForm(caller.request.POST, caller.table))
    return dialog(caller, "combat/encounters.html", {"encounters": _encounters(caller)})


def _new_or_found(caller: Caller, model: type[Row], pk: int | None) -> Row:
    if pk is None:
        return model(table_id=caller.table)
    return get_object_or_404(model, table=caller.table, pk=pk)


def _save(caller: Caller, row: Enemy | Encounter) -> HttpResponse:
    try:
        with transaction.atomic():
            row.save()
            check_size(caller.table)
    except LibraryFull as full:
        return notice(str(full))
    return refresh()


@get_or_post
@gm_only
def edit_enemy(caller: Caller, pk: int | None = None) -> HttpResponse:
    enemy = _new_or_found(caller, Enemy, pk)
    sheet = enemy.sheet if enemy.pk else blank_sheet(caller.view.preset, Side.ENEMIES)
    form = NewSheetForm(posted(caller.request), caller.table, caller.view.preset, sheet)
    if not form.is_valid():
        return form_dialog(caller, form, sheet.name or _("New enemy"))
    enemy.sheet = form.sheet()
    return _save(caller, enemy)


@require_POST
@gm_only
def delete_enemy(caller: Caller, pk: int) -> HttpResponse:
    try:
        Enemy.objects.filter(table=caller.table, pk=pk).delete()
    except RestrictedError:
        return notice(_("An encounter still uses this enemy. Take it out there first."))
    return refresh()


@get_or_post
@gm_only
def edit_encounter(caller: Caller, pk: int | None = None) -> HttpResponse:
    encounter = _new_or_found(caller, Encounter, pk)
    form = EncounterForm(posted(caller.request), initial={"name": encounter.name})
    if not form.is_valid():
        return form_dialog(caller, form, encounter.name or _("New encounter"))
    encounter.name = form.cleaned_data["name"]
    return _save(caller, encounter)


@require_POST
@gm_only
def delete_encounter(caller: Caller, pk: int) -> HttpResponse:
    Encounter.objects.filter(table=caller.table, pk=pk).delete()
    return refresh()


@get_or_post
@gm_only
def add_group(caller: Caller, pk: int) -> HttpResponse:
    encounter = get_object_or_404(Encounter, table=caller.table, pk=pk)
    form = GroupForm(posted(caller.request), caller.table)
    if form.is_valid() and encounter.groups.count() >= MAX_GROUPS:
        message = _("An encounter holds at most {limit} groups.")
        form.add_error(None, message.format(limit=MAX_GROUPS))
    if not form.is_valid():
        return form_dialog(caller, form, encounter.name, action=_("Add"))
    encounter.groups.add(form.group(), bulk=False)
    return refresh()


@require_POST
@gm_only
def delete_group(caller: Caller, pk: int) -> HttpResponse:
    Group.objects.filter(encounter__table=caller.table, pk=pk).delete()
    return refresh()
