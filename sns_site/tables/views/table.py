"""What every seat can do at its table."""

from django.http import HttpResponse
from django.views.decorators.http import require_GET, require_POST

from ..forms import ButtonForm
from ..live.entries import log_of
from ..models import Step
from ..recent import newest_first
from ..visits import Visit, seated
from .responses import dialog, live_page, run

LOG_PAGE = 100


@require_POST
@seated
def press(visit: Visit) -> HttpResponse:
    return run(visit, ButtonForm(visit.request.POST))


@require_GET
@seated
def menu(visit: Visit) -> HttpResponse:
    view = visit.view
    characters = [] if view.viewer.gm else view.played()
    context = {"view": view, "characters": characters, "device": visit.device.name}
    return dialog(visit, "tables/menu.html", context)


@require_GET
@seated
def log(visit: Visit) -> HttpResponse:
    return live_page(visit, "tables/log_page.html")


@require_GET
@seated
def whole_log(visit: Visit, before: int | None = None) -> HttpResponse:
    steps = Step.objects.filter(table=visit.table)
    entries = newest_first(steps if before is None else steps.filter(version__lt=before))
    rows = log_of(entries, visit.viewer, LOG_PAGE)
    context = {"rows": rows, "older": rows[-1].version if len(rows) == LOG_PAGE else None}
    return live_page(visit, "tables/whole_log.html", context)
