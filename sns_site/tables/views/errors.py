import errno
import sys

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ..allowance import TooManyCommands
from ..middleware import is_htmx
from ..models import Table
from ..storage import NewerFormat
from .responses import notice


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if is_htmx(request):
        return notice(f"{title}. {advice}", status)
    return render(request, "tables/error.html", {"title": title, "advice": advice}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It was too large or malformed. Nothing was changed.")
    return error_page(request, 400, _("That request could not be read"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyCommands):
        advice = _("Nothing was changed. Wait a moment and try again.")
        return error_page(request, 429, _("Too many commands from this seat"), advice)
    advice = _("Only the GM, or this character's player, can do that.")
    return error_page(request, 403, _("Not from your seat"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "It is gone, or this browser has no seat at that table, or no longer has one. "
        "Scan the table's QR code, or ask the GM for a new link."
    )
    return error_page(request, 404, _("Nothing here for you"), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Allow cookies for this page, reload it and try again.")
    return error_page(request, 403, _("The form has expired"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    cause = sys.exception()
    if isinstance(cause, Table.DoesNotExist):
        return not_found(request, cause)  # It was deleted while this request was under way.
    if isinstance(cause, NewerFormat):
        advice = _("Update sns-combat to open it. Nothing was changed.")
        return error_page(request, 503, _("A newer version saved this table"), advice)
    if isinstance(cause, DatabaseError) or getattr(cause, "errno", None) == errno.ENOSPC:
        advice = _(
            "The server's disk may be full, or its database out of reach. "
            "The table is as your screen shows it. Try again once that is mended."
        )
        return error_page(request, 503, _("The server cannot use its database"), advice)
    advice = _("The table is as your screen shows it. The server's console has the details.")
    return error_page(request, 500, _("Something went wrong"), advice)
