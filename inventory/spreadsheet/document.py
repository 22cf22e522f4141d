"""A file's sheets, each split into its column names and its rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Literal

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.wording.event_kinds import Field
from sns_site.text import USUAL_CODE_PAGE

from .delimited import read_csv
from .sheets import (
    HEADER_SEARCH,
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    BadFile,
    Cell,
    OddCell,
    Row,
    column_letters,
)
from .synonyms import likely_field
from .vocabulary import field_named, fold
from .workbook import is_workbook, read_workbook

NamesRow = Literal["", "first", "none"]
"""Where the column names are: wherever they are found, in the first row, or nowhere."""


class Column(Struct, frozen=True):
    # The same for the columns of one name in all sheets.
    key: str
    index: int
    header: Cell

    @property
    def label(self) -> str:
        name = shown(self.header)
        return column_letters(self.index) + (f" ({name})" if name else "")


class Grid(Struct, frozen=True):
    """A sheet. Its `columns` are those that have a name or a value."""

    title: str
    header: Row | None
    columns: list[Column]
    rows: list[Row]

    def texts(self, column: Column) -> list[str]:
        cells = (row[column.index] for _number, row in self.rows if column.index < len(row))
        return [text for cell in cells if isinstance(cell, str) and (text := cell.strip())]


class Document(Struct, frozen=True):
    grids: list[Grid]
    # The titles of the sheets that are not read.
    skipped: list[str]
    doubts: list[str]
    # Whether a row of column names says which column holds the items' names.
    recognised: bool


def shown(cell: Cell) -> str:
    text = cell.shown if isinstance(cell, OddCell) else cell.strip()
    return Truncator("".join(c if c.isprintable() else " " for c in text[:80])).chars(40)


def open_document(
    content: bytes, code_page: str = USUAL_CODE_PAGE, names_row: NamesRow = ""
) -> Document:
    """Raises `BadFile`."""
    if len(content) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise BadFile(_("The file is larger than {limit} MB.").format(limit=limit))
    sheets = (
        list(read_workbook(content)) if is_workbook(content) else [read_csv(content, code_page)]
    )
    all_rows = [list(islice(sheet.rows, HEADER_SEARCH + MAX_ROWS + 1)) for sheet in sheets]
    found = [None if names_row else _header_place(rows) for rows in all_rows]
    recognised = any(place is not None for place in found)
    grids, skipped = [], []
    doubts = [sheet.doubt for sheet in sheets if sheet.doubt]
    for sheet, rows, place in zip(sheets, all_rows, found, strict=True):
        if not rows or (recognised and place is None):
            skipped.append(sheet.title)
        elif recognised:
            grids.append(_grid(sheet.title, rows, place))
        else:
            if start := 0 if names_row else _title_rows(rows):
                remark = _("The rows above row {row} were taken for a title, and left out.")
                doubts.append(remark.format(row=rows[start][0]))
            named = names_row == "first" if names_row else _begins_with_names(rows[start:])
            grids.append(_grid(sheet.title, rows[start:], 0 if named else None))
    if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
        raise BadFile(_("The file has more than {limit} items.").format(limit=MAX_ROWS))
    return Document(grids, skipped, doubts, recognised)


def _header_place(rows: list[Row]) -> int | None:
    """The first row with `Name` and another column, then one with synonyms, then `Name` alone."""
    searches: tuple[tuple[Callable[[Cell], Field | None], int], ...] = (
        (field_named, 2),
        (likely_field, 2),
        (field_named, 1),
    )
    for named, least in searches:
        for place, (_number, cells) in enumerate(rows[:HEADER_SEARCH]):
            fields = set(map(named, cells)) - {None}
            is_data = named is likely_field and _has_numbers(cells)
            if Field.NAME in fields and len(fields) >= least and not is_data:
                return place
    return None


def _title_rows(rows: list[Row]) -> int:
    """How many rows at the top have a single cell, where most rows have several."""
    wide = [sum(map(bool, cells)) > 1 for _number, cells in rows[:HEADER_SEARCH]]
    return wide.index(True) if 2 * sum(wide) > len(wide) else 0


def _begins_with_names(rows: list[Row]) -> bool:
    first, *others = (cells for _number, cells in rows[:HEADER_SEARCH])
    if _has_numbers(first):
        return False
    return likely_field(first[0]) is not None or any(map(_has_numbers, others))


def _has_numbers(cells: Sequence[Cell]) -> bool:
    return any(isinstance(cell, str) and cell.strip()[:1].isdigit() for cell in cells)


def _grid(title: str, rows: list[Row], header_place: int | None) -> Grid:
    header = None if header_place is None else rows[header_place]
    names = header[1] if header else ()
    rows = [
        row for row in rows[0 if header_place is None else header_place + 1 :] if row[1] != names
    ]
    used = {i for _n, cells in (*rows, (0, names)) for i, cell in enumerate(cells) if cell}
    indexes = sorted(index for index in used if not header or index < len(names))
    if len(indexes) > MAX_COLUMNS:
        raise BadFile(_("The file has more than {limit} columns.").format(limit=MAX_COLUMNS))
    columns, seen = [], Counter[str]()
    for index in indexes:
        name = names[index] if header else ""
        seen[key := fold(shown(name)) or f"#{index}"] += 1
        columns.append(Column(f"{key}/{seen[key]}", index, name))
    return Grid(title, header, columns, rows)
