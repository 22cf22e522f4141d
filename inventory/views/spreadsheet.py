"""Importing the catalogue from a spreadsheet, and exporting it."""

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_GET

from sns_site.rules.model.items import Item
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.forms import BaseForm
from sns_site.tables.views.responses import REFUSED, attachment, dialog, get_or_post, posted
from sns_site.text import CODE_PAGES, USUAL_CODE_PAGE

from .. import catalogue
from ..comparison import Comparison, fingerprint
from ..models import MAX_ENTRIES
from ..spreadsheet.reader import Contents, read_items
from ..spreadsheet.sheets import MAX_BYTES, BadFile
from ..spreadsheet.writer import write_items


class EncodingForm(BaseForm):
    code_page = forms.ChoiceField(
        label=gettext_lazy("Encoding, if a CSV file is not Unicode"),
        choices=CODE_PAGES.items(),
        required=False,
    )

    def chosen(self) -> str:
        return (self.is_valid() and self.cleaned_data["code_page"]) or USUAL_CODE_PAGE


@get_or_post
@gm_only
def upload(caller: Caller) -> HttpResponse:
    """The browser sends the file once for the preview and again to save it, so none is kept."""
    form = EncodingForm(posted(caller.request))
    if not form.is_bound:
        return dialog(caller, "inventory/import.html", {"form": form})
    try:
        contents = read_items(_uploaded(caller), form.chosen())
        found = _compared(caller, contents)
        if caller.request.POST.get("previewed") != fingerprint(found):
            return _preview(caller, found, contents.remarks)
        catalogue.store(caller.table, [*found.new, *(new for _old, new in found.differing)])
    except (BadFile, catalogue.CatalogueFull) as refusal:
        # A new file field, in which choosing the mended file counts as a change.
        context = {"form": form, "problems": refusal.args}
        response = dialog(caller, "inventory/import.html", context, status=REFUSED)
    else:
        counts = {"new": len(found.new), "changed": len(found.differing)}
        response = dialog(caller, "inventory/imported.html", counts)
    response["HX-Retarget"] = "#dialog-content"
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


def _preview(caller: Caller, found: Comparison[Item], remarks: list[str]) -> HttpResponse:
    count = len(found.new) + len(found.differing)
    save_label = ngettext("Import {count} item", "Import {count} items", count)
    context = {
        "preview": catalogue.preview_items(found, caller.view.preset),
        "save_label": save_label.format(count=count),
        "remarks": remarks,
        "outdated": bool(caller.request.POST.get("previewed")),
        "fingerprint": fingerprint(found),
    }
    return dialog(caller, "inventory/import_preview.html", context)
