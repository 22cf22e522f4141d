"""An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""

import re
import unicodedata
from collections.abc import Callable

_FORMULA_STARTS = tuple("=+-−@#'")
_TRUTH_VALUES = frozenset({"true", "false", "wahr", "falsch"})
# The letters that numbers, times and dates hold: 1e5, 5 pm, 3. Mai.
_PART_OF_A_VALUE = re.compile(
    r"[et]|[ap]m?|eur|(jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]).*"
)


def is_at_risk(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text).casefold()
    if plain.startswith(_FORMULA_STARTS) or plain in _TRUTH_VALUES:
        return True
    if re.search(r"\d", plain) and all(
        map(_PART_OF_A_VALUE.fullmatch, re.findall(r"[^\W\d_]+", plain))
    ):
        return True
    # Reading composes the accents of every unmarked text.
    return not unicodedata.is_normalized("NFC", text)


def mark(text: str, at_risk: Callable[[str], bool] = is_at_risk) -> str:
    return f"'{text}" if at_risk(text) else text


def unmark(text: str, at_risk: Callable[[str], bool] = is_at_risk) -> str:
    """An apostrophe that `mark` would not have added belongs to the text."""
    if text.startswith("'") and at_risk(text[1:]):
        return text[1:].strip()
    return unicodedata.normalize("NFC", text)
