"""The GM's say over who sits at the table."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.refusals import Refused

from .. import approvals, seating
from ..addresses import share_url
from ..journal import changing
from ..live.seats import InvitePage
from ..models import Role, Seat, Table, new_code
from ..visits import Visit, gm_only, seated
from ..words import reason
from .responses import dialog, done, live_page, notice


@require_GET
@gm_only
def invite(visit: Visit) -> HttpResponse:
    page = InvitePage(str(visit.device.number), share_url(visit.request, ""))
    return live_page(visit, "tables/invite.html", subject=page.as_subject())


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
    return done()


@require_POST
@gm_only
def decide(visit: Visit, request_id: int) -> HttpResponse:
    answer = approvals.approve if "approve" in visit.request.POST else approvals.decline
    try:
        with visit.locked():
            answer(visit.table, request_id)
    except Refused as refusal:
        return notice(reason(refusal))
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
        "devices": seat.devices.order_by("number") if visit.viewer.gm else (),
        "own_number": visit.device.number,
    }
    return dialog(visit, "tables/link.html", context)


@require_GET
@seated
def show_link(visit: Visit, seat: str) -> HttpResponse:
    return _link_dialog(visit, seat)


@require_POST
@gm_only
def renew_link(visit: Visit, seat: str) -> HttpResponse:
    ticked = visit.request.POST.getlist("stay")
    staying = [device.number for device in visit.snapshot.devices if str(device.number) in ticked]
    if seat == Role.GM:
        staying.append(visit.device.number)
    with visit.locked():
        approvals.renew_link(_seat(visit, seat)[0], staying)
    return _link_dialog(visit, seat)


@require_POST
@gm_only
def remove_device(visit: Visit, number: int) -> HttpResponse:
    if number == visit.device.number:
        return notice(_("You cannot remove the device that you are using."))
    with visit.locked():
        approvals.remove_device(visit.table, number)
    return done()


@require_POST
@gm_only
def set_dice(visit: Visit, seat: str) -> HttpResponse:
    with visit.locked():
        seating.set_real_dice(_seat(visit, seat)[0], real="real" in visit.request.POST)
    return done()
