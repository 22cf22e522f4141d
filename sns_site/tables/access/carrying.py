"""Carrying a player's seats from an app's built-in browser to the phone's own.

All that passes between the two is the page's address. So a phone's address bar holds a token, which
works once, for one evening, and only from the network address that it was given to.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.urls import reverse

from ..journal.snapshot import KnownDevice, Snapshot
from ..journal.writing import changing
from ..models import Device, DeviceStatus
from .browsers import browser_of, kind_of
from .seating import renew_secrets

PARAMETER = "carry"
LIFETIME = timedelta(hours=12)
PHONES = ("iPhone", "iPad", "Android")


def token_for(request: HttpRequest, table: Snapshot) -> str:
    """Empty unless a phone asks that holds characters and nothing else."""
    browser = browser_of(request)
    if kind_of(request) not in PHONES or table.shows_screen(browser):
        return ""
    device = table.device(browser)
    return _signer(request, device).sign(str(device.number))


def way_to_carry_on(request: HttpRequest) -> str:
    """Where to send a browser that has opened any page of a table with a token, but has no seat."""
    match, token = request.resolver_match, request.GET.get(PARAMETER)
    if not (token and match and "table" in match.kwargs) or match.url_name == "carry-on":
        return ""
    return reverse("carry-on", args=[match.kwargs["table"]], query={PARAMETER: token})


def carried_device(request: HttpRequest, table: Snapshot) -> KnownDevice | None:
    """The device whose valid token a request brings."""
    token = request.GET.get(PARAMETER, "")
    device = next((d for d in table.devices if token.startswith(f"{d.number}.")), None)
    if device is None or not table.viewer(device.browser) or table.shows_screen(device.browser):
        return None
    try:
        _signer(request, device).unsign(token, max_age=LIFETIME)
    except BadSignature:
        return None
    return device


def carry_over(request: HttpRequest, table_id: str) -> bool:
    """This browser becomes the token's device, which ends the token. Returns whether it did."""
    browser, devices = browser_of(request), Device.objects.filter(table=table_id)
    with changing(table_id) as table:
        carried, own = carried_device(request, table), devices.filter(browser=browser)
        if not carried or table.viewer(browser) or own.filter(status=DeviceStatus.REMOVED).exists():
            return False
        own.delete()
        device = devices.get(number=carried.number)
        device.browser = browser
        device.save(update_fields=["browser"])
        renew_secrets(device.seats.all())
    return True


def _signer(request: HttpRequest, device: KnownDevice) -> TimestampSigner:
    # The hash of the device's cookie is a key that all workers share, and no page ever sees.
    peer = request.META.get("REMOTE_ADDR", "")
    return TimestampSigner(key=device.browser, salt=f"carry {peer}", sep=".")
