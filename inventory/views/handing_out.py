"""Handing out items from the catalogue. The dialog stays open, and each tap gives one."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sns_site.rules.actions.hand_out import HandOut
from sns_site.rules.model.limits import Id
from sns_site.rules.model.trader import TRADER
from sns_site.rules.stacks import counted
from sns_site.rules.visibility.view import view_of
from sns_site.tables.access.callers import Caller, seated
from sns_site.tables.journal.snapshot import current
from sns_site.tables.live.offers import edit_obstacle
from sns_site.tables.views.responses import REFUSED, dialog, get_or_post, posted, run
from sns_site.tables.wording import word

from .. import catalogue
from ..forms.hand_out import USUAL_ROUNDS, HandOutForm
from ..labels import describe_with_price, held_label
from .items import check_keeps, describe_item

MOST_MATCHES = 40


@get_or_post
@seated
def add_item(caller: Caller, holder: Id) -> HttpResponse:
    """Players describe what they add, unless the GM lets them pick."""
    view, request = caller.view, caller.request
    if not (view.viewer.gm or (view.state.options.players_pick and not edit_obstacle(view))):
        return describe_item(caller, holder)
    if not (view.viewer.gm and holder == TRADER):
        check_keeps(caller, holder)
    form = HandOutForm(posted(request), caller.table, view, holder)
    if form.is_bound:
        return _hand_out(caller, form)
    query = request.GET.get("q")
    entries = catalogue.search(caller.table, query or "")
    count = entries.count()
    stock_all = ngettext("Stock {count} item", "Stock all {count} items", count)
    context = {
        "holder": holder,
        "form": form,
        "matches": [
            (e.pk, e.item.name, describe_with_price(view, e.item)) for e in entries[:MOST_MATCHES]
        ],
        "usual_rounds": USUAL_ROUNDS,
        "has_more": count > MOST_MATCHES,
        "stock_all": stock_all.format(count=count) if holder == TRADER and count else "",
    }
    template = "inventory/hand_out.html" if query is None else "inventory/matches.html"
    return dialog(caller, template, context)


def _hand_out(caller: Caller, form: HandOutForm) -> HttpResponse:
    response = run(caller, form)
    if response.status_code == REFUSED:
        return response
    command = form.command()
    state = view_of(current(caller.table).state, caller.viewer).state
    fighter = state.fighters.get(command.who) if isinstance(command, HandOut) else None
    if len(command.items) > 2:
        given = _("{count} kinds of item").format(count=len(command.items))
    else:
        given = word(tuple(map(counted, command.items)))
    context = {
        "receiver": fighter.name if fighter else "",
        "given": given,
        "ready": [held_label(item) for item in fighter.items if item.equipped] if fighter else [],
    }
    return dialog(caller, "inventory/handed_out.html", context)
