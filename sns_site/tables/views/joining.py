"""Getting a seat: by the join code, by a seat's own link, or from another seat at the table."""

import re

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET

from sns_site.rules.fighters import Fighter
from sns_site.rules.refusals import Refused

from .. import seating
from ..browsers import browser_of
from ..fields import field_for
from ..forms import BaseForm
from ..journal import new_command_id
from ..models import Occupant, Role, Seat, Table
from ..snapshot import Snapshot, current
from ..throttle import WRONG_CODES
from ..visits import Visit, command_id, seated
from ..words import reason
from .errors import error_page
from .responses import REFUSED, get_or_post, posted


class CharacterForm(BaseForm):
    name = field_for(Fighter, "name", label=gettext_lazy("Name"))
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_command_id, required=False)


@get_or_post
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    if WRONG_CODES.exceeded(request):
        return error_page(request, 429, _("Too many wrong codes"), _("Try again in a minute."))
    typed = code or request.GET.get("code", "")
    table = Table.objects.filter(code=re.sub("[^A-Z0-9]", "", typed.upper())).first()
    if table is None:
        WRONG_CODES.count(request)
        problem = _("No table has this code. Check it with the GM.")
        return render(request, "tables/code.html", {"code": typed, "problem": problem}, status=404)
    if not table.joining_open:
        return _closed(request)
    return _choose(request, current(table.pk))


@get_or_post
@seated
def choose_again(visit: Visit) -> HttpResponse:
    """For a second character, or in place of one that is gone, which closed joining allows."""
    snapshot, held = visit.snapshot, visit.viewer.fighters
    if not held:
        raise Http404
    if not snapshot.joining_open and held & snapshot.state.fighters.keys():
        return _closed(visit.request)
    return _choose(visit.request, snapshot)


def _closed(request: HttpRequest) -> HttpResponse:
    advice = _("Ask the GM to open it, or for your character's own link.")
    return error_page(request, 403, _("Joining is closed"), advice)


def _choose(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    browser, table, problem = browser_of(request), snapshot.table, ""
    chosen = request.POST.get("fighter")
    form = CharacterForm(None if chosen else posted(request))
    try:
        if chosen:
            return redirect("fight" if seating.claim(table, chosen, browser) else "waiting", table)
        if form.is_valid():
            seating.create_character(table, form.cleaned_data["name"], browser, command_id(request))
            return redirect("fight", table)
    except seating.SeatRefused as refusal:
        problem = str(refusal)
    except Refused as refusal:
        problem = reason(refusal)

    sitting = snapshot.sitting
    context = {
        "name": snapshot.name,
        "characters": [(f.id, f.name) for f in seating.open_characters(snapshot.state)],
        "taken": {place.fighter for place in sitting},
        "own": {place.fighter for place in sitting if place.browser == browser},
        "form": form,
        "problem": problem,
    }
    status = REFUSED if request.method == "POST" else 200
    return render(request, "tables/choose.html", context, status=status)


@get_or_post
def waiting(request: HttpRequest, table: str) -> HttpResponse:
    """A POST withdraws the request."""
    own = Occupant.objects.filter(seat__table=table, browser=browser_of(request))
    if asking := own.filter(approved=False).first():
        if request.method == "POST":
            seating.decide(table, asking.pk, approve=False)
            return redirect("fight", table) if own.exists() else redirect("home")
        response = render(request, "tables/waiting.html")
        response["Refresh"] = "2"
        return response
    if own.exists():
        return redirect("fight", table)
    advice = _("Scan the table's QR code again to choose another character.")
    return error_page(request, 404, _("The GM did not give you that character"), advice)


@require_GET
def seat_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Take a seat, and get its secret out of the address bar."""
    try:
        seat = Seat.objects.get(secret=secret)
        seating.sit_down(seat, browser_of(request))
    except Seat.DoesNotExist:
        raise Http404 from None
    return redirect("screen" if seat.role == Role.SCREEN else "fight", seat.table_id)
