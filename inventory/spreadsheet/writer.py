"""Items as a CSV file in the reader's language, which German Excel opens by double click."""

import csv
import io
from collections.abc import Iterable

from sns_site.rules.model.items import Item, Kind
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.wording import word

from .cells import write_cell
from .vocabulary import FIELDS

_USUAL = Item(name="")


def write_items(items: Iterable[Item]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(word, FIELDS))
    writer.writerows(
        [write_cell(item, field) if _worth_saying(item, field) else "" for field in FIELDS]
        for item in items
    )
    # Without the byte-order mark, or with a `sep=` line, Excel takes it for Windows-1252.
    return text.getvalue().encode("utf-8-sig")


def _worth_saying(item: Item, field: Field) -> bool:
    return (
        getattr(item, field) != getattr(_USUAL, field)
        or field is Field.KIND
        or (item.is_weapon and field in (Field.SPEED, Field.MODES))
        or (item.kind is Kind.PART and field is Field.MATERIAL)
    )
