"""The rows of an XLSX file's sheets."""

import zlib
from collections.abc import Iterator, Sequence
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from django.utils.translation import gettext as _
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from .package import NO_RESULT, safe_copy
from .sheets import BadFile, Cell, Fraction, OddCell, Row, Sheet

_ZIP = b"PK\x03\x04"
# The container of XLS files, and of XLSX files with a password.
_COMPOUND = b"\xd0\xcf\x11\xe0"
_MAX_SHEETS = 50
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ExpatError, LookupError, ValueError, OverflowError, CalamineError),
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND))


def read_workbook(content: bytes) -> Iterator[Sheet]:
    try:
        with CalamineWorkbook.from_filelike(safe_copy(content)) as book:
            if len(book.sheet_names) > _MAX_SHEETS:
                message = _("The workbook has more than {limit} sheets.")
                raise BadFile(message.format(limit=_MAX_SHEETS))
            for sheet in book.sheets_metadata:
                yield Sheet(sheet.name, _rows(book, sheet))
    except BaseException as error:
        # Calamine panics on a date far out of range, with a class that cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise BadFile(
            _(
                "The file is damaged, has a password, or is in another format such as XLS or ODS. "
                "Save it as XLSX or CSV."
            )
        ) from None


def _rows(book: CalamineWorkbook, sheet: SheetMetadata) -> list[Row]:
    if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
        return []
    grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    values: Sequence[Sequence[object]] = grid.to_python(skip_empty_area=False, preserve_errors=True)
    rows = (
        (number, list(map(_cell, row)))
        for number, row in enumerate(values, 1)
        if row.count("") < len(row)
    )
    return [(number, cells) for number, cells in rows if any(cells)]


def _cell(value: object) -> Cell:
    match value:
        case str():
            return value.strip()
        case int() | float() if not isinstance(value, bool):
            # As many digits as a spreadsheet shows, which hides its rounding errors.
            digits = f"{value:.15g}"
            return Fraction(digits) if "." in digits else digits
        case CellError() if value.value == NO_RESULT:
            cause = _(
                "This formula has no saved result. "
                "Open the file in a spreadsheet program, and save it there."
            )
            return OddCell("=…", cause)
        case CellError():
            return value.value
    return OddCell(str(value), _("That is a date or a truth value. Format the cell as text."))
