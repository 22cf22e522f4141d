"""Reading events that may have been imported, and so may lack any value or hold the wrong kind."""

from collections.abc import Iterable

from sns_site.rules.model.events import Event, Sum, Term
from sns_site.rules.wording.event_kinds import EventKind

from ...wording import word


def first_of(events: Iterable[Event], *kinds: EventKind) -> Event | None:
    return next((each for each in events if each.kind in kinds), None)


def text_in(happened: Event | None, key: str) -> str:
    return word(happened.values.get(key, "")) if happened else ""


def texts_in(happened: Event | None, key: str) -> tuple[str, ...]:
    value = happened.values.get(key, ()) if happened else ()
    return tuple(map(word, value)) if isinstance(value, tuple) else ()


def number_in(happened: Event | None, key: str) -> int:
    value = happened.values.get(key) if happened else None
    return value.total if isinstance(value, Sum) else value if isinstance(value, int) else 0


def terms_in(happened: Event | None, key: str) -> tuple[Term, ...]:
    """A sum that the viewer knows only as a total is its own single term."""
    value = happened.values.get(key) if happened else None
    return value.terms if isinstance(value, Sum) else (Term(number_in(happened, key)),)
