from django.http import HttpResponse
from django.views.decorators.http import require_GET

from sns_site.tables.access.callers import Caller, seated
from sns_site.tables.views.responses import live_page

from .book import ABOUT_RULINGS, CREDIT, chapters_for


@require_GET
@seated
def rules(caller: Caller) -> HttpResponse:
    chapters = chapters_for([caller.view.preset])
    context = {"chapters": chapters, "credit": CREDIT, "about_rulings": ABOUT_RULINGS}
    return live_page(caller, "combat/rules.html", context)
