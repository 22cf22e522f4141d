"""From a user's file to items: all of them, or the reasons why not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_NOTE, MAX_NUMBER
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.wording import word
from sns_site.text import USUAL_CODE_PAGE

from .cells import DASHES, cell_reader
from .document import Column, Document, Grid, open_document, shown
from .meanings import Meanings, likely_fields
from .prices import read_price
from .sheets import BadFile, Cell, Fraction, OddCell, column_letters
from .synonyms import Sort, likely_field, likely_sort
from .vocabulary import FIELDS, field_named, fold

MAX_PROBLEMS = 10
# Items find each other by these, so `5,56` must not turn into `5.56`.
_NAMES = (Field.NAME, Field.AMMO, Field.MATERIAL)
# In place of a name: a row of sums, or a rule drawn with punctuation.
_NO_ITEM = re.compile(r"(total|sum|summe|gesamt(summe|ergebnis)?|ergebnis):?|[-=_*~`]{3,}(csv)?")


class Contents(Struct, frozen=True):
    # With the usual value wherever a cell is empty or a column absent.
    items: list[Item]
    # The values that the file speaks of, by the item's folded name.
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
    """Where nobody can be asked, the file must name its columns. Raises `BadFile`."""
    document = open_document(content, code_page)
    if not document.recognised:
        message = _(
            "The file has no row of column names. It needs a column “{name}”, and may have "
            "these: {others}."
        )
        name, *others = map(word, FIELDS)
        raise BadFile(message.format(name=name, others=", ".join(others)))
    return read_document(document, Meanings(fields=likely_fields(document)))


def read_document(document: Document, meanings: Meanings) -> Contents:
    """Raises `BadFile`."""
    reader = _Reader(document, meanings)
    for grid in document.grids:
        reader.add(grid)
    return reader.contents()


class _Row:
    """What the cells of one row have said so far."""

    def __init__(self, number: int, fields: Iterable[Field | None]) -> None:
        self.number = number
        self.values: dict[str, Any] = {}
        self.spoken_of = set(filter(None, fields))
        self.notes: list[str] = []
        self.sort: Sort | None = None


class _Reader:
    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._meanings, self._doubts = meanings, document.doubts
        self._readers = {field: cell_reader(field) for field in FIELDS}
        self._likely_sort = cache(likely_sort)
        self._found: dict[str, tuple[Item, str, int]] = {}
        self._columns: dict[str, set[Field]] = {}
        self._problems: list[str] = []
        self._remarks: dict[str, list[str]] = {}
        self._currencies: dict[str, str] = {}
        self._title = ""
        for title in document.skipped if document.grids else ():
            remark = _("Sheets that are hidden or have no column of names, left out: {names}")
            self._remark(remark, shown(title))

    def add(self, grid: Grid) -> None:
        self._title = grid.title
        fields = {column: self._meanings.fields.get(column.key) for column in grid.columns}
        names = [column for column, field in fields.items() if field is Field.NAME]
        if not names:
            raise BadFile(_("Say which column holds the items' names."), *self._doubts)
        self._check_columns(grid, fields)
        for number, cells in grid.rows:
            if grid.header:
                self._check_length(number, cells, len(grid.header[1]))
            filled = [
                (column, field, cell)
                for column, field in fields.items()
                if column.index < len(cells) and _is_filled(cell := cells[column.index])
            ]
            if not any(f is Field.KIND and self._is_unwanted(cell) for _c, f, cell in filled):
                self._add_row(_Row(number, fields.values()), filled, names[0])

    def contents(self) -> Contents:
        if self._problems:
            raise BadFile(*self._problems, *self._doubts)
        for unit in self._currencies.values() if len(self._currencies) > 1 else ():
            self._remark(_("Prices have different units, which are not converted: {names}"), unit)
        items = [item for item, _title, _number in self._found.values()]
        remarks = [text.format(names=", ".join(names)) for text, names in self._remarks.items()]
        return Contents(items, self._columns, self._doubts + remarks)

    def _check_columns(self, grid: Grid, fields: dict[Column, Field | None]) -> None:
        taken: set[Field | None] = set()
        for column, field in fields.items():
            if field in taken - {None, Field.NOTE}:
                message = _("An earlier column means the same. Remove one of the two.")
                self._complain(
                    (grid.header or grid.rows[0])[0], column.label, column.header, message
                )
            taken.add(field)
            if not (field or self._meanings.others_into_note) and grid.texts(column):
                self._remark(_("Unknown columns, left out: {names}"), column.label)

    def _check_length(self, number: int, cells: Sequence[Cell], width: int) -> None:
        for index, cell in enumerate(cells[width:], width):
            if _is_filled(cell):
                message = _("The row has more cells than the header. Is a separator misplaced?")
                self._complain(number, column_letters(index), cell, message)

    def _is_unwanted(self, cell: Cell) -> bool:
        unwanted = self._meanings.unwanted
        return bool(unwanted) and isinstance(cell, str) and fold(cell) in unwanted

    def _add_row(
        self, row: _Row, filled: list[tuple[Column, Field | None, Cell]], names: Column
    ) -> None:
        before = len(self._problems)
        for column, field, cell in filled:
            try:
                self._read_cell(row, column, field, cell)
            except ValidationError as error:
                self._keep_or_refuse(row, column, field, cell, " ".join(error.messages))
        if (row.values or row.sort) and len(self._problems) == before:
            self._add_item(row, names)

    def _read_cell(self, row: _Row, column: Column, field: Field | None, cell: Cell) -> None:
        if field is None:
            if self._meanings.others_into_note:
                row.notes += _noted(column, cell)
        elif field is Field.NOTE and likely_field(column.header) is not Field.NOTE:
            row.notes += _noted(column, cell)
        elif isinstance(cell, OddCell):
            raise ValidationError(cell.cause)
        elif isinstance(cell, Fraction) and field in _NAMES:
            raise ValidationError(
                _(
                    "That is stored as a number, which loses its comma or point. "
                    "Type it again with an apostrophe in front."
                )
            )
        elif field is Field.PRICE:
            self._read_price(row, cell)
        elif field is Field.KIND and (sort := self._sort_of(cell)):
            row.sort = sort
        elif field is Field.KIND and self._meanings.usual_sort:
            row.notes += _noted(column, cell)
        elif (value := self._readers[field](cell.strip())) is not None:
            if field is Field.NOTE:
                row.notes.append(str(value))
            else:
                row.values[field.value] = value

    def _sort_of(self, text: str) -> Sort | None:
        return self._meanings.sorts.get(fold(text), self._likely_sort(text))

    def _read_price(self, row: _Row, cell: str) -> None:
        if price := read_price(cell):
            row.values[Field.PRICE.value] = price.amount
            if price.unit:
                self._currencies.setdefault(price.unit.casefold(), shown(price.unit))
            if price.doubtful:
                remark = _("Prices that were rounded up or read as thousands: {names}")
                self._remark(remark, f"{shown(cell)} → {price.amount}")

    def _keep_or_refuse(
        self, row: _Row, column: Column, field: Field | None, cell: Cell, cause: str
    ) -> None:
        """A column that bears one of our names must hold our values, unless the GM says so."""
        strict = field_named(column.header) is field and not self._meanings.unreadable_into_note
        if strict or field is Field.NAME:
            self._complain(row.number, column.label, cell, cause)
        else:
            row.notes += _noted(column, cell)
            row.spoken_of -= {field}
            remark = _("Columns with values that these rules lack, kept in the note: {names}")
            self._remark(remark, column.label)

    def _add_item(self, row: _Row, names: Column) -> None:
        if "name" not in row.values:
            self._complain(row.number, names.label, "", _("The item needs a name."))
            return
        name = row.values["name"]
        if not row.sort and _NO_ITEM.fullmatch(name.casefold()):
            self._remark(_("Rows that are no items, left out: {names}"), shown(name))
            return
        values = self._implied(row) | row.values
        item = Item(**values)
        first, title, number = self._found.setdefault(
            name.casefold(), (item, self._title, row.number)
        )
        self._columns.setdefault(name.casefold(), set()).update(row.spoken_of, map(Field, values))
        if first != item:
            message = _("Another item has this name. See: {place}.")
            self._complain(
                row.number, names.label, name, message.format(place=_place(title, number))
            )

    def _implied(self, row: _Row) -> dict[str, Any]:
        """The values that come of the row's kind and of its notes."""
        values: dict[str, Any] = {}
        if sort := row.sort or self._meanings.usual_sort:
            values |= {"kind": sort.kind} | ({"speed": sort.speed} if sort.speed else {})
        if note := " · ".join(row.notes):
            values["note"] = note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 1] + "…"
            if len(note) > MAX_NOTE:
                remark = _("Notes that were too long, and are cut short: {names}")
                self._remark(remark, shown(row.values["name"]))
        return values

    def _remark(self, remark: str, name: str) -> None:
        names = self._remarks.setdefault(remark, [])
        if len(names) <= MAX_PROBLEMS and name not in names:
            names.append(name if len(names) < MAX_PROBLEMS else "…")

    def _complain(self, number: int, column: str, cell: Cell, message: str) -> None:
        if len(self._problems) == MAX_PROBLEMS:
            raise BadFile(*self._problems, _("More problems follow these."), *self._doubts)
        place = _("{row}, column {column}").format(row=_place(self._title, number), column=column)
        value = ", " + _("“{text}”").format(text=shown(cell)) if cell else ""
        self._problems.append(f"{place}{value}: {message}")


def _is_filled(cell: Cell) -> bool:
    return isinstance(cell, OddCell) or bool(cell.strip())


def _noted(column: Column, cell: Cell) -> list[str]:
    """The cell on one line, after its column's name. Nothing for a lone dash."""
    text = cell.shown if isinstance(cell, OddCell) else cell[: 2 * MAX_NOTE]
    text = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
    if not text.strip(DASHES):
        return []
    return [f"{name}: {text}" if (name := shown(column.header)) else text]


def _place(title: str, number: int) -> str:
    if title:
        return _("Sheet “{sheet}”, row {row}").format(sheet=shown(title), row=number)
    return _("Row {row}").format(row=number)
