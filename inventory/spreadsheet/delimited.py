"""The rows of a CSV file, whichever separator it has."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from sns_site.text import NotText, decode

from .sheets import HEADER_SEARCH, MAX_CELLS, BadFile, Row, Sheet, TooManyCells
from .vocabulary import field_named

_SEPARATORS = ";,\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n ])"?[;,\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_HEAD = 100_000
# Checked before parsing, since one row is split whole. Texts may hold separators too.
_MAX_SEPARATORS = 10 * MAX_CELLS


def read_csv(content: bytes) -> Sheet:
    text = _text_of(content)
    if declared := _SEPARATOR_LINE.match(text):
        # Excel hides this line, so rows are numbered without it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _most_headers(text[:_HEAD], each))
    if text.count(separator) > _MAX_SEPARATORS:
        raise TooManyCells
    return Sheet("", _rows(text, separator))


def _text_of(content: bytes) -> str:
    try:
        text = decode(content)
    except NotText:
        message = _("The file is neither XLSX nor CSV in UTF-8, UTF-16 or Windows-1252.")
        raise BadFile(message) from None
    if "\0" in text:
        raise BadFile(_("The file holds null bytes, which no text has. Save it as XLSX or CSV."))
    return text


def _most_headers(text: str, separator: str) -> int:
    most = 0
    with suppress(BadFile):
        for _number, cells in islice(_rows(text, separator), HEADER_SEARCH):
            most = max(most, len(set(filter(None, map(field_named, cells)))))
    return most


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Strictly, or a stray quotation mark would swallow the rows after it unnoticed.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = spanned = 0
    try:
        for number, cells in enumerate(reader, 1):
            spanned += len(cells) or 1
            if spanned > MAX_CELLS:
                raise TooManyCells
            if "".join(cells).strip():
                yield number, cells
    except csv.Error:
        message = _("Row {row}: a quotation mark is out of place, or a cell is far too long.")
        raise BadFile(message.format(row=number + 1)) from None
