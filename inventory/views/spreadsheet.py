"""Importing the catalogue from a spreadsheet, and exporting it."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from sns_site.rules.model.items import Item
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.views.responses import REFUSED, attachment, dialog, get_or_post, posted

from .. import catalogue
from ..carriers import offer_for
from ..comparison import Comparison, fingerprint
from ..labels import describe_with_price
from ..models import MAX_ENTRIES
from ..spreadsheet.forms import FileForm, MeaningsForm
from ..spreadsheet.reader import Contents, read_document
from ..spreadsheet.sheets import MAX_BYTES, BadFile
from ..spreadsheet.writer import write_items


@get_or_post
@gm_only
def upload(caller: Caller) -> HttpResponse:
    """The browser sends the file for each preview and again to save it, so none is kept."""
    file_form, data = FileForm(posted(caller.request)), caller.request.POST
    if not file_form.is_bound:
        return dialog(caller, "inventory/import.html", {"form": file_form})
    context: dict[str, object] = {"file_form": file_form, "form": None, "problems": ()}
    try:
        document = file_form.open(_uploaded(caller))
        context["form"] = form = MeaningsForm(data, document)
        contents = read_document(document, form.meanings())
        found = _compared(caller, contents)
        if data.get("previewed") != fingerprint(found):
            context |= _preview(caller, found) | {"remarks": contents.remarks}
            return dialog(caller, "inventory/import_preview.html", context)
        catalogue.store(caller.table, [*found.new, *(new for _old, new in found.differing)])
    except (BadFile, catalogue.CatalogueFull) as refusal:
        context["problems"] = refusal.args
        return dialog(caller, "inventory/import_preview.html", context, status=REFUSED)
    counts = {"new": len(found.new), "changed": len(found.differing)}
    offer = offer_for(caller.table, found.differing)
    response = dialog(caller, "inventory/imported.html", {**counts, "offer": offer})
    response["HX-Retarget"], response["HX-Reswap"] = "#dialog-content", "innerHTML"
    return response


@require_GET
@gm_only
def download(caller: Caller) -> HttpResponse:
    items = catalogue.items_of(caller.table)
    return attachment(write_items(items), f"{_('Catalogue')}.csv", "text/csv; charset=utf-8")


def _uploaded(caller: Caller) -> bytes:
    file = caller.request.FILES.get("file")
    if file is None:
        raise BadFile(_("Choose a file."))
    content: bytes = file.read(MAX_BYTES + 1)
    return content


def _compared(caller: Caller, contents: Contents) -> Comparison[Item]:
    present = catalogue.items_of(caller.table)
    found = catalogue.compare_items(present, contents.applied_to(present))
    if len(present) + len(found.new) > MAX_ENTRIES:
        raise catalogue.CatalogueFull
    return found


def _preview(caller: Caller, found: Comparison[Item]) -> dict[str, object]:
    count = len(found.new) + len(found.differing)
    save_label = ngettext("Import {count} item", "Import {count} items", count)
    return {
        "preview": catalogue.preview_items(found, partial(describe_with_price, caller.view)),
        "save_label": save_label.format(count=count),
        "outdated": bool(caller.request.POST.get("previewed")),
        "fingerprint": fingerprint(found),
    }
