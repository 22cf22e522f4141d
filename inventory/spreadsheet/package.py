"""Measuring an XLSX file before it is read.

Calamine allocates the whole rectangle that a sheet's values span, and a copy of a shared text
for each cell that uses it. A failed allocation there ends the process.
"""

import io
import re
from collections import Counter
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from .sheets import MAX_BYTES, MAX_CELLS, BadFile, TooManyCells

MAX_UNPACKED = MAX_BYTES
_MAX_PARTS = 1000
_PART = re.compile(r"(xl|_rels)/.*\.(xml|rels)", re.IGNORECASE)
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]+)")


class TooLargeUnpacked(BadFile):
    def __init__(self) -> None:
        message = _("The workbook unpacks to more than {limit} MB.")
        super().__init__(message.format(limit=MAX_UNPACKED // 1_000_000))


def measured(content: bytes) -> io.BytesIO:
    """A copy with only the parts that were measured. Raises `ValueError` for a malformed one."""
    copy, survey = io.BytesIO(), _Survey()
    if content.count(b"PK\x01\x02") > _MAX_PARTS:
        raise ValueError("too many parts")
    with ZipFile(io.BytesIO(content)) as source, ZipFile(copy, "w") as target:
        parts = {p.filename: p for p in source.infolist() if _PART.fullmatch(p.filename)}
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise TooLargeUnpacked
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("only these are unpacked piece by piece")
            with source.open(part) as file:
                xml = file.read(part.file_size)
            survey.add(xml)
            target.writestr(name, xml)
    if survey.shared_text > MAX_UNPACKED:
        raise TooLargeUnpacked
    copy.seek(0)
    return copy


class _Survey:
    def __init__(self) -> None:
        self._elements = self._spanned = 0
        self._lengths: Counter[int] = Counter()
        self._uses: Counter[int] = Counter()
        self._text: list[str] = []

    @property
    def shared_text(self) -> int:
        return sum(self._lengths[index] * uses for index, uses in self._uses.items())

    def add(self, xml: bytes) -> None:
        self._row = self._column = self._height = self._width = self._texts = 0
        self._cell_row, self._shared = 0, False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)
        self._spanned += self._height * self._width
        if self._spanned > MAX_CELLS:
            raise TooManyCells

    def _refuse_entities(self, *declaration: object) -> None:
        raise ValueError("a workbook has no document type")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_CELLS:
            raise TooManyCells
        match tag.rpartition(":")[2]:
            case "c":
                self._enter_cell(attributes.get("r"))
                self._shared = attributes.get("t") == "s"
            case "v" | "is":
                # Cells that are only formatted take no room.
                self._height = max(self._height, self._cell_row)
                self._width = max(self._width, self._column)
                self._text.clear()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._text.clear()
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
                raise TooManyCells

    def _enter_cell(self, reference: str | None) -> None:
        if reference is None:
            self._cell_row, self._column = self._row, self._column + 1
            return
        place = _REFERENCE.fullmatch(reference.upper())
        if place is None or not int(place[2]):
            raise ValueError("not a cell")
        self._cell_row, self._column = int(place[2]), 0
        for letter in place[1]:
            self._column = self._column * 26 + ord(letter) - ord("A") + 1

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" if self._shared:
                self._uses[int("".join(self._text) or 0)] += 1
            case "si":
                self._lengths[self._texts] += sum(map(len, self._text))
                self._texts += 1
