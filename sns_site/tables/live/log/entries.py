"""The log's steps in words: a line for each action, which unfolds to all that it led to."""

from collections.abc import Iterable, Sequence
from itertools import islice

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.events import Event, leading
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.view import View, events_for
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.tables.live.log.event_values import text_in

from ...caches import memoized
from ...journal.recent import RECENT_STEPS, LoggedStep
from ...journal.storage import unpack_events
from ...wording import say, say_all
from ..fragments import ListItem
from ..tokens import Token, token_of
from .actions import ATTACKS, LoggedAction, actions_in, is_verdict
from .attack_results import attack_result
from .event_values import first_of, number_in
from .results import Outcome, Result, result_of


class Line(Struct, frozen=True):
    """One event in full."""

    at: int
    text: str
    arithmetic: str


class ActionSummary(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One action in short. `recalled` are an earlier step's lines, which its fold repeats."""

    who: str
    sentence: str
    outcome: Outcome | None
    # What must not hide in the fold, as a word and as a sentence.
    alarms: tuple[tuple[str, str], ...]
    lines: tuple[Line, ...]
    result: Result | None
    recalled: tuple[Line, ...]

    @property
    def spoken(self) -> str:
        """What a screen reader is told of a result."""
        outcome = f"{self.outcome} {self.outcome.note}".strip() if self.outcome else ""
        return ". ".join((self.sentence, outcome, *(text for _tag, text in self.alarms)))


class LogEntry(ListItem, frozen=True):
    """One step. Its newest action comes first. A `Cast` gives each its fighter's token."""

    template = "tables/log_entry.html"

    version: int
    summaries: tuple[ActionSummary, ...]
    by_gm: bool
    undone: bool
    starts_or_ends_fight: bool
    tokens: tuple[Token | None, ...] = ()
    # The summary that the card above the lines shows.
    carded: int | None = None
    # The attacks that a newer entry tells again, with their answers.
    answered: tuple[int, ...] = ()


class Cast:
    """The fighters of a view by name, since that is how events know them."""

    def __init__(self, table: str, view: View) -> None:
        self._table, self.view = table, view
        self.fighters = {fighter.name: fighter for fighter in view.state.fighters.values()}
        self._tokens: dict[str, Token] = {}

    def token(self, name: str) -> Token | None:
        if name not in self._tokens and name in self.fighters:
            self._tokens[name] = token_of(self._table, self.fighters[name])
        return self._tokens.get(name)

    def with_tokens(self, entries: Iterable[LogEntry]) -> tuple[LogEntry, ...]:
        return tuple(
            replace(entry, tokens=tuple([self.token(each.who) for each in entry.summaries]))
            for entry in entries
        )


def lines_of(events: Iterable[Event]) -> tuple[Line, ...]:
    return tuple(Line(event.at, say(event), say_all(event.details)) for event in told(events))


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
    events = events_for(unpack_events(entry.events, entry.format), viewer)
    summaries = summaries_of(events)
    if not summaries:
        return None
    return LogEntry(
        element=f"step-{entry.version}",
        version=entry.version,
        summaries=summaries[::-1],
        by_gm=not entry.author,
        undone=entry.undone,
        starts_or_ends_fight=bool(first_of(events, EventKind.FIGHT_STARTS, EventKind.FIGHT_ENDS)),
    )


def summaries_of(events: Sequence[Event]) -> tuple[ActionSummary, ...]:
    return tuple(map(_summary, actions_in(events)))


def _summary(action: LoggedAction) -> ActionSummary:
    result = attack_result(action) if action.is_attack else result_of(action)
    return ActionSummary(
        who=action.who,
        sentence=_sentence(action, result),
        outcome=result.outcome if result else _plain_outcome(action),
        alarms=_alarms(action),
        lines=lines_of(action.events),
        result=result,
        recalled=lines_of(action.recalled),
    )


def _sentence(action: LoggedAction, result: Result | None) -> str:
    if is_verdict(action.events[-1]):
        return say(action.events[-1])
    if not (result and action.is_attack) or action.lead.kind in ATTACKS:
        return say(action.lead)
    if action.whom[0] in result.hit:
        return say(Event(EventKind.HITS_UNSEEN, {"who": action.who, "whom": action.whom[0]}))
    return say(Event(EventKind.ATTACKS, {"who": action.who, "targets": action.whom[0]}))


def _plain_outcome(action: LoggedAction) -> Outcome | None:
    if action.times > 1:
        return Outcome(_("and {count} more").format(count=action.times - 1))
    cost = first_of(action.lead.details, EventKind.IP_COST, EventKind.FREE_UNTIL)
    return Outcome(_("until {tick}").format(tick=number_in(cost, "tick"))) if cost else None


def _alarms(action: LoggedAction) -> tuple[tuple[str, str], ...]:
    words = {
        EventKind.JAMS: _("{item} jammed"),
        EventKind.BREAKS: _("{item} destroyed"),
        EventKind.GOES_DOWN: _("{who} down"),
    }

    def tag(event: Event) -> str:
        """The line's own fighter is not named again."""
        who = "" if (name := text_in(event, "who")) == action.who else name
        return words[event.kind].format(who=who, item=text_in(event, "item")).strip()

    return tuple((tag(each), say(each)) for each in action.events[1:] if each.kind in words)


def title_of(entry: LoggedStep) -> str:
    """What the GM's undo button calls a step."""
    first = leading(told(unpack_events(entry.events, entry.format)))
    return say(first) if first else ""
