"""A table leaves this server, or arrives on it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.home import views as home
from sns_site.tables.access.browsers import browser_of
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.access.seating import tables_of
from sns_site.tables.models import Table
from sns_site.tables.views.responses import attachment, get_or_post

from .deleting import close_table, purge
from .format import BadExport
from .reading import import_table
from .writing import export_table

# More than the largest upload holds if it is an export. Counting is cheap; building is not.
MAX_UPLOADED_VALUES = 15_000_000


@require_GET
@gm_only
def download(caller: Caller) -> HttpResponse:
    title = slugify(caller.snapshot.name, allow_unicode=True) or "table"
    name = f"{title}-{timezone.now():%Y-%m-%d}.json"
    content = b"".join(piece.encode() for piece in export_table(caller.table))
    return attachment(content, name, "application/json")


@require_POST
@home.admitted
def upload(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        return home.refuse(request, _("Choose a file first."))
    content = file.read()
    if content.count(b",") > MAX_UPLOADED_VALUES:
        return home.refuse(request, _("This file is too large to upload. Use `sns import`."))
    try:
        return home.take_charge(request, import_table(content))
    except BadExport as error:
        return home.refuse(request, str(error))


@get_or_post
def delete(request: HttpRequest, table: str) -> HttpResponse:
    """Reads nothing of the table's state, which a newer version may have saved."""
    found = _own_table(request, table)
    if request.POST.get("confirm") != table:
        return render(request, "transfer/delete.html", {"table": found})
    with transaction.atomic():
        Table.objects.select_for_update().get(pk=table)
        _own_table(request, table)  # The seat may have been revoked while we waited for the lock.
        close_table(table)
    purge(table)
    return redirect("home")


def _own_table(request: HttpRequest, table_id: str) -> Table:
    browser = browser_of(request)
    table = get_object_or_404(tables_of(browser), pk=table_id)
    if not tables_of(browser, as_gm=True).contains(table):
        raise PermissionDenied
    return table
