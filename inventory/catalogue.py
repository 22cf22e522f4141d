"""A table's catalogue of items."""

from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from sns_site.rules.model.items import Item
from sns_site.rules.protocols import Preset
from sns_site.tables.models import Table
from sns_site.tables.wording import word

from .comparison import Comparison, ComparisonText, compare, preview
from .models import MAX_ENTRIES, CatalogueEntry
from .samples import sample_items
from .searching import search_terms
from .spreadsheet.cells import shown_value
from .spreadsheet.vocabulary import FIELDS


class CatalogueFull(Exception):
    def __init__(self) -> None:
        super().__init__(_("A catalogue holds at most {limit} items.").format(limit=MAX_ENTRIES))


def search(table_id: str, query: str) -> QuerySet[CatalogueEntry]:
    entries = CatalogueEntry.objects.filter(table=table_id)
    for term in search_terms(query):
        entries = entries.filter(key__contains=term)
    return entries


def items_of(table_id: str) -> list[Item]:
    return [entry.item for entry in search(table_id, "")]


def item_values(item: Item) -> dict[str, str]:
    return {word(field): shown_value(item, field) for field in FIELDS}


def compare_items(present: Iterable[Item], incoming: Iterable[Item]) -> Comparison[Item]:
    return compare(present, incoming, lambda item: item.name, lambda item: item)


def preview_items(found: Comparison[Item], summary: Callable[[Item], str]) -> ComparisonText:
    return preview(found, lambda item: item.name, summary, item_values)


@transaction.atomic
def store(table_id: str, items: Iterable[Item], *, sample: bool = False) -> None:
    """Add items, each in place of an entry of the same name. All are stored, or none."""
    entries = (CatalogueEntry.of(table_id, item, sample=sample) for item in items)
    CatalogueEntry.objects.bulk_create(
        {entry.key: entry for entry in entries}.values(),
        update_conflicts=True,
        unique_fields=["table", "key"],
        update_fields=["kind", "sample", "format", "data"],
    )
    if CatalogueEntry.objects.filter(table=table_id).count() > MAX_ENTRIES:
        raise CatalogueFull


def stock_samples(table: Table, preset: Preset) -> None:
    store(table.pk, sample_items(preset).values(), sample=True)
