"""The rows of a CSV file, whichever separator it has."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from sns_site.text import CODE_PAGES, NotText, text_and_encoding

from .sheets import HEADER_SEARCH, MAX_CELLS, BadFile, Sheet, TooManyCells
from .synonyms import likely_field

# Of two that fit as well the earlier is taken, and a comma may also stand in a number.
_SEPARATORS = ";\t,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n ])"?[;,\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SPECIAL_WORD = re.compile(r"\w*[^\x00-\x7f]\w*")
_HEAD = 100_000
# Checked before parsing, since one row is split whole. Texts may hold separators too.
_MAX_SEPARATORS = 10 * MAX_CELLS


def read_csv(content: bytes, code_page: str) -> Sheet:
    text, doubt = _text_of(content, code_page)
    if declared := _SEPARATOR_LINE.match(text):
        # Excel hides this line, so rows are numbered without it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator_of(text[:_HEAD])
    if text.count(separator) > _MAX_SEPARATORS:
        raise TooManyCells
    return Sheet("", _rows(text, separator, quoted=_is_quoted(text, separator)), doubt)


def _text_of(content: bytes, code_page: str) -> tuple[str, str]:
    """The text, and a remark if its spelling depends on the code page."""
    encoding = CODE_PAGES[code_page]
    try:
        match = text_and_encoding(content, code_page)
    except NotText:
        message = _(
            "The file is neither XLSX nor CSV in UTF-8, UTF-16 or {encoding}. "
            "Choose another encoding, or save it as XLSX or as CSV UTF-8."
        )
        raise BadFile(message.format(encoding=encoding)) from None
    text = str(match)
    if "\0" in text:
        raise BadFile(_("The file holds null bytes, which no text has. Save it as XLSX or CSV."))
    if match.encoding != code_page or not (special := _NOT_ASCII.search(text)):
        return text, ""
    around = text[max(0, special.start() - 20) : special.end() + 20]
    doubt = _(
        "The file does not name its encoding, and was read as {encoding}. If “{word}” is "
        "misspelt, choose another encoding, or save the file as XLSX or as CSV UTF-8."
    )
    return text, doubt.format(encoding=encoding, word=_SPECIAL_WORD.findall(around)[0])


def _separator_of(head: str) -> str:
    """The one that shows the most column names, or else the most rows of one width."""
    rows = {separator: _first_rows(head, separator) for separator in _SEPARATORS}

    def names(separator: str) -> int:
        found = (set(filter(None, map(likely_field, cells))) for cells in rows[separator])
        return max(map(len, found), default=0)

    def evenness(separator: str) -> int:
        widths = Counter(len(cells) for cells in rows[separator] if len(cells) > 1)
        return max(widths.values(), default=0)

    return max(_SEPARATORS, key=names if any(map(names, _SEPARATORS)) else evenness)


def _first_rows(head: str, separator: str) -> list[list[str]]:
    rows = []
    with suppress(BadFile):
        for _number, cells in islice(_rows(head, separator, quoted=True), HEADER_SEARCH):
            rows.append(cells)
    return rows


def _is_quoted(text: str, separator: str) -> bool:
    """Many programs quote nothing between tabs, so that `"Old" axe` is a name there."""
    if separator != "\t":
        return True
    try:
        # A cell with tabs and line breaks is rows that two lone quotation marks enclose.
        return not any(
            "\t" in cell and "\n" in cell
            for _number, cells in _rows(text, separator, quoted=True)
            for cell in cells
        )
    except BadFile:
        return False


def _rows(text: str, separator: str, *, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    # Strictly, or a stray quotation mark would swallow the rows after it unnoticed.
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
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
