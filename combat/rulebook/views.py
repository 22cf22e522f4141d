"""Reading a table's rules, changing them, and moving them in a file."""

from django.http import Http404, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from sns_site.rules.conditions import own_conditions
from sns_site.rules.model.house_rules import HOUSE_WORDS
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.live.offers import plain_offer
from sns_site.tables.views.responses import (
    attachment,
    command_dialog,
    dialog,
    done,
    get_or_post,
    live_page,
    notice,
    posted,
)
from sns_site.tables.wording import reason

from .conditions import ListedConditionForm
from .forms import OptionsForm, form_for
from .rules_file import MAX_BYTES, NoRulesFile, read_rules, write_rules
from .settings import LISTS, TableSetting, in_words


@require_GET
@seated
def rules(caller: Caller) -> HttpResponse:
    return live_page(caller, "combat/rulebook/page.html")


@get_or_post
@gm_only
def options(caller: Caller) -> HttpResponse:
    return command_dialog(caller, OptionsForm(posted(caller.request), caller.view), _("Options"))


@get_or_post
@gm_only
def house_rule(caller: Caller, key: str) -> HttpResponse:
    if key not in HOUSE_WORDS and key not in LISTS:
        raise Http404
    view, state = caller.view, caller.view.state
    setting = TableSetting(key, view.preset, state.house, state.options)
    title = _("House rules") if isinstance(setting.value, int) else setting.label
    back = plain_offer(view, setting.command(setting.default), _("Back to the default"))
    form = form_for(posted(caller.request), state, setting)
    return command_dialog(
        caller, form, title, buttons=[replace(back, hint=in_words(setting.default))]
    )


@get_or_post
@gm_only
def condition(caller: Caller, place: int | None = None) -> HttpResponse:
    view = caller.view
    if place is not None and not 0 < place <= len(own_conditions(view.preset, view.state.options)):
        raise Http404
    form = ListedConditionForm(posted(caller.request), view, place)
    return command_dialog(caller, form, _("Condition"), buttons=[form.removal()] if place else [])


@require_GET
@gm_only
def download(caller: Caller) -> HttpResponse:
    name = slugify(f"{caller.snapshot.name} {_('House rules')}", allow_unicode=True)
    return attachment(write_rules(caller.view.state), f"{name}.json", "application/json")


@get_or_post
@gm_only
def upload(caller: Caller) -> HttpResponse:
    if caller.request.method == "GET":
        return dialog(caller, "combat/rulebook/load.html", {})
    if (file := caller.request.FILES.get("file")) is None:
        return notice(_("Choose a file first."))
    try:
        caller.submit(read_rules(file.read(MAX_BYTES), caller.view.state.options))
    except NoRulesFile as problem:
        return notice(str(problem))
    except Refused as refusal:
        return notice(reason(refusal))
    return done()
