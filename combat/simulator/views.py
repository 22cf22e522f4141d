"""Trying an encounter. One response owns each trial, so no worker needs to know of another's."""

from collections.abc import Generator
from contextlib import closing

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation

from sns_site.rules.actions.fight import Deploy
from sns_site.rules.model.fighters import Side
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.views.responses import get_or_post, live_page, notice, posted
from sns_site.tables.wording import reason

from ..models import Encounter
from .charts import charts
from .child import Order
from .forms import TrialForm
from .running import CutShort, tallies
from .streaming import event_stream


@get_or_post
@gm_only
def trial(caller: Caller, pk: int | None = None) -> HttpResponseBase:
    encounter = None if pk is None else get_object_or_404(Encounter, table=caller.table, pk=pk)
    form = TrialForm(posted(caller.request), caller.view.preset)
    if form.is_bound and not form.is_valid():
        return notice(form.complaint())
    context: dict[str, object] = {"encounter": encounter, "form": form}
    tactics = form.tactics() if form.is_bound else Tactics()
    try:
        lined_up = line_up(
            caller.view.state, tactics, Deploy(encounter.joins()) if encounter else None
        )
    except Refused as refusal:
        if form.is_bound:
            return notice(reason(refusal))
        context["problem"] = reason(refusal)
    else:
        if form.is_bound:
            order = Order(lined_up, form.cleaned_data["runs"])
            return event_stream(_frames(caller, order, translation.get_language()))
        context["sides"] = [(side, lined_up.side(side)) for side in Side]
    return live_page(caller, "combat/trial.html", context)


def _frames(caller: Caller, order: Order, language: str | None) -> Generator[str, None, None]:
    shown: dict[str, object] = {"runs": order.runs, "played": 0}

    def frame() -> str:
        return render_to_string("combat/trial_results.html", shown)

    estimates = tallies(order, caller.table, caller.browser)
    with translation.override(language), closing(estimates):
        try:
            for tally in estimates:
                if tally.runs:
                    shown |= charts(order.trial, tally) | {"played": tally.runs}
                yield frame()
        except CutShort as cause:
            shown["problem"] = str(cause)
            yield frame()
