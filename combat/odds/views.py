from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from sns_site.rules.view import View
from sns_site.tables.visits import Visit, seated

from ..panel.draft import DraftForm
from .fillings import Fillings, answer_fillings, attack_fillings


@require_GET
@seated
def attack(visit: Visit) -> HttpResponse:
    return _filled(visit, attack_fillings(_with_odds(visit), DraftForm(visit.request.GET)))


@require_GET
@seated
def answers(visit: Visit) -> HttpResponse:
    return _filled(visit, answer_fillings(_with_odds(visit)))


def _with_odds(visit: Visit) -> View:
    if not visit.view.state.options.odds:
        raise Http404
    return visit.view


def _filled(visit: Visit, fillings: Fillings) -> HttpResponse:
    return render(visit.request, "combat/odds.html", {"fillings": fillings.items()})
