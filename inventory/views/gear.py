"""A fighter's gear on screen and on paper, and the party's rest."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from sns_site.rules.model.fighters import Side
from sns_site.rules.model.limits import Id
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.condition_labels import condition_in_full
from sns_site.tables.sheets.notes import text_of
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    live_page,
    posted,
)

from ..care import patient_buttons
from ..forms.rest import RestForm
from ..labels import describe, item_name
from ..rows import item_tags
from ..sheet import sheet_values


def sheet_to_show(caller: Caller, who: Id) -> Id:
    """The one that was asked for, or else the caller's first."""
    if who:
        return caller.open_sheet(who).id
    first = min(caller.view.played(), key=lambda f: f.side is not Side.PARTY, default=None)
    return first.id if first else ""


@require_GET
@seated
def gear(caller: Caller, who: Id = "") -> HttpResponse:
    return live_page(caller, "inventory/gear.html", subject=sheet_to_show(caller, who))


@require_GET
@seated
def printable(caller: Caller, who: Id) -> HttpResponse:
    fighter, preset = caller.open_sheet(who), caller.view.preset
    view = caller.view
    items = sorted(fighter.items, key=lambda item: not item.equipped)
    context = {
        "table": caller.table,
        "fighter": fighter,
        "preset": preset,
        "values": sheet_values(fighter, view),
        "note": text_of(caller.table, fighter.note),
        "conditions": [condition_in_full(condition, view) for condition in fighter.conditions],
        "items": [
            (item, item_name(item), describe(item, preset), list(item_tags(view, fighter, item)))
            for item in items
        ],
    }
    return render(caller.request, "inventory/printable.html", context)


@require_GET
@seated
def care(caller: Caller, who: Id, item_id: Id = "") -> HttpResponse:
    """Asks on whom an item is used, or without one, who gets first aid."""
    carer = caller.played(who)
    item = next((each for each in carer.items if each.id == item_id), None)
    if item_id and not item:
        raise Http404
    title = _("Use {item} on").format(item=item_name(item)) if item else _("First aid for")
    buttons = list(patient_buttons(caller.view, carer, item))
    return dialog(caller, "tables/choice.html", {"title": title, "buttons": buttons})


@get_or_post
@gm_only
def rest(caller: Caller) -> HttpResponse:
    form = RestForm(posted(caller.request), caller.view.preset)
    return command_dialog(caller, form, _("Rest"), action=_("Heal the party"))
