"""Making an XLSX file safe for calamine to read.

Calamine allocates the whole rectangle that a sheet's values span, and a copy of a shared text
for each cell that uses it. A failed allocation there ends the process, and it takes no limits.
It also reads a formula without a saved result as an empty cell.
"""

import io
import re
from collections import Counter
from functools import cache
from string import digits
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from .sheets import MAX_BYTES, MAX_CELLS, BadFile, TooManyCells

MAX_UNPACKED = MAX_BYTES
NO_RESULT = "#NO_RESULT"
_MAX_PARTS = 1000
_PART = re.compile(r"(xl|_rels)/.*\.(xml|rels)", re.IGNORECASE)
# Programs that cannot calculate save 0 for every formula, and ask the next one to do it.
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


class TooLargeUnpacked(BadFile):
    def __init__(self) -> None:
        message = _("The workbook unpacks to more than {limit} MB.")
        super().__init__(message.format(limit=MAX_UNPACKED // 1_000_000))


def safe_copy(content: bytes) -> io.BytesIO:
    """Only the parts that were measured, with the error `NO_RESULT` for each unsaved result.

    Raises `ValueError` for a malformed file.
    """
    parts = _unpacked(content)
    survey = _Survey(uncalculated=bool(_UNCALCULATED.search(parts.get("xl/workbook.xml", b""))))
    copy = io.BytesIO()
    with ZipFile(copy, "w") as target:
        for name, xml in parts.items():
            target.writestr(name, survey.checked(xml))
    if survey.shared_text > MAX_UNPACKED:
        raise TooLargeUnpacked
    copy.seek(0)
    return copy


def _unpacked(content: bytes) -> dict[str, bytes]:
    if content.count(b"PK\x01\x02") > _MAX_PARTS:
        raise ValueError("too many parts")
    with ZipFile(io.BytesIO(content)) as source:
        parts = [part for part in source.infolist() if _PART.fullmatch(part.filename)]
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise TooLargeUnpacked
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise ValueError("only these are unpacked piece by piece")
        return {part.filename: source.open(part).read(part.file_size) for part in parts}


@cache
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a column")
    return sum((ord(c) - ord("A") + 1) * 26**place for place, c in enumerate(reversed(letters)))


class _Survey:
    def __init__(self, *, uncalculated: bool) -> None:
        self._placeholders = ("", "0") if uncalculated else ("",)
        self._elements = self._spanned = 0
        self._lengths: Counter[int] = Counter()
        self._uses: Counter[int] = Counter()
        self._text: list[str] = []

    @property
    def shared_text(self) -> int:
        return sum(self._lengths[index] * uses for index, uses in self._uses.items())

    def checked(self, xml: bytes) -> bytes:
        self._row = self._column = self._height = self._width = self._texts = 0
        self._cell: dict[str, str] = {}
        self._cell_row = self._cell_start = self._copied = 0
        self._formula = False
        self._xml, self._copy = xml, bytearray()
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)
        self._spanned += self._height * self._width
        if self._spanned > MAX_CELLS:
            raise TooManyCells
        return bytes(self._copy) + xml[self._copied :]

    def _refuse_entities(self, *declaration: object) -> None:
        raise ValueError("a workbook has no document type")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_CELLS:
            raise TooManyCells
        match tag.rpartition(":")[2]:
            case "c":
                self._enter_cell(attributes)
            case "v" | "is" | "f" as content:
                # Cells that are only formatted take no room.
                self._height = max(self._height, self._cell_row)
                self._width = max(self._width, self._column)
                self._formula |= content == "f"
                self._text.clear()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._text.clear()
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
                raise TooManyCells

    def _enter_cell(self, attributes: dict[str, str]) -> None:
        self._cell, self._formula = attributes, False
        self._cell_start = self._parser.CurrentByteIndex
        if reference := attributes.get("r"):
            letters = reference.rstrip(digits)
            self._cell_row = int(reference[len(letters) :])
            self._column = _column_number(letters.upper())
            if not self._cell_row:
                raise ValueError("not a row")
        else:
            self._cell_row, self._column = self._row, self._column + 1

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" if self._cell.get("t") == "s":
                self._uses[int("".join(self._text) or 0)] += 1
            case "si":
                self._lengths[self._texts] += sum(map(len, self._text))
                self._texts += 1
            case "f":
                self._text.clear()
            # A result that is text may well be empty.
            case "c" if self._formula and self._cell.get("t") != "str":
                if "".join(self._text).strip() in self._placeholders:
                    self._replace_cell(tag)

    def _replace_cell(self, tag: str) -> None:
        place = f' r="{self._cell["r"]}"' if self._cell.get("r") else ""
        self._copy += self._xml[self._copied : self._cell_start]
        self._copy += f'<{tag}{place} t="e"><v>{NO_RESULT}</v>'.encode()
        self._copied = self._parser.CurrentByteIndex
