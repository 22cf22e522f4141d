"""A table leaves this server, or arrives on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site import home
from sns_site.tables.live.rooms import publish
from sns_site.tables.models import Table
from sns_site.tables.views.responses import attachment, get_or_post
from sns_site.tables.visits import Visit, gm_only

from .format import Unusable
from .reading import import_table
from .writing import export_of, written


@require_GET
@gm_only
def download(visit: Visit) -> HttpResponse:
    export = export_of(visit.table)
    name = f"{slugify(export.name, allow_unicode=True) or 'table'}-{timezone.now():%Y-%m-%d}.json"
    return attachment(written(export), name, "application/json")


@require_POST
@home.admitted
def upload(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None:
        return home.refuse(request, _("Choose a file first."))
    try:
        return home.take_charge(request, import_table(file.read()))
    except Unusable as error:
        return home.refuse(request, str(error))


@get_or_post
@gm_only
def delete(visit: Visit) -> HttpResponse:
    if visit.request.POST.get("confirm") != visit.table:
        table = Table.objects.get(pk=visit.table)
        return render(visit.request, "transfer/delete.html", {"table": table})
    with visit.locked():
        Table.objects.get(pk=visit.table).delete()
    publish(visit.table, None)
    return redirect("home")
