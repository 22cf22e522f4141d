"""Which steps a snapshot keeps, so that every viewer gets the latest that they may know of."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from sns_site.rules.model.events import GM_ONLY, Event
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.health_records import told

from ..caches import memoized
from ..models import Step
from .storage import unpack_events

RECENT_STEPS = 12
_PAGE = 4 * RECENT_STEPS


class LoggedStep(Struct, frozen=True, array_like=True):
    """A step in the log. Its events stay packed until somebody reads them."""

    version: int
    author: str
    undone: bool
    format: int
    events: bytes
    time: datetime | None = None


def newest_first(steps: QuerySet[Step]) -> Iterator[LoggedStep]:
    """The steps that have lines in the log, fetched a page at a time."""
    rows = steps.filter(events__isnull=False).order_by("-version")
    older = rows
    while True:
        page = [
            LoggedStep(*row) for row in older.values_list(*LoggedStep.__struct_fields__)[:_PAGE]
        ]
        yield from page
        if len(page) < _PAGE:
            return
        older = rows.filter(version__lt=page[-1].version)


def recent(entries: Iterable[LoggedStep]) -> tuple[LoggedStep, ...]:
    """Keep the entries that are among some viewer's latest. They must come newest first."""
    kept: list[LoggedStep] = []
    newer: Counter[Id | None] = Counter()
    for entry in entries:
        readers = _readers(entry)
        if None in readers or any(newer[r] + newer[None] < RECENT_STEPS for r in readers):
            kept.append(entry)
        newer.update([None] if None in readers else readers)
        if newer[None] == RECENT_STEPS:
            break
    return tuple(kept)


def confidants(entries: Iterable[LoggedStep]) -> frozenset[Id | None]:
    """The keepers of those steps that not everyone may read."""
    return frozenset().union(*(each for each in map(_readers, entries) if None not in each))


@memoized(size=16384)
def _readers(entry: LoggedStep) -> frozenset[Id | None]:
    """Who may read a line of this step. None stands for everyone."""
    lines = () if entry.undone else told(unpack_events(entry.events, entry.format))
    return frozenset({GM_ONLY}).union(*map(_keepers, lines))


def _keepers(line: Event) -> set[Id | None]:
    return {line.keeper, *(_keepers(line.cover) if line.cover else ())}
