from django.http import HttpResponse
from django.views.decorators.http import require_GET

from sns_site.tables.views.responses import live_page
from sns_site.tables.visits import Visit, seated

from .book import ABOUT_RULINGS, CREDIT, chapters_for


@require_GET
@seated
def rules(visit: Visit) -> HttpResponse:
    chapters = chapters_for([visit.view.preset])
    context = {"chapters": chapters, "credit": CREDIT, "about_rulings": ABOUT_RULINGS}
    return live_page(visit, "combat/rules.html", context)
