"""The GM's say over who sits at the table."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from .. import seating
from ..addresses import share_url, url
from ..journal import changing
from ..models import Role, Seat, Table, new_code
from ..visits import Visit, gm_only, seated
from .responses import dialog, done, live_page


@require_GET
@gm_only
def invite(visit: Visit) -> HttpResponse:
    table = visit.snapshot
    context = {
        "code": table.code,
        "joining_open": table.joining_open,
        "join_url": share_url(visit.request, url("join", table.code)),
        "home_url": share_url(visit.request, url("home")),
    }
    return live_page(visit, "tables/invite.html", context)


@require_POST
@gm_only
def set_joining(visit: Visit) -> HttpResponse:
    wish = visit.request.POST.get("joining")
    table = Table.objects.filter(pk=visit.table)
    with visit.locked(), changing(visit.table):
        if wish == "renew":
            table.update(code=new_code())
        elif wish in ("open", "closed"):
            table.update(joining_open=wish == "open")
    return redirect("invite", visit.table)


@require_POST
@gm_only
def decide(visit: Visit, occupant: int) -> HttpResponse:
    with visit.locked():
        seating.decide(visit.table, occupant, approve="approve" in visit.request.POST)
    return done()


def _seat(visit: Visit, name: str) -> tuple[Seat, str]:
    """The seat that a URL names by its role or its fighter, and that fighter's name."""
    if name not in (Role.GM, Role.SCREEN):
        fighter = visit.played(name)
        return seating.seat_of(visit.table, Role.PLAYER, fighter.id), fighter.name
    if not visit.viewer.gm:
        raise Http404
    return seating.seat_of(visit.table, name), ""


def _link_dialog(visit: Visit, name: str) -> HttpResponse:
    with visit.locked():
        seat, character = _seat(visit, name)
    context = {
        "seat": name,
        "role": seat.role,
        "character": character,
        "link": share_url(visit.request, seat.get_absolute_url()),
        "gm": visit.viewer.gm,
    }
    return dialog(visit, "tables/link.html", context)


@require_GET
@seated
def show_link(visit: Visit, seat: str) -> HttpResponse:
    return _link_dialog(visit, seat)


@require_POST
@gm_only
def renew_link(visit: Visit, seat: str) -> HttpResponse:
    with visit.locked():
        seating.renew_link(_seat(visit, seat)[0], visit.browser)
    return _link_dialog(visit, seat)


@require_POST
@gm_only
def remove_player(visit: Visit, seat: str) -> HttpResponse:
    found, character = _seat(visit, seat)
    if not character:
        raise Http404
    with visit.locked():
        seating.remove_player(found)
    return done()


@require_POST
@gm_only
def set_dice(visit: Visit, seat: str) -> HttpResponse:
    with visit.locked():
        seating.set_real_dice(_seat(visit, seat)[0], real="real" in visit.request.POST)
    return done()
