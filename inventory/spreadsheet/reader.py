"""From a user's file to items: all of them, or the reasons why not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_NUMBER
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.wording import word
from sns_site.text import USUAL_CODE_PAGE

from .cells import cell_reader
from .delimited import read_csv
from .sheets import (
    HEADER_SEARCH,
    MAX_BYTES,
    MAX_ROWS,
    BadFile,
    Cell,
    Fraction,
    Row,
    Sheet,
    Unusable,
    column_letters,
)
from .vocabulary import FIELDS, field_named
from .workbook import is_workbook, read_workbook

MAX_PROBLEMS = 10
# Items find each other by these, so `5,56` must not turn into `5.56`.
_NAMES = (Field.NAME, Field.AMMO, Field.MATERIAL)
# In place of a name: a row of sums, or a rule drawn with punctuation.
_NO_ITEM = re.compile(r"(total|sum|summe|gesamt(summe|ergebnis)?|ergebnis):?|[-=_*~`]{3,}(csv)?")


class Contents(Struct, frozen=True):
    # With the usual value wherever a cell is empty or a column absent.
    items: list[Item]
    # The columns that each item's sheet has, by the item's folded name.
    columns: dict[str, set[Field]]
    # Sentences on what was left out, and on what the user should check.
    remarks: list[str]

    def applied_to(self, present: Iterable[Item]) -> Iterator[Item]:
        """The items, where each keeps its namesake's values in the columns that are absent."""
        known = {item.name.casefold(): item for item in present}
        for item in self.items:
            key = item.name.casefold()
            given = {field.value: getattr(item, field) for field in self.columns[key]}
            yield replace(known.get(key, item), loaded=MAX_NUMBER, **given)


def read_items(content: bytes, code_page: str = USUAL_CODE_PAGE) -> Contents:
    """Raises `BadFile`."""
    if len(content) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise BadFile(_("The file is larger than {limit} MB.").format(limit=limit))
    reader = _Reader()
    for sheet in read_workbook(content) if is_workbook(content) else [read_csv(content, code_page)]:
        reader.add(sheet)
    return reader.contents()


def _shown(cell: Cell) -> str:
    text = cell.shown if isinstance(cell, Unusable) else cell.strip()
    return Truncator("".join(c if c.isprintable() else " " for c in text[:80])).chars(40)


def _split_at_header(sheet: Sheet) -> tuple[Row, Iterator[Row]] | None:
    """The header is the first row with `Name` and another column, or else with `Name` alone."""
    rows = iter(sheet.rows)
    head = list(islice(rows, HEADER_SEARCH))
    named = [set(map(field_named, cells)) - {None} for _number, cells in head]
    scores = [len(fields) * (Field.NAME in fields) for fields in named]
    if not any(scores):
        return None
    at = next((i for i, score in enumerate(scores) if score > 1), scores.index(max(scores)))
    return head[at], chain(head[at + 1 :], rows)


