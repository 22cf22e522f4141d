"""Searching and editing the catalogue."""

import msgspec
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.forms import UNREADABLE
from sns_site.tables.sheets import stored_sheets
from sns_site.tables.views.responses import (
    dialog,
    form_dialog,
    get_or_post,
    live_page,
    notice,
    posted,
    refresh,
)

from .. import catalogue
from ..carriers import Correction, by_name, corrected, offer_for
from ..forms.items import BLANK, KindOfItemForm
from ..labels import describe_with_price
from ..models import CatalogueEntry

PAGE_SIZE = 50


@require_GET
@gm_only
def index(caller: Caller) -> HttpResponse:
    query = caller.request.GET.get("q", "")
    paginator = Paginator(catalogue.search(caller.table, query), PAGE_SIZE)
    found = paginator.get_page(caller.request.GET.get("page"))
    rows = [(entry, describe_with_price(caller.view, entry.item)) for entry in found]
    return live_page(caller, "inventory/catalogue.html", {"q": query, "found": found, "rows": rows})


@get_or_post
@gm_only
def edit(caller: Caller, entry_id: int | None = None) -> HttpResponse:
    entries = CatalogueEntry.objects.filter(table=caller.table)
    entry = None if entry_id is None else get_object_or_404(entries, pk=entry_id)
    form = KindOfItemForm(posted(caller.request), caller.view, entry.item if entry else BLANK)
    if form.is_valid():
        item = form.item()
        if entries.filter(key=item.name.casefold()).exclude(pk=entry_id or 0).exists():
            form.add_error("name", _("The catalogue already has an item of this name."))
        else:
            try:
                with transaction.atomic():
                    entries.filter(pk=entry_id or 0).delete()
                    catalogue.store(caller.table, [item])
            except catalogue.CatalogueFull as full:
                form.add_error(None, str(full))
            else:
                if offer := offer_for(caller.table, [(entry.item, item)] if entry else []):
                    return dialog(caller, "inventory/corrected.html", {"offer": offer})
                return refresh()
    return form_dialog(caller, form, str(entry) if entry else _("New item"))


@require_POST
@gm_only
def delete(caller: Caller, entry_id: int) -> HttpResponse:
    CatalogueEntry.objects.filter(table=caller.table, pk=entry_id).delete()
    return refresh()


@require_POST
@gm_only
def correct_carriers(caller: Caller) -> HttpResponse:
    sent = caller.request.POST
    try:
        corrections = msgspec.json.decode(sent.get("corrections", ""), type=list[Correction])
    except (msgspec.DecodeError, RecursionError):
        return notice(str(UNREADABLE))
    chosen, named = set(sent.getlist("carriers")), by_name(corrections)
    with caller.locked():
        for row in stored_sheets.all_of(caller.table):
            if stored_sheets.id_of(row) in chosen:
                row.sheet = corrected(row.sheet, named, caller.view.state.house)
                row.save()
    return refresh()
