"""Prices as lists write them: `120 Kr.`, `$1,500`, `12,50 €` or `30,-`."""

import math
import re
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.limits import MAX_MONEY

from .cells import DASHES
from .sheets import Fraction
from .vocabulary import fold

_UNIT = rf"[^{DASHES}\d#=]{{0,20}}?"
_PRICE = re.compile(
    rf"'?(?P<before>{_UNIT})\s*(?P<number>\d{{1,12}}(?:[.,'’\s]\d{{3}}(?!\d)){{0,3}}(?:[.,]\d{{1,15}})?)"
    rf"(?:[.,][{DASHES}]+)?\s*(?P<after>{_UNIT})"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
# These multiply, and are no currency.
_FACTORS = frozenset({"k", "m", "mio", "tsd"})


class WrittenPrice(Struct, frozen=True):
    amount: int
    unit: str
    # Whether it was rounded up, or may have meant a fraction where thousands were read.
    doubtful: bool


def read_price(cell: str) -> WrittenPrice | None:
    """None for a lone dash. Raises `ValidationError`."""
    if not cell.strip().strip(DASHES):
        return None
    unreadable = ValidationError(_("Enter a price, such as 120 or 120 caps."))
    match = _PRICE.fullmatch(cell.strip()[:100])
    if not match or (match["before"].endswith((".", ",")) and not match["before"][:-1].isalpha()):
        raise unreadable
    unit = (match["before"] + match["after"]).strip(" .+")
    digits = re.sub(r"['’\s]", "", match["number"])
    grouped = None if isinstance(cell, Fraction) else _THOUSANDS.fullmatch(digits)
    digits = (digits.replace(grouped[1], "") if grouped else digits).replace(",", ".")
    if digits.count(".") > 1 or not _FACTORS.isdisjoint(map(fold, unit.split())):
        raise unreadable
    amount = math.ceil(Decimal(digits))
    if amount > MAX_MONEY:
        raise ValidationError(_("A price is at most {limit}.").format(limit=MAX_MONEY))
    ambiguous = bool(grouped and not (grouped[2] or grouped[3]))
    return WrittenPrice(amount, unit, ambiguous or amount != Decimal(digits))
