"""A fighter's gear on screen and on paper, and the party's rest."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from sns_site.rules.fighters import Fighter, Side
from sns_site.rules.limits import Id
from sns_site.tables.views.responses import (
    command_dialog,
    get_or_post,
    live_page,
    posted,
)
from sns_site.tables.visits import Visit, gm_only, seated

from ..forms import (
    RestForm,
)
from ..labels import describe, effect_label, item_name
from ..rows import item_tags
from ..sheet import sheet_values


def open_sheet(visit: Visit, who: Id) -> Fighter:
    if who not in visit.view.open_sheets:
        raise Http404
    return visit.view.state.fighters[who]


@require_GET
@seated
def gear(visit: Visit, who: Id = "") -> HttpResponse:
    if who:
        open_sheet(visit, who)
    else:
        first = min(visit.view.played(), key=lambda f: f.side is not Side.PARTY, default=None)
        who = first.id if first else ""
    return live_page(visit, "inventory/gear.html", subject=who)


@require_GET
@seated
def printable(visit: Visit, who: Id) -> HttpResponse:
    fighter, preset = open_sheet(visit, who), visit.view.preset
    view = visit.view
    items = sorted(fighter.items, key=lambda item: not item.equipped)
    context = {
        "table": visit.table,
        "fighter": fighter,
        "preset": preset,
        "values": sheet_values(fighter, preset),
        "conditions": [effect_label(effect) for effect in fighter.effects],
        "items": [
            (item, item_name(item), describe(item, preset), list(item_tags(view, fighter, item)))
            for item in items
        ],
    }
    return render(visit.request, "inventory/printable.html", context)


@get_or_post
@gm_only
def rest(visit: Visit) -> HttpResponse:
    form = RestForm(posted(visit.request), visit.view.preset)
    return command_dialog(visit, form, _("Rest"), action=_("Heal the party"))
