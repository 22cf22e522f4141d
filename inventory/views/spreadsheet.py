"""Importing the catalogue from a spreadsheet, and exporting it."""

from hashlib import sha256

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from sns_site.rules.items import Item
from sns_site.tables.views.responses import REFUSED, attachment, dialog, get_or_post, refresh
from sns_site.tables.visits import Visit, gm_only

from .. import catalogue
from ..labels import describe
from ..models import MAX_ENTRIES
from ..spreadsheet.reader import Contents, read_items
from ..spreadsheet.sheets import MAX_BYTES, BadFile
from ..spreadsheet.writer import write_items

PREVIEW_ROWS = 50


@get_or_post
@gm_only
def upload(visit: Visit) -> HttpResponse:
    """The browser sends the file once for the preview and again to save it, so none is kept."""
    if visit.request.method == "GET":
        return dialog(visit, "inventory/import.html", {})
    try:
        content = _uploaded(visit)
        contents = read_items(content)
        digest = sha256(content).hexdigest()
        if visit.request.POST.get("previewed") != digest:
            return _preview(visit, contents, digest)
        catalogue.store(visit.table, contents.items)
    except (BadFile, catalogue.CatalogueFull) as refusal:
        # A new file field, in which choosing the mended file counts as a change.
        response = dialog(
            visit, "inventory/import.html", {"problems": refusal.args}, status=REFUSED
        )
        response["HX-Retarget"] = "#dialog-content"
        return response
    return refresh()


@require_GET
@gm_only
def download(visit: Visit) -> HttpResponse:
    items = (entry.item for entry in catalogue.search(visit.table, ""))
    return attachment(write_items(items), f"{_('Catalogue')}.csv", "text/csv; charset=utf-8")


def _uploaded(visit: Visit) -> bytes:
    file = visit.request.FILES.get("file")
    if file is None:
        raise BadFile(_("Choose a file."))
    content: bytes = file.read(MAX_BYTES + 1)
    return content


def _preview(visit: Visit, contents: Contents, digest: str) -> HttpResponse:
    present = set(catalogue.search(visit.table, "").values_list("key", flat=True))

    def replaces(item: Item) -> bool:
        return item.name.casefold() in present

    replaced = sum(map(replaces, contents.items))
    new = len(contents.items) - replaced
    if len(present) + new > MAX_ENTRIES:
        raise catalogue.CatalogueFull
    shown, count = contents.items[:PREVIEW_ROWS], len(contents.items)
    context = {
        "rows": [(item.name, describe(item, visit.view.preset), replaces(item)) for item in shown],
        "save_label": ngettext("Import {count} item", "Import {count} items", count).format(
            count=count
        ),
        "more": count - len(shown),
        "new": new,
        "replaced": replaced,
        "remarks": contents.remarks,
        "digest": digest,
    }
    return dialog(visit, "inventory/import_preview.html", context)
