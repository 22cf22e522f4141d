"""The log's steps in words."""

from collections.abc import Iterable
from itertools import islice

from django.utils.translation import get_language
from msgspec import Struct

from sns_site.rules.model.events import Event, leading
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.view import events_for
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.event_kinds import EventKind

from ..caches import memoized
from ..journal.recent import RECENT_STEPS, LoggedStep
from ..journal.storage import unpack_events
from ..wording import say, say_all
from .fragments import ListItem

# Where only a line or two of a step fit, these are shown.
_OUTCOMES = frozenset(
    {
        EventKind.HITS,
        EventKind.HITS_UNSEEN,
        EventKind.STUNS,
        EventKind.MISSES,
        EventKind.GOES_DOWN,
        EventKind.DUD,
        EventKind.ROLL_LAPSES,
    }
)


class Line(Struct, frozen=True):
    at: int
    text: str
    arithmetic: str
    is_outcome: bool


class LogEntry(ListItem, frozen=True):
    template = "tables/log_entry.html"

    version: int
    lines: tuple[Line, ...]
    by_gm: bool
    undone: bool


def lines_of(events: tuple[Event, ...]) -> tuple[Line, ...]:
    return tuple(
        Line(event.at, say(event), say_all(event.details), event.kind in _OUTCOMES)
        for event in told(events)
    )


def log_of(
    entries: Iterable[LoggedStep], viewer: Viewer, limit: int = RECENT_STEPS
) -> tuple[LogEntry, ...]:
    """Up to `limit` entries, leaving out steps of which the viewer may know nothing."""
    language = get_language()
    return tuple(islice(filter(None, (_log_entry(e, viewer, language) for e in entries)), limit))


@memoized(size=16384)
def _log_entry(entry: LoggedStep, viewer: Viewer, _language: str) -> LogEntry | None:
    # What was undone may have shown a secret by mistake.
    if entry.undone and not viewer.gm:
        return None
    lines = lines_of(events_for(unpack_events(entry.events, entry.format), viewer))
    element = f"step-{entry.version}"
    return (
        LogEntry(element, entry.version, lines, not entry.author, entry.undone) if lines else None
    )


def title_of(entry: LoggedStep) -> str:
    """What the GM's undo button calls a step."""
    first = leading(told(unpack_events(entry.events, entry.format)))
    return say(first) if first else ""
