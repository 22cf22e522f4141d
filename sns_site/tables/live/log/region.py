"""The latest steps, under a card of the newest result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from ...wording import word
from ..fragments import Listing, ListItem, Unchanged
from ..scene import Scene
from ..tokens import Token
from .entries import ActionSummary, Cast, Line, LogEntry
from .results import Outcome, Result

MAX_TARGETS = 6


class Target(Struct, frozen=True):
    """`state` is how the fighter is now, and empty for one who is gone."""

    name: str
    token: Token | None
    outcome: Outcome
    state: str
    is_down: bool


class Card(ListItem, frozen=True):
    template = "tables/result_card.html"

    result: Result
    token: Token | None
    targets: tuple[Target, ...]
    left_out: int
    lines: tuple[Line, ...]


class Log(Listing, frozen=True):
    template = "tables/log.html"

    card: ListItem | None = None
    # Whether other steps have followed the card's.
    is_past: bool = False

    def since(self, earlier: Listing) -> Self:
        abridged = super().since(earlier)
        if self.card and isinstance(earlier, Log) and self.card == earlier.card:
            return replace(abridged, card=Unchanged(self.card.element, "details"))
        return abridged


def log(scene: Scene) -> Log:
    entries = list(_with_answered_marked(scene.log))
    for age, entry in enumerate(entries):
        if entry.undone:
            continue
        for place, summary in enumerate(entry.summaries):
            if summary.result:
                entries[age] = replace(entry, carded=place)
                card = _card(entry, summary, summary.result, scene.cast)
                return Log(tuple(entries), card, is_past=age > 0)
        if entry.starts_or_ends_fight:
            break
    return Log(tuple(entries))


def _with_answered_marked(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """An attack's line is not needed once a newer one tells it with its answer."""
    answered: Counter[object] = Counter()
    for entry in entries:
        places = []
        for place, summary in enumerate(() if entry.undone else entry.summaries):
            if (result := summary.result) and summary.recalled:
                answered[_shot(result)] += 1
            elif result and result.outcome.tone == "plain" and answered[_shot(result)]:
                answered[_shot(result)] -= 1
                places.append(place)
        yield replace(entry, answered=tuple(places)) if places else entry


def _shot(result: Result) -> object:
    return result.who, result.means, result.throws[:1], tuple(dict(result.targets))


def _card(entry: LogEntry, summary: ActionSummary, result: Result, cast: Cast) -> Card:
    # Those who were hit matter most.
    targets = sorted(result.targets, key=lambda target: target[0] not in result.hit)
    return Card(
        element=f"result-{entry.version}",
        result=result,
        token=cast.token(result.who),
        targets=tuple(_target(name, outcome, cast) for name, outcome in targets[:MAX_TARGETS]),
        left_out=len(targets[MAX_TARGETS:]),
        lines=summary.recalled + summary.lines,
    )


def _target(name: str, outcome: Outcome, cast: Cast) -> Target:
    fighter, view = cast.fighters.get(name), cast.view
    if fighter is None:
        return Target(name, None, outcome, "", is_down=False)
    state = _("{who} is {vigour}").format(who=name, vigour=word(view.vigour[fighter.id]))
    if fighter.id in view.open_sheets and not fighter.down:
        state += f" · {fighter.health}/{fighter.max_health}"
    return Target(name, cast.token(name), outcome, state, fighter.down)