class _Reader:
    def __init__(self) -> None:
        self._readers = {field: cell_reader(field) for field in FIELDS}
        self._found: dict[str, tuple[Item, str, int]] = {}
        self._columns: dict[str, set[Field]] = {}
        self._doubts: list[str] = []
        self._problems: list[str] = []
        self._left_out: dict[str, list[str]] = {}
        self._rows = 0
        self._title = ""
        self._header: Sequence[Cell] = ()

    def add(self, sheet: Sheet) -> None:
        if sheet.doubt:
            self._doubts.append(sheet.doubt)
        split = _split_at_header(sheet)
        if split is None:
            remark = _("Sheets that are hidden or have no column of names, left out: {names}")
            self._leave_out(remark, _shown(sheet.title))
            return
        (number, self._header), rows = split
        self._title = sheet.title
        self._unknown_columns: set[int] = set()
        fields = list(map(field_named, self._header))
        for index, field in enumerate(fields):
            if field and fields.index(field) < index:
                message = _("An earlier column means the same. Remove one of the two.")
                self._complain(number, index, self._header[index], message)
        for number, cells in rows:
            self._rows += 1
            if self._rows > MAX_ROWS:
                raise BadFile(_("The file has more than {limit} items.").format(limit=MAX_ROWS))
            if cells != self._header:
                self._add_row(number, cells, fields)

    def contents(self) -> Contents:
        if self._problems:
            raise BadFile(*self._problems, *self._doubts)
        if not self._header:
            message = _(
                "The file has no row of column names. It needs a column “{name}”, and may have "
                "these: {others}."
            )
            name, *others = map(word, FIELDS)
            raise BadFile(message.format(name=name, others=", ".join(others)))
        items = [item for item, _title, _number in self._found.values()]
        left_out = [text.format(names=", ".join(names)) for text, names in self._left_out.items()]
        return Contents(items, self._columns, self._doubts + left_out)

    def _add_row(self, number: int, cells: Sequence[Cell], fields: list[Field | None]) -> None:
        values: dict[str, Any] = {}
        before = len(self._problems)
        for index, cell in enumerate(cells):
            if not (text := cell.strip() if isinstance(cell, str) else cell):
                continue
            if index >= len(fields):
                message = _("The row has more cells than the header. Is a separator misplaced?")
                self._complain(number, index, cell, message)
            elif not (field := fields[index]):
                if index not in self._unknown_columns:
                    self._unknown_columns.add(index)
                    self._leave_out(_("Unknown columns, left out: {names}"), self._column(index))
            elif isinstance(text, Unusable):
                self._complain(number, index, cell, text.cause)
            elif isinstance(cell, Fraction) and field in _NAMES:
                message = _(
                    "That is stored as a number, which loses its comma or point. "
                    "Type it again with an apostrophe in front."
                )
                self._complain(number, index, cell, message)
            else:
                try:
                    if (value := self._readers[field](text)) is not None:
                        values[field.value] = value
                except ValidationError as error:
                    self._complain(number, index, cell, " ".join(error.messages))
        if values and len(self._problems) == before:
            self._add_item(number, fields, values)

    def _add_item(self, number: int, fields: list[Field | None], values: dict[str, Any]) -> None:
        name_column = fields.index(Field.NAME)
        if "name" not in values:
            self._complain(number, name_column, "", _("The item needs a name."))
            return
        if "kind" not in values and _NO_ITEM.fullmatch(values["name"].casefold()):
            self._leave_out(_("Rows that are no items, left out: {names}"), _shown(values["name"]))
            return
        item = Item(**values)
        first, title, row = self._found.setdefault(
            item.name.casefold(), (item, self._title, number)
        )
        self._columns.setdefault(item.name.casefold(), set()).update(filter(None, fields))
        if first != item:
            message = _("Another item has this name. See: {place}.")
            self._complain(number, name_column, item.name, message.format(place=_row(title, row)))

    def _column(self, index: int) -> str:
        header = _shown(self._header[index]) if index < len(self._header) else ""
        return column_letters(index) + (f" ({header})" if header else "")

    def _leave_out(self, remark: str, name: str) -> None:
        names = self._left_out.setdefault(remark, [])
        if len(names) <= MAX_PROBLEMS:
            names.append(name if len(names) < MAX_PROBLEMS else "…")

    def _complain(self, number: int, index: int, cell: Cell, message: str) -> None:
        if len(self._problems) == MAX_PROBLEMS:
            raise BadFile(*self._problems, _("More problems follow these."), *self._doubts)
        place = _("{row}, column {column}").format(
            row=_row(self._title, number), column=self._column(index)
        )
        value = ", " + _("“{text}”").format(text=_shown(cell)) if cell else ""
        self._problems.append(f"{place}{value}: {message}")


def _row(title: str, number: int) -> str:
    if title:
        return _("Sheet “{sheet}”, row {row}").format(sheet=_shown(title), row=number)
    return _("Row {row}").format(row=number)
