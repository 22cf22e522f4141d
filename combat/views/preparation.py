"""The enemy library and the encounters."""

from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet, RestrictedError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.fighters import Side
from sns_site.tables.seating import tables_of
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
from sns_site.tables.visits import Visit, gm_only

from ..forms.new_sheet import NewSheetForm
from ..forms.preparation import DeployForm, EncounterForm, GroupForm, SummonForm
from ..library import LibraryFull, check_size, sheet_summary
from ..models import MAX_GROUPS, Encounter, Enemy, Group
from ..samples import blank_sheet

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
Row = TypeVar("Row", Enemy, Encounter)


def _enemies(visit: Visit) -> list[tuple[int, str, str]]:
    sheets = {enemy.pk: enemy.sheet for enemy in Enemy.objects.filter(table=visit.table)}
    return [(pk, sheet.name, sheet_summary(sheet)) for pk, sheet in sheets.items()]


def _encounters(visit: Visit) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=visit.table).prefetch_related("groups__enemy")


@require_GET
@gm_only
def prepare(visit: Visit) -> HttpResponse:
    context = {
        "enemies": _enemies(visit),
        "encounters": _encounters(visit),
        "other_tables": tables_of(visit.browser, as_gm=True).exclude(pk=visit.table),
    }
    return live_page(visit, "combat/prepare.html", context)


@get_or_post
@gm_only
def add(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return run(visit, SummonForm(visit.request.POST, visit.table))
    return dialog(visit, "combat/add.html", {"enemies": _enemies(visit), "counts": COUNTS})


@get_or_post
@gm_only
def encounters(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return run(visit, DeployForm(visit.request.POST, visit.table))
    return dialog(visit, "combat/encounters.html", {"encounters": _encounters(visit)})


def _new_or_found(visit: Visit, model: type[Row], pk: int | None) -> Row:
    if pk is None:
        return model(table_id=visit.table)
    return get_object_or_404(model, table=visit.table, pk=pk)


def _save(visit: Visit, row: Enemy | Encounter) -> HttpResponse:
    try:
        with transaction.atomic():
            row.save()
            check_size(visit.table)
    except LibraryFull as full:
        return notice(str(full))
    return refresh()


@get_or_post
@gm_only
def edit_enemy(visit: Visit, pk: int | None = None) -> HttpResponse:
    enemy = _new_or_found(visit, Enemy, pk)
    sheet = enemy.sheet if enemy.pk else blank_sheet(visit.view.preset, Side.ENEMIES)
    form = NewSheetForm(posted(visit.request), visit.table, visit.view.preset, sheet)
    if not form.is_valid():
        return form_dialog(visit, form, sheet.name or _("New enemy"))
    enemy.sheet = form.sheet()
    return _save(visit, enemy)


@require_POST
@gm_only
def delete_enemy(visit: Visit, pk: int) -> HttpResponse:
    try:
        Enemy.objects.filter(table=visit.table, pk=pk).delete()
    except RestrictedError:
        return notice(_("An encounter still uses this enemy. Take it out there first."))
    return refresh()


@get_or_post
@gm_only
def edit_encounter(visit: Visit, pk: int | None = None) -> HttpResponse:
    encounter = _new_or_found(visit, Encounter, pk)
    form = EncounterForm(posted(visit.request), initial={"name": encounter.name})
    if not form.is_valid():
        return form_dialog(visit, form, encounter.name or _("New encounter"))
    encounter.name = form.cleaned_data["name"]
    return _save(visit, encounter)


@require_POST
@gm_only
def delete_encounter(visit: Visit, pk: int) -> HttpResponse:
    Encounter.objects.filter(table=visit.table, pk=pk).delete()
    return refresh()


@get_or_post
@gm_only
def add_group(visit: Visit, pk: int) -> HttpResponse:
    encounter = get_object_or_404(Encounter, table=visit.table, pk=pk)
    form = GroupForm(posted(visit.request), visit.table)
    if form.is_valid() and encounter.groups.count() >= MAX_GROUPS:
        message = _("An encounter holds at most {limit} groups.")
        form.add_error(None, message.format(limit=MAX_GROUPS))
    if not form.is_valid():
        return form_dialog(visit, form, encounter.name, action=_("Add"))
    encounter.groups.add(form.group(), bulk=False)
    return refresh()


@require_POST
@gm_only
def delete_group(visit: Visit, pk: int) -> HttpResponse:
    Group.objects.filter(encounter__table=visit.table, pk=pk).delete()
    return refresh()
