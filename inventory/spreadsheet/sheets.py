"""What a file of either format is made of, and how large it may be."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from django.utils.translation import gettext as _
from msgspec import Struct

MAX_ROWS = 10_000
# Room for the export of a full catalogue whose every text is at its longest.
MAX_BYTES = 40_000_000
MAX_CELLS = 1_000_000
# Each has a field in the preview's form.
MAX_COLUMNS = 300
# The column names are looked for in so many rows, not counting empty ones.
HEADER_SEARCH = 50


class BadFile(Exception):
    """Each of its arguments is a sentence for the user."""


class TooManyCells(BadFile):
    def __init__(self) -> None:
        message = _(
            "The file spans more than {limit} cells. "
            "Copy the items into a new file, without the empty rows and columns."
        )
        super().__init__(message.format(limit=MAX_CELLS))


class OddCell(Struct, frozen=True):
    """Whatever a workbook has in place of text or a number."""

    shown: str
    cause: str


class Fraction(str):
    """A workbook's number with decimals. Its file does not say how they were typed."""


Cell = str | OddCell
Row = tuple[int, Sequence[Cell]]


class Sheet(Struct, frozen=True):
    """Its rows are those that are not empty, each with the number that a spreadsheet shows."""

    title: str
    rows: Iterable[Row]
    # A sentence on what the user should check, since the file leaves it open.
    doubt: str = ""


def column_letters(index: int) -> str:
    before, last = divmod(index, len(ascii_uppercase))
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
