"""Getting a seat: by the join code, by a seat's own link, or from another seat at the table."""

import re

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.model.fighters import Fighter
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.view import view_of
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.refusals import Refused

from ..access import browsers, carrying, seat_links, seating
from ..access.browsers import browser_of, kind_of
from ..access.callers import Caller, seated
from ..access.rate_limits import WRONG_CODES
from ..addresses import url
from ..fields import field_for
from ..forms import BaseForm
from ..journal.snapshot import Snapshot, current
from ..live.tokens import icon_of
from ..models import Device, DeviceStatus, ReadyCharacter, Role, Seat, SeatRequest, Status, Table
from ..sheets.ready import ReadyOffer, ready_offers
from ..wording import reason
from .errors import error_page
from .responses import REFUSED, get_or_post, posted


class CharacterForm(BaseForm):
    """A ready character keeps its name unless it is given another."""

    name = field_for(Fighter, "name", label=gettext_lazy("Name"), required=False)

    def __init__(self, data: QueryDict | None, table_id: str) -> None:
        super().__init__(data)
        self.fields["ready"] = forms.ModelChoiceField(
            ReadyCharacter.objects.filter(table=table_id),
            required=False,
            error_messages={"invalid_choice": _("The GM has changed the list. Choose again.")},
        )

    def clean(self) -> None:
        ready = self.cleaned_data.get("ready")
        if self.errors or self.cleaned_data["name"]:
            return
        if ready:
            self.cleaned_data["name"] = ready.sheet.name
        else:
            self.add_error("name", _("Give your character a name."))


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
    return _choose(request, current(table.pk), table.code)


@get_or_post
def choose_again(request: HttpRequest, table: str) -> HttpResponse:
    """Let a device at the table choose a further character, without the join code."""
    if _own_device(request, table).status != DeviceStatus.ADMITTED:
        raise Http404
    return _choose(request, current(table))


def _own_device(request: HttpRequest, table: str) -> Device:
    devices = Device.objects.filter(table=table, table__status=Status.OPEN)
    return get_object_or_404(devices, browser=browser_of(request))


def _choose(request: HttpRequest, snapshot: Snapshot, code: str = "") -> HttpResponse:
    browser, table, problem = browser_of(request), snapshot.table, ""
    viewer = snapshot.viewer(browser)
    if viewer == GM:
        return redirect("fight", table)
    if not snapshot.joining_open:
        advice = _("Ask the GM to open it, or for your character's own link.")
        return error_page(request, 403, _("Joining is closed"), advice)
    applicant = seating.Applicant(browser, kind_of(request), code)
    chosen = request.POST.get("fighter")
    form = CharacterForm(None if chosen else posted(request), table)
    try:
        if chosen:
            sits = seating.claim(table, chosen, applicant)
            return redirect("fight" if sits else "waiting", table)
        if form.is_valid():
            name, ready = form.cleaned_data["name"], form.cleaned_data["ready"]
            if not seating.create_character(table, name, applicant, ready):
                return redirect("waiting", table)
            if ready:
                return redirect("fight", table)
            return redirect("sheet", table, _newest_character(table, browser))
    except seating.SeatRefused as refusal:
        problem = str(refusal)
    except Refused as refusal:
        problem = reason(refusal)

    removed = Device.objects.filter(table=table, browser=browser, status=DeviceStatus.REMOVED)
    party = seating.open_characters(snapshot.state)
    offers = ready_offers(table, PRESETS[snapshot.state.rules])
    context = {
        "name": snapshot.name,
        "characters": [(f.id, f.name, icon_of(f)) for f in party],
        "setting": PRESETS[snapshot.state.rules].setting,
        "offers": offers,
        "chosen": request.POST.get("ready", _suggested(offers, party)),
        "taken": snapshot.taken,
        "own": viewer.fighters if viewer else (),
        "removed": removed.exists(),
        "form": form,
        "problem": problem,
    }
    status = REFUSED if request.method == "POST" else 200
    return render(request, "tables/choose.html", context, status=status)


