"""The page for preparing, and the enemy library."""

from django.db.models import Prefetch, QuerySet, RestrictedError
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from combat.forms.new_sheet import NewSheetForm
from combat.models import Encounter, Enemy, Group
from combat.reinforcements import reinforcement_buttons
from combat.samples import blank_sheet
from inventory.searching import matches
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

from ..capture import on_the_board
from ..forms import SummonForm
from ..library import LibraryFull, adding_to_library, told_apart
from ..wording import group_tags, line_up_text, start_tags

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)
# A list with more entries gets a search field.
LONG_LIST = 8


def encounters_of(caller: Caller) -> QuerySet[Encounter]:
    groups = Prefetch("groups", Group.objects.select_related("enemy"))
    return Encounter.objects.filter(table=caller.table).prefetch_related(groups)


def enemy_choices(caller: Caller) -> dict[str, object]:
    """The context of `enemy_choices.html`."""
    query, listed = caller.request.GET.get("q", ""), told_apart(_library(caller))
    found = [each for each in listed if matches(query, each.label, each.summary)]
    return {"enemies": found, "q": query, "searched": len(listed) > LONG_LIST}


def _library(caller: Caller) -> QuerySet[Enemy]:
    return Enemy.objects.filter(table=caller.table)


@require_GET
@gm_only
def prepare(caller: Caller) -> HttpResponse:
    query, unit = caller.request.GET.get("q", ""), caller.view.preset.clock.unit
    listed, planned = told_apart(_library(caller)), encounters_of(caller)
    labels = {each.pk: each.label for each in listed}

    def rows(encounter: Encounter) -> list[tuple[int, str, list[str]]]:
        return [
            (group.pk, f"{group.count} × {labels[group.enemy_id]}", list(group_tags(group, unit)))
            for group in encounter.groups.all()
        ]

    context = {
        "q": query,
        "searched": max(len(listed), len(planned)) > LONG_LIST,
        "enemies": [each for each in listed if matches(query, each.label, each.summary)],
        "encounters": [
            (each, list(start_tags(each)), rows(each))
            for each in planned
            if not query or matches(query, each.name, each.notes, line_up_text(each, unit))
        ],
        "has_board": bool(on_the_board(caller.view.state)),
        "other_tables": tables_of(caller.browser, as_gm=True).exclude(pk=caller.table),
    }
    return live_page(caller, "combat/preparation/page.html", context)


@get_or_post
@gm_only
def add(caller: Caller) -> HttpResponse:
    form = SummonForm(posted(caller.request), caller.table, caller.view)
    if form.is_bound:
        return run(caller, form)
    context = {"form": form, "counts": COUNTS, "waiting": reinforcement_buttons(caller.view)}
    return dialog(caller, "combat/preparation/add.html", context | enemy_choices(caller))


def save_row(caller: Caller, row: Enemy | Encounter | Group) -> HttpResponse:
    try:
        with adding_to_library(caller):
            row.save()
    except LibraryFull as full:
        return notice(str(full))
    return refresh()


@get_or_post
@gm_only
def new_enemy(caller: Caller) -> HttpResponse:
    sheet = blank_sheet(caller.view.preset, Side.ENEMIES)
    form = NewSheetForm(posted(caller.request), caller.table, caller.view, sheet)
    if not form.is_valid():
        return form_dialog(caller, form, _("New enemy"))
    return save_row(caller, Enemy.of(caller.table, form.sheet()))


@require_POST
@gm_only
def delete_enemy(caller: Caller, pk: int) -> HttpResponse:
    try:
        Enemy.objects.filter(table=caller.table, pk=pk).delete()
    except RestrictedError:
        return notice(_("An encounter still uses this enemy. Take it out there first."))
    return refresh()
