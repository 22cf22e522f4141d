"""What happened, as data. Each event keeps the names, values and secrecy of its moment."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled, Word
from .fighters import Fighter
from .items import Item
from .limits import MAX_EVENTS, Id, Keyed, Many, Text
from .record import Record

GM_ONLY = "gm_only"
"""The keeper of what no player may see. Any other keeper is the id of a fighter."""


class Term(Record, frozen=True):
    value: int
    label: Text | Word = ""
    sides: int = 0
    # Players get it without its label (E4).
    secret: bool = False


class Sum(Record, frozen=True, tag="Sum"):
    """Arithmetic whose total is public and whose terms belong to the keeper."""

    terms: Many[Term]
    total: int
    keeper: Id | None = None


class Stack(Record, frozen=True, tag="Stack"):
    name: Text | Word
    count: int


Value = int | Text | Word | Sum | Stack | Many[Text | Word | Stack]


class Event(Record, frozen=True):
    """With a keeper, only the GM and that fighter's player get it; all others get the cover."""

    kind: EventKind = msgspec.field(name="saying")
    values: Keyed[Id, Value] = {}
    details: "Many[Event]" = ()
    keeper: Id | None = None
    cover: "Event | None" = None
    at: int = 0
    seen_at: int = 0

    @property
    def sentence(self) -> str:
        """In English, with a blank for each value."""
        own = self.values.get("sentence") if self.kind is EventKind.WORDED else None
        return own.label if isinstance(own, Word) else self.kind.label


Events = Annotated[tuple[Event, ...], Meta(max_length=MAX_EVENTS)]


def add_up(keeper: Id | None, first: Term, *others: Term, least: int | None = None) -> Sum:
    terms: tuple[Term, ...] = (first,)
    total = first.value
    for term in others:
        if term.value:
            terms += (term,)
            total += term.value
    return Sum(terms, least if least is not None and total < least else total, keeper)


def event(
    kind: Labelled,
    *details: Event | None,
    keeper: Id | None = None,
    cover: Event | None = None,
    **values: Value | Fighter | Item,
) -> Event:
    """Build an event. One that names a hidden fighter is for the GM alone (H3).

    An action can word its own events, with an enum of its own in place of `EventKind`.
    """
    stored: dict[str, Value] = {}
    if not isinstance(kind, EventKind):
        kind, stored["sentence"] = EventKind.WORDED, kind.word
    for key, value in values.items():
        if isinstance(value, Fighter):
            stored[key] = value.name
            keeper = GM_ONLY if value.hidden else keeper
        elif isinstance(value, Item):
            stored[key] = value.title
        else:
            stored[key] = value.word if isinstance(value, Labelled) else value
    return Event(kind, stored, tuple(filter(None, details)) if details else (), keeper, cover)


def plain(text: Value) -> Event:
    return event(EventKind.PLAIN, text=text)


def cost_in_actions(cost: int) -> Event:
    if cost > 1:
        return event(EventKind.ACTION_COST, cost=cost)
    return event(EventKind.ONE_ACTION if cost else EventKind.FREE)


def leading(events: Sequence[Event]) -> Event | None:
    """The event that says best what a step was."""
    preludes = (EventKind.ROUND_STARTS, EventKind.APPEARS, EventKind.JOINS, EventKind.EFFECT_ENDS)
    first = next(iter(events), None)
    return next((each for each in events if each.kind not in preludes), first)
