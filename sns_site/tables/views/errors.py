import errno
import sys
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ..access.browsers import browser_of
from ..access.carrying import way_to_carry_on
from ..access.rate_limits import TooManyCommands
from ..access.seating import tables_of
from ..addresses import url
from ..journal.storage import NewerFormat, Unreadable, is_corruption
from ..middleware import is_htmx
from ..models import Table
from .responses import REFUSED, notice


def error_page(
    request: HttpRequest, status: int, title: str, advice: str, *, delete: str = ""
) -> HttpResponse:
    """`delete` is the address at which this user may delete the table."""
    if is_htmx(request):
        return notice(f"{title}. {advice}", status)
    context = {"title": title, "advice": advice, "delete": delete}
    return render(request, "tables/error.html", context, status=status)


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
    if way_in := way_to_carry_on(request):
        return redirect(way_in)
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
    assert isinstance(cause, Exception)
    table = request.resolver_match.kwargs.get("table") if request.resolver_match else None
    if isinstance(cause, Table.DoesNotExist) or (table and _was_deleted(table, cause)):
        return not_found(request, cause)
    if isinstance(cause, NewerFormat):
        return _newer_table(request, table, cause)
    if isinstance(cause, Unreadable):
        advice = _("Undo and redo cannot go past it. The table is as your screen shows it.")
        return error_page(request, REFUSED, _("That step's save is damaged"), advice)
    if isinstance(cause, IntegrityError):
        advice = _("Nothing was saved. Reload the page and try again.")
        return error_page(request, 409, _("Somebody else changed this at the same moment"), advice)
    if is_corruption(cause):
        advice = _("Export the tables that still open. Then stop the server and restore a backup.")
        return error_page(request, 503, _("The server's database is damaged"), advice)
    if isinstance(cause, DatabaseError) or getattr(cause, "errno", None) == errno.ENOSPC:
        advice = _(
            "The server's disk may be full, or its database out of reach. "
            "The table is as your screen shows it. Try again once that is mended."
        )
        return error_page(request, 503, _("The server cannot use its database"), advice)
    advice = _("The table is as your screen shows it. The server's console has the details.")
    return error_page(request, 500, _("Something went wrong"), advice)


def _was_deleted(table_id: str, cause: Exception) -> bool:
    """A table that is deleted while a request is under way can make it fail in any way."""
    if not isinstance(cause, OperationalError | InterfaceError):
        with suppress(DatabaseError):
            return not Table.objects.filter(pk=table_id).exists()
    return False


def _newer_table(request: HttpRequest, table_id: str | None, cause: Exception) -> HttpResponse:
    """The page for a table of a newer format. A seat's link or the join code gives no id."""
    browser, delete = browser_of(request), ""
    if table_id and not tables_of(browser).filter(pk=table_id).exists():
        return not_found(request, cause)
    if table_id and tables_of(browser, as_gm=True).filter(pk=table_id).exists():
        delete = url("delete-table", table_id)
    advice = _("Update sns-combat to open it. Nothing was changed.")
    return error_page(request, 503, _("A newer version saved this table"), advice, delete=delete)
