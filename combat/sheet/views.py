from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from inventory.views.gear import sheet_to_show
from sns_site.rules.model.limits import Id
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    live_page,
    posted,
    run,
)
from sns_site.tables.wording import word

from .forms import AskForm, CheckForm, OwnListForm


@require_GET
@seated
def sheet(caller: Caller, who: Id = "") -> HttpResponse:
    return live_page(caller, "combat/sheet/page.html", subject=sheet_to_show(caller, who))


@get_or_post
@seated
def check(caller: Caller, who: Id) -> HttpResponse:
    fighter = caller.played(who)
    form = CheckForm(posted(caller.request), caller.view, fighter)
    title = _("A check for {name}").format(name=fighter.name)
    return command_dialog(caller, form, title, action=_("Roll"))


@get_or_post
@gm_only
def ask(caller: Caller) -> HttpResponse:
    form = AskForm(posted(caller.request), caller.view)
    if form.is_bound:
        return run(caller, form)
    return dialog(caller, "combat/sheet/ask.html", {"form": form})


@get_or_post
@gm_only
def own_list(caller: Caller, option: str) -> HttpResponse:
    form = OwnListForm(posted(caller.request), caller.view, Option(option))
    return command_dialog(caller, form, word(Option(option)))
