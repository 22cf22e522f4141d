"""The GM's say over who sits at the table."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.wording.refusals import Refused

from ..access import approvals, seating
from ..access.callers import Caller, gm_only, seated
from ..addresses import own_origin, share_url
from ..journal.writing import changing
from ..live.seats import InvitePage
from ..models import Role, Seat, Table, new_code
from ..wording import reason
from .responses import dialog, done, live_page, notice


@require_GET
@gm_only
def invite(caller: Caller) -> HttpResponse:
    page = InvitePage(str(caller.device.number), own_origin(caller.request))
    return live_page(caller, "tables/invite.html", subject=page.as_subject())


@require_POST
@gm_only
def set_joining(caller: Caller) -> HttpResponse:
    wish = caller.request.POST.get("joining")
    table = Table.objects.filter(pk=caller.table)
    with caller.locked(), changing(caller.table):
        if wish == "renew":
            table.update(code=new_code())
        elif wish in ("open", "closed"):
            table.update(joining_open=wish == "open")
    return done()


@require_POST
@gm_only
def decide(caller: Caller, request_id: int) -> HttpResponse:
    answer = approvals.approve if "approve" in caller.request.POST else approvals.decline
    try:
        with caller.locked():
            answer(caller.table, request_id)
    except Refused as refusal:
        return notice(reason(refusal))
    return done()


@require_POST
@gm_only
def let_back_in(caller: Caller) -> HttpResponse:
    with caller.locked():
        approvals.let_back_in(caller.table, _named_devices(caller, "device"))
    return done()


def _named_devices(caller: Caller, field: str) -> list[int]:
    named = caller.request.POST.getlist(field)
    return [device.number for device in caller.snapshot.devices if str(device.number) in named]


def _seat(caller: Caller, name: str) -> tuple[Seat, str]:
    """The seat that a URL names by its role or its fighter, and that fighter's name."""
    if name not in (Role.GM, Role.SCREEN):
        fighter = caller.played(name)
        return seating.seat_of(caller.table, Role.PLAYER, fighter.id), fighter.name
    if not caller.viewer.gm:
        raise Http404
    return seating.seat_of(caller.table, name), ""


def _link_dialog(caller: Caller, name: str) -> HttpResponse:
    with caller.locked():
        seat, character = _seat(caller, name)
    context = {
        "seat": name,
        "role": seat.role,
        "character": character,
        "link": share_url(caller.request, seat.get_absolute_url()),
        "gm": caller.viewer.gm,
        "devices": seat.devices.order_by("number") if caller.viewer.gm else (),
        "own_number": caller.device.number,
    }
    return dialog(caller, "tables/link.html", context)


@require_GET
@seated
def show_link(caller: Caller, seat: str) -> HttpResponse:
    return _link_dialog(caller, seat)


@require_POST
@gm_only
def renew_link(caller: Caller, seat: str) -> HttpResponse:
    staying = _named_devices(caller, "stay")
    if seat == Role.GM:
        staying.append(caller.device.number)
    with caller.locked():
        approvals.renew_link(_seat(caller, seat)[0], staying)
    return _link_dialog(caller, seat)


@require_POST
@gm_only
def remove_device(caller: Caller, number: int) -> HttpResponse:
    if number == caller.device.number:
        return notice(_("You cannot remove the device that you are using."))
    with caller.locked():
        approvals.remove_device(caller.table, number)
    return done()


@require_POST
@gm_only
def set_dice(caller: Caller, seat: str) -> HttpResponse:
    with caller.locked():
        seating.set_real_dice(_seat(caller, seat)[0], real="real" in caller.request.POST)
    return done()
