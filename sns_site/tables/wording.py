"""Events, refusals and terms in the reader's language. The result is plain text."""

from collections.abc import Iterable, Mapping
from typing import SupportsFloat

from django.utils.formats import number_format
from django.utils.translation import gettext

from sns_site.rules.model.events import Event, Stack, Sum, Term, Value
from sns_site.rules.wording.labels import Labelled, Word
from sns_site.rules.wording.refusals import Refused


def say(event: Event, *, totals: bool = False) -> str:
    """With `totals`, sums are given without their arithmetic."""
    values = event.values
    if totals:
        values = {key: v.total if isinstance(v, Sum) else v for key, v in values.items()}
    return _fill(event.sentence, values)


def say_all(events: Iterable[Event], *, totals: bool = False) -> str:
    return " · ".join(say(event, totals=totals) for event in events)


def reason(refusal: Refused) -> str:
    return _fill(refusal.reason.value, refusal.values)


def word(value: Value | Labelled) -> str:
    match value:
        case Word() | Labelled():
            return gettext(value.label)
        case Sum():
            return _arithmetic(value)
        case Stack(name, count):
            return word(name) if count == 1 else f"{count} × {word(name)}"
        case tuple():
            return ", ".join(map(word, value))
        case int():
            return str(value).replace("-", "−")
    return value


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else word(number)


def in_metres(metres: int | str) -> str:
    return gettext("{metres} m").format(metres=metres)


def decimal(number: SupportsFloat) -> str:
    return number_format(f"{float(number):.1f}")


def _fill(template: str, values: Mapping[str, Value]) -> str:
    return gettext(template).format_map({key: word(value) for key, value in values.items()})


def _arithmetic(total: Sum) -> str:
    first, *others = total.terms
    text = word(first.value) + _label(first)
    for term in others:
        text += f" {'+' if term.value > 0 else '−'} {abs(term.value)}{_label(term)}"
    if total.total != sum(term.value for term in total.terms):
        return f"{text} → {word(total.total)}"
    return f"{text} = {word(total.total)}" if others else text


def _label(term: Term) -> str:
    if term.sides:
        return " ({})".format(gettext("d{sides}").format(sides=term.sides))
    return f" {word(term.label)}" if term.label else ""
