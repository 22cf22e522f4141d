"""One value of an item as the text of a cell, and back."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache, partial

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from sns_site.rules.actions.changes import reading
from sns_site.rules.model.conditions import Usual, condition_name
from sns_site.rules.model.items import Item, Kind, Material, Mode, RepairClass, Speed, material_name
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.labels import Labelled, gettext_noop
from sns_site.tables.fields import setting_field
from sns_site.tables.wording import word

from .literals import is_at_risk, mark, unmark
from .vocabulary import fold, spellings, translations

# An empty cell stands for the normal mode, so having none needs a word.
_NO_MODES = gettext_noop("no modes")
_CHOICES: dict[Field, type[Labelled]] = {
    Field.KIND: Kind,
    Field.SPEED: Speed,
    Field.REPAIR: RepairClass,
}
# Any text fits these. The rules' own terms are stored by key, and shown translated.
_NAMED: dict[Field, type[Labelled]] = {Field.MATERIAL: Material, Field.GRANTS: Usual}
_LONGEST_CELL = 2000
DASHES = "-−–\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_DIGITS_APART = r"[1-9]\d{0,2}([.,])\d{3}"
_DECIMAL = re.compile(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d{1,2})?")
_FORMULA_ERROR = re.compile(r"#(NAME\?|(REF|BEZUG|VALUE|WERT|DIV/0|NUM|ZAHL|NULL)!|N/A|NV)")


def shown_value(item: Item, field: Field) -> str:
    value = reading(item, field)
    if field is Field.MODES:
        return word(tuple(mode.word for mode in Mode if mode in item.modes)) or _(_NO_MODES)
    if field is Field.MATERIAL and isinstance(value, str):
        return word(material_name(value))
    if field is Field.GRANTS and isinstance(value, str):
        return word(condition_name(value))
    return word(value) if isinstance(value, Labelled | int) else str(value or "")


def write_cell(item: Item, field: Field) -> str | int:
    value = reading(item, field)
    if isinstance(value, int):
        return value
    shown = shown_value(item, field)
    if isinstance(value, Labelled) or shown != value:
        return shown
    return mark(shown, partial(_name_at_risk, field) if field in _NAMED else is_at_risk)


def cell_reader(field: Field) -> Callable[[str], object]:
    """Gives None for a cell that sets nothing, and raises `ValidationError` for a bad one."""
    limits = setting_field(Item, field)
    read: Callable[[str], object]
    if field in _CHOICES:
        read = partial(_choice, _CHOICES[field])
    elif field is Field.MODES:
        read = _modes
    elif isinstance(limits, forms.IntegerField):
        read = partial(_number, limits)
    elif field in _NAMED:
        read = partial(_name, field, limits)
    else:
        read = partial(_text, limits)
    # Most cells of a column repeat an earlier one. Past every limit, length changes nothing.
    remembered = cache(read)
    return lambda text: remembered(text[:_LONGEST_CELL])


def read_name(field: Field, text: str) -> str:
    """The key of a material or a condition that the rules name, or else the text."""
    if field is Field.GRANTS and _is_blank(text):
        return ""
    named = _terms(_NAMED[field]).get(fold(text)) if text[:1].isalpha() else None
    return named.value if named else text


@cache
def _terms(members: type[Labelled]) -> dict[str, Labelled]:
    return spellings(members)


@cache
def _no_modes() -> set[str]:
    return set(map(fold, translations(_NO_MODES)))


def _is_blank(text: str) -> bool:
    return not text.strip(DASHES)


def _unknown(members: Iterable[Labelled]) -> ValidationError:
    choices = ", ".join(map(word, members))
    return ValidationError(_("Use one of these: {choices}.").format(choices=choices))


def _choice(members: type[Labelled], text: str) -> Labelled | None:
    member = _terms(members).get(fold(text))
    if member is None and not _is_blank(text):
        raise _unknown(members)
    return member


def _modes(text: str) -> frozenset[Labelled] | None:
    if _is_blank(text):
        return None
    if fold(text) in _no_modes():
        return frozenset()
    terms = _terms(Mode)
    # The longest term first, as `grenade throw` is one mode and not two.
    any_term = "|".join(sorted(terms, key=len, reverse=True))
    modes = set()
    for part in map(fold, re.split(r"[,;/|+\n]+", text, maxsplit=len(Mode))):
        names = re.findall(any_term, part)
        if "".join(names) != part:
            raise _unknown(Mode)
        modes |= {terms[name] for name in names}
    if not modes:
        raise _unknown(Mode)
    return frozenset(modes)


def _number(limits: forms.Field, text: str) -> object:
    if _is_blank(text):
        return None
    plain = re.sub(f"[{DASHES}]", "-", text.removeprefix("'"))
    # Spaces may follow a sign or set off thousands, but `1 2` is not 12.
    plain = re.sub(r"(?<=[+-])\s+|(?<=\d)[\s'’](?=\d{3}\b)", "", plain)
    if re.fullmatch(f"[+-]?{_DIGITS_APART}", plain):
        raise ValidationError(
            _("That may be a fraction or thousands. Write a whole number, in digits only.")
        )
    if grouped := re.fullmatch(rf"[+-]?{_DIGITS_APART}(?!\1)[.,]0+", plain):
        plain = plain.replace(grouped[1], "")
    number = Decimal(plain.replace(",", ".")) if _DECIMAL.fullmatch(plain) else None
    if number is None or number != int(number):
        raise ValidationError(limits.error_messages["invalid"])
    return limits.clean(int(number))


def _text(
    limits: forms.Field, text: str, at_risk: Callable[[str], bool] = is_at_risk
) -> str | None:
    if _FORMULA_ERROR.fullmatch(text):
        raise ValidationError(_("That is the error of a formula."))
    one_line = " ".join(filter(None, (line.strip() for line in re.split(r"[\t\r\n]", text))))
    cleaned: str | None = limits.clean(unmark(one_line, at_risk))
    return cleaned


def _name_at_risk(field: Field, text: str) -> bool:
    return is_at_risk(text) or read_name(field, text) != text


def _name(field: Field, limits: forms.Field, text: str) -> str | None:
    return _text(limits, read_name(field, text), partial(_name_at_risk, field))
