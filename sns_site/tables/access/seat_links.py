"""A seat's link seats only a browser that keeps cookies, which a messenger's preview does not.

A new browser is handed the link's secret as a cookie, and sits down when it brings that to the
page to which it is redirected. Until then nothing is stored.
"""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse

from ..addresses import url
from ..models import Seat
from .browsers import browser_of, kind_of, set_private_cookie
from .seating import SeatRefused, sit_down

COOKIE = "sns_seat"
LIFETIME_SECONDS = 5 * 60


def hand_over(request: HttpRequest, response: HttpResponse, seat: Seat) -> None:
    path = url("fight", seat.table_id)
    set_private_cookie(request, response, COOKIE, seat.secret, LIFETIME_SECONDS, path)


def redeem(request: HttpRequest, table_id: str) -> bool:
    """Seat a browser that brings a link's secret as a cookie. Returns whether it did."""
    if secret := request.COOKIES.get(COOKIE):
        with suppress(Seat.DoesNotExist, SeatRefused):
            seat = Seat.objects.get(table=table_id, secret=secret)
            return sit_down(seat, browser_of(request), kind_of(request))
    return False
