"""The fight page, its action form, and the table screen."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from combat.panel.submission import submitted_form
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.addresses import share_url, url
from sns_site.tables.live.offers import obstacle_to
from sns_site.tables.templating import qr_code
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    live_page,
    notice,
    posted,
    run,
)
from sns_site.tables.wording import reason

from ..forms.dialogs import AnswerForm, MarkerForm, RollForm, StartForm, SupplyForm
from ..panel.region import panel


@require_GET
@seated
def fight(caller: Caller) -> HttpResponse:
    if not (caller.viewer.gm or caller.viewer.fighters):
        return redirect("screen", caller.table)
    return live_page(caller, "combat/fight.html")


@require_GET
@seated
def screen(caller: Caller) -> HttpResponse:
    """Shows what players may see, even in the GM's own browser."""
    if not caller.snapshot.shows_screen(caller.browser):
        raise Http404
    caller.viewer = Viewer()
    return live_page(caller, "combat/screen.html", public=True)


@require_GET
@seated
def join_qr(caller: Caller) -> HttpResponse:
    if not (code := caller.scene().code):
        raise Http404
    link = share_url(caller.request, url("join", code))
    return HttpResponse(qr_code(link), content_type="image/svg+xml")


@require_GET
@seated
def draft(caller: Caller) -> HttpResponse:
    return HttpResponse(str(panel(caller.scene(), caller.request.GET) or ""))


@require_POST
@seated
def act(caller: Caller) -> HttpResponse:
    sent = caller.request.POST
    if sent.get("tab") and sent["tab"] != sent.get("shown_tab", sent["tab"]):
        return notice(_("The form had not caught up with your choice. Tap again."))
    try:
        form = submitted_form(caller.view, sent)
    except Refused as refusal:
        return notice(reason(refusal))
    return run(caller, form)


@get_or_post
@seated
def answer(caller: Caller, who: Id, attack: Id) -> HttpResponse:
    fighter = caller.played(who)
    form = AnswerForm(posted(caller.request), who=who, attack=attack)
    return command_dialog(caller, form, fighter.name, action=_("Answer"))


@get_or_post
@seated
def supply(caller: Caller, cue: str) -> HttpResponse:
    form = SupplyForm(posted(caller.request), cue)
    return command_dialog(caller, form, _("Enter the result"))


@get_or_post
@seated
def roll(caller: Caller) -> HttpResponse:
    roller = None if caller.viewer.gm else next(iter(caller.view.played()), None)
    if not (roller or caller.viewer.gm):
        raise Http404
    form = RollForm(posted(caller.request), caller.view, roller)
    if roller and not form.is_bound:
        form.bar(obstacle_to(caller.view, RollDice(who=roller.id)))
    return command_dialog(caller, form, _("Roll dice"), action=_("Roll"))


@get_or_post
@gm_only
def start(caller: Caller) -> HttpResponse:
    form = StartForm(posted(caller.request), caller.view)
    return command_dialog(caller, form, _("Start the fight"), action=_("Start the fight"))


@get_or_post
@gm_only
def add_marker(caller: Caller) -> HttpResponse:
    form = MarkerForm(posted(caller.request), caller.view)
    return command_dialog(caller, form, _("New marker"), action=_("Add"))


@require_GET
@gm_only
def shortcuts(caller: Caller) -> HttpResponse:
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
        "E": _("Hurt, heal or afflict"),
        "M": _("New marker"),
        "R": _("Roll dice"),
        "I": _("Invite"),
        "?": _("This help"),
    }
    return dialog(caller, "combat/shortcuts.html", {"shortcuts": keys.items()})
