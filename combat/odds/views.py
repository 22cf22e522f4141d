from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET

from sns_site.rules.visibility.view import View
from sns_site.tables.access.callers import Caller, seated

from .figures import answer_figures, attack_figures


@require_GET
@seated
def attack(caller: Caller) -> HttpResponse:
    return JsonResponse(attack_figures(_with_odds(caller), caller.request.GET))


@require_GET
@seated
def answers(caller: Caller) -> HttpResponse:
    return JsonResponse(answer_figures(_with_odds(caller)))


def _with_odds(caller: Caller) -> View:
    if not caller.view.state.options.odds:
        raise Http404
    return caller.view
