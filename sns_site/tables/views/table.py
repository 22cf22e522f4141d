"""What every seat can do at its table."""

from django.http import HttpResponse
from django.views.decorators.http import require_GET, require_POST

from ..access.callers import Caller, seated
from ..forms import ButtonForm
from ..journal.recent import newest_first
from ..live.log.entries import Cast, log_of
from ..models import Step
from .responses import dialog, live_page, run

LOG_PAGE = 100


@require_POST
@seated
def press(caller: Caller) -> HttpResponse:
    return run(caller, ButtonForm(caller.request.POST))


@require_GET
@seated
def menu(caller: Caller) -> HttpResponse:
    view = caller.view
    characters = [] if view.viewer.gm else view.played()
    context = {"view": view, "characters": characters, "device": caller.device.name}
    return dialog(caller, "tables/menu.html", context)


@require_GET
@seated
def log(caller: Caller) -> HttpResponse:
    return live_page(caller, "tables/log_page.html")


@require_GET
@seated
def whole_log(caller: Caller, before: int | None = None) -> HttpResponse:
    steps = Step.objects.filter(table=caller.table)
    entries = newest_first(steps if before is None else steps.filter(version__lt=before))
    rows = Cast(caller.table, caller.view).with_tokens(log_of(entries, caller.viewer, LOG_PAGE))
    context = {"rows": rows, "older": rows[-1].version if len(rows) == LOG_PAGE else None}
    return live_page(caller, "tables/whole_log.html", context)