def _suggested(offers: list[ReadyOffer], party: list[Fighter]) -> str:
    """The first of a kind that the party lacks, so that those in a hurry do not all look alike."""
    icons = {fighter.icon for fighter in party}
    first = min(offers, key=lambda offer: offer.token.icon in icons, default=None)
    return str(first.pk) if first else ""


def _newest_character(table: str, browser: str) -> str:
    return Seat.objects.filter(table=table, made_by__browser=browser).latest("pk").fighter


@get_or_post
def waiting(request: HttpRequest, table: str) -> HttpResponse:
    """Says what has become of a request. A POST withdraws it."""
    device = _own_device(request, table)
    asked = SeatRequest.objects.filter(device=device).select_related("seat").first()
    if asked and request.method == "GET":
        return _state_of_request(request, device, asked)
    if asked:
        seating.withdraw_request(table, device.browser)
    if device.status == DeviceStatus.ADMITTED:
        return redirect("fight", table)
    if not asked:
        raise Http404
    return redirect("home")


def _state_of_request(request: HttpRequest, device: Device, asked: SeatRequest) -> HttpResponse:
    snapshot, fighter = current(device.table_id), asked.seat.fighter if asked.seat else ""
    character = snapshot.state.fighters.get(fighter)
    removed = device.status == DeviceStatus.REMOVED
    choose_url = url("join", asked.code) if asked.code else ""
    if device.status == DeviceStatus.ADMITTED:
        choose_url = url("choose-again", snapshot.table)
    context = {
        "device": device.name,
        "declined": asked.declined,
        "removed": removed,
        "character": character if character and not character.hidden else None,
        "gone": fighter and (character is None or character.hidden),
        "free": not removed and fighter not in snapshot.taken,
        "choose_url": choose_url if snapshot.joining_open else "",
    }
    response = render(request, "tables/waiting.html", context)
    if not asked.declined:
        response["Refresh"] = "2"
    return response


@require_POST
@seated
def give_back(caller: Caller, seat: str) -> HttpResponse:
    if seat not in caller.viewer.fighters:
        raise Http404
    with caller.locked():
        seating.give_back(seating.seat_of(caller.table, Role.PLAYER, seat), caller.browser)
    return redirect("fight", caller.table)


@require_GET
def seat_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Take a seat, and get its secret out of the address bar."""
    seat = get_object_or_404(Seat, secret=secret)
    fighters = current(seat.table_id).state.fighters
    if seat.fighter and seat.fighter not in fighters:
        raise Http404
    response = redirect("screen" if seat.role == Role.SCREEN else "fight", seat.table_id)
    try:
        if browsers.COOKIE not in request.COOKIES:
            seating.check_room(seat.table_id, browser_of(request), seat.role)
            seat_links.hand_over(request, response, seat)
        elif not seating.sit_down(seat, browser_of(request), kind_of(request)):
            return redirect("waiting", seat.table_id)
    except seating.SeatRefused as refusal:
        return error_page(request, 403, _("No seat for now"), str(refusal))
    except Seat.DoesNotExist:
        raise Http404 from None
    return response


@get_or_post
def carry_on(request: HttpRequest, table: str) -> HttpResponse:
    """Asks first, since an address may also have been passed to a friend."""
    snapshot = current(get_object_or_404(Table, pk=table).pk)
    if snapshot.viewer(browser_of(request)):
        return redirect("fight", table)
    device = carrying.carried_device(request, snapshot)
    viewer = snapshot.viewer(device.browser) if device else None
    if viewer is None:
        raise Http404
    if request.method == "GET":
        names = [f.name for f in view_of(snapshot.state, viewer).played()]
        return render(request, "tables/carry_on.html", {"name": snapshot.name, "names": names})
    if not carrying.carry_over(request, table):
        raise Http404
    return redirect("fight", table)
