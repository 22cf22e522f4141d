"""Trying an encounter. One response owns each trial, so no worker needs to know of another's."""

from collections.abc import Generator, Iterator
from contextlib import closing

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from sns_site.rules.model.fighters import Side
from sns_site.rules.presets import PRESETS
from sns_site.rules.simulation.trial import Tactics, Trial, line_up
from sns_site.rules.tactics import USUAL_DISTANCE
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.views.responses import get_or_post, live_page, notice, posted
from sns_site.tables.wording import reason, word

from ..models import Encounter
from ..preparation.wording import arrival_text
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
        lined_up = line_up(caller.view.state, tactics, encounter.deploy() if encounter else None)
    except Refused as refusal:
        if form.is_bound:
            return notice(reason(refusal))
        context["problem"] = reason(refusal)
    else:
        if form.is_bound:
            order = Order(lined_up, form.cleaned_data["runs"])
            return event_stream(_frames(caller, order, translation.get_language()))
        context["scene_tags"] = list(_scene_tags(lined_up))
        context["sides"] = [(side, list(_names(lined_up, side))) for side in Side]
    return live_page(caller, "combat/simulator/page.html", context)


def _scene_tags(trial: Trial) -> Iterator[str]:
    if trial.start.surprised:
        yield word(EventKind.SURPRISED).format(side=word(trial.start.surprised))
    if trial.start.field:
        yield _("With a field")
        yield _("{metres} m apart").format(metres=trial.start.opening)
    else:
        yield _("Without a field")
        yield _("Shots at {metres} m").format(metres=USUAL_DISTANCE)


def _names(trial: Trial, side: Side) -> Iterator[str]:
    unit = PRESETS[trial.state.rules].clock.unit
    for fighter in trial.side(side):
        late = fighter.arrival and arrival_text(fighter.arrival.at, unit)
        yield f"{fighter.name} ({late})" if late else fighter.name


def _frames(caller: Caller, order: Order, language: str | None) -> Generator[str, None, None]:
    shown: dict[str, object] = {"runs": order.runs, "played": 0}

    def frame() -> str:
        return render_to_string("combat/simulator/results.html", shown)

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
