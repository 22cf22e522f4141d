"""The fight page, its action form, and the table screen."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.commands import RemoveFallen, RollDice
from sns_site.rules.limits import Id
from sns_site.rules.viewer import Viewer
from sns_site.tables.addresses import share_url, url
from sns_site.tables.live.offers import obstacle_to, plain_offer
from sns_site.tables.templating import qr_code
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    live_page,
    posted,
    run,
)
from sns_site.tables.visits import Visit, gm_only, seated

from ..forms.dialogs import AnswerForm, MarkerForm, RollForm, StartForm, SupplyForm
from ..panel.draft import ActionForm, DraftForm
from ..panel.region import panel


@require_GET
@seated
def fight(visit: Visit) -> HttpResponse:
    if not (visit.viewer.gm or visit.viewer.fighters):
        return redirect("screen", visit.table)
    return live_page(visit, "combat/fight.html")


@require_GET
@seated
def screen(visit: Visit) -> HttpResponse:
    """Shows what players may see, even in the GM's own browser."""
    if not visit.snapshot.shows_screen(visit.browser):
        raise Http404
    visit.viewer = Viewer()
    return live_page(visit, "combat/screen.html", public=True)


@require_GET
@seated
def join_qr(visit: Visit) -> HttpResponse:
    if not (code := visit.scene().code):
        raise Http404
    link = share_url(visit.request, url("join", code))
    return HttpResponse(qr_code(link), content_type="image/svg+xml")


@require_GET
@seated
def draft(visit: Visit) -> HttpResponse:
    return HttpResponse(str(panel(visit.scene(), DraftForm(visit.request.GET)) or ""))


@require_POST
@seated
def act(visit: Visit) -> HttpResponse:
    return run(visit, ActionForm(visit.request.POST))


@get_or_post
@seated
def answer(visit: Visit, who: Id, attack: Id) -> HttpResponse:
    fighter = visit.played(who)
    form = AnswerForm(posted(visit.request), who=who, attack=attack)
    return command_dialog(visit, form, fighter.name, action=_("Answer"))


@get_or_post
@seated
def supply(visit: Visit, cue: str) -> HttpResponse:
    form = SupplyForm(posted(visit.request), cue)
    return command_dialog(visit, form, _("Enter the result"))


@get_or_post
@seated
def roll(visit: Visit) -> HttpResponse:
    roller = None if visit.viewer.gm else next(iter(visit.view.played()), None)
    if not (roller or visit.viewer.gm):
        raise Http404
    form = RollForm(posted(visit.request), roller)
    if roller and not form.is_bound:
        form.bar(obstacle_to(visit.view, RollDice(who=roller.id)))
    return command_dialog(visit, form, _("Roll dice"), action=_("Roll"))


@get_or_post
@gm_only
def start(visit: Visit) -> HttpResponse:
    form = StartForm(posted(visit.request), visit.view)
    return command_dialog(visit, form, _("Add to the start ticks"), action=_("Start the fight"))


@require_GET
@gm_only
def clear_fallen(visit: Visit) -> HttpResponse:
    buttons = [
        plain_offer(visit.view, RemoveFallen(pool=True), _("Pool the loot first"), style="primary"),
        plain_offer(visit.view, RemoveFallen(), _("Clear them with their gear")),
    ]
    context = {"title": _("Clear the fallen"), "buttons": buttons}
    return dialog(visit, "tables/choice.html", context)


@get_or_post
@gm_only
def add_marker(visit: Visit) -> HttpResponse:
    form = MarkerForm(posted(visit.request), visit.view)
    return command_dialog(visit, form, _("New marker"), action=_("Add"))


@require_GET
@gm_only
def shortcuts(visit: Visit) -> HttpResponse:
    keys = {
        "1 – 9": _("Choose a target"),
        _("Enter"): _("Do the chosen action"),
        "G": _("All enemies who are due attack the target"),
        "D / H / A": _("Defend / take the hit / abandon"),
        "Z / Y": _("Undo / redo"),
        "S": _("Start the fight"),
        "N": _("Next round, or step to the next fighter"),
        "T": _("Step one tick"),
        "P": _("Pause or resume"),
        "+": _("Add fighters"),
        "M": _("New marker"),
        "R": _("Roll dice"),
        "I": _("Invite"),
        "?": _("This help"),
    }
    return dialog(visit, "combat/shortcuts.html", {"shortcuts": keys.items()})
