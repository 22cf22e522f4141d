"""Looking back on a fight."""

from django.http import Http404, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from sns_site.rules.model.events import Events
from sns_site.rules.model.fighters import Side
from sns_site.rules.protocols import TimeUnit
from sns_site.rules.visibility.viewer import Viewer
from sns_site.tables.access.callers import Caller, seated
from sns_site.tables.live.log.entries import lines_of
from sns_site.tables.views.responses import attachment, live_page

from .charts import axis_of, rows_of, shape_of
from .fights import account_of, openings_around
from .summary import closing_lines, field_and_aid
from .tally import Activity, Recap
from .transcripts import MARKUPS, transcript, unit_name


@require_GET
@seated
def recap(caller: Caller, start: int | None = None) -> HttpResponse:
    account = account_of(caller.table, caller.viewer, start)
    if account is None:
        if start is not None:
            raise Http404
        return live_page(caller, "combat/recap/page.html")
    clock = caller.view.preset.clock
    in_rounds = clock.unit is TimeUnit.ROUND
    summed = Recap(account.steps, spread=in_rounds)
    axis = axis_of(summed, stretches=in_rounds)
    rows = rows_of(summed, axis)
    drawn = {symbol.activity for row in rows for symbol in row.symbols}
    openings = openings_around(caller.table, caller.viewer, account.start)
    context = {
        "account": account,
        "fights": [(version, _opponents(events)) for version, events in openings.items()],
        "unit": unit_name(clock),
        "length": int(summed.end),
        "axis": axis,
        "rows": rows,
        "legend": [
            (activity, shape_of(activity, Side.PARTY)) for activity in Activity if activity in drawn
        ],
        "counts_ip": not in_rounds,
        "vague": any(row.vague for row in rows),
        "rough": any(row.tally.taken.rough for row in rows),
        "worn": [(each, *item) for each in summed.fighters for item in each.wear.items()],
        "notable": [(each, told) for each in summed.fighters if (told := [*field_and_aid(each)])],
        "markups": MARKUPS,
    }
    return live_page(caller, "combat/recap/page.html", context)


@require_GET
@seated
def export(caller: Caller, start: int, markup: str) -> HttpResponse:
    """A download is made to be posted, so the GM gets the players' view unless they ask."""
    secrets = caller.viewer.gm and "secrets" in caller.request.GET
    reader = Viewer() if caller.viewer.gm and not secrets else caller.viewer
    account = account_of(caller.table, reader, start)
    if account is None or markup not in MARKUPS:
        raise Http404
    chosen, scene = MARKUPS[markup], caller.scene()
    lines = (line for events in account.steps for line in lines_of(events))
    title, name = scene.name, f"{slugify(scene.name) or 'fight'}-{start}"
    if secrets:
        title = _("{table} · for the GM only, with secrets").format(table=title)
        name += "-" + slugify(_("GM only"))
    text = transcript(chosen, title, unit_name(scene.view.preset.clock), lines)
    text += closing_lines(chosen, Recap(account.steps))
    return attachment(text, f"{name}.{chosen.extension}", f"{chosen.content_type}; charset=utf-8")


def _opponents(opening: Events) -> str:
    names = [each.name for each in Recap([opening]).fighters if each.side is Side.ENEMIES]
    return ", ".join(names) or _("Fight")
