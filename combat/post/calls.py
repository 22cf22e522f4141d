"""Whom a table awaits, and since when.

Calls are read from the players' view alone. So no list, deadline or notice can tell of a hidden
fighter: while only such a one holds things up, the call is for the GM.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum

import msgspec
from msgspec import Struct

from combat.aftermath import is_won
from combat.recap.fights import latest_start
from sns_site.rules.actions.done import unfinished
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View, view_of
from sns_site.rules.visibility.viewer import Viewer
from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.models import Role

from .models import PostalTable


class Awaited(StrEnum):
    TURN = "turn"
    ANSWER = "answer"
    DIE = "die"
    CHECK = "check"
    # The GM, because nobody else has anything to do.
    GM = "gm"
    # The end of the round. It calls nobody, and all of the round's turns share its time.
    ROUND = "round"


class Call(Struct, frozen=True):
    """`who` is empty for the GM. `about` tells it from the same fighter's other calls."""

    kind: Awaited
    who: Id
    about: str
    since: datetime
    version: int
    deadline: datetime | None

    def seat(self, table: Snapshot) -> str:
        """The key of the seat that must answer it."""
        return self.who if self.who in table.taken else Role.GM.value

    def cue(self, table: Snapshot) -> str:
        """One notice goes out for each cue. The GM's fighters share theirs."""
        return f"{self.kind} {self.seat(table)} {self.about}"


def stored_calls(postal: PostalTable) -> list[Call]:
    return msgspec.convert(postal.calls, list[Call])


def open_calls(postal: PostalTable, table: Snapshot, now: datetime) -> list[Call]:
    """The calls at this snapshot. Those that were open before keep their time."""
    earlier = {(call.kind, call.who, call.about): call for call in stored_calls(postal)}
    calls: list[Call] = []
    round_began = None
    for kind, who, about in _awaited(view_of(table.state, Viewer()), latest_start(table.table)):
        known = earlier.get((kind, who, about))
        since, version = (known.since, known.version) if known else (now, table.version)
        if kind is Awaited.ROUND:
            round_began = since
        elif kind is Awaited.TURN:
            since = round_began or since
        deadline = None
        if postal.by_post and postal.hours and kind is not Awaited.GM:
            deadline = max(since, postal.hours_set or since) + timedelta(hours=postal.hours)
        calls.append(Call(kind, who, about, since, version, deadline))
    return calls


def _awaited(view: View, fight_number: int) -> Iterator[tuple[Awaited, Id, str]]:
    state, fight = view.state, view.state.fight
    if fight and fight.paused:
        return
    for check in state.checks:
        awaited = (who for who in check.awaited if who in state.fighters.keys() - state.rolling)
        yield from ((Awaited.CHECK, who, check.id) for who in awaited)
    dice = [
        (Awaited.DIE, pending.roll.who if pending.roll.who in state.fighters else "", pending.id)
        for pending in state.pending_rolls
    ]
    if fight is None:
        yield from dice
        return
    moment, found = f"{fight_number} {fight.now}", dice
    if not is_won(state):
        if Feature.ROUNDS in view.preset.offers:
            yield Awaited.ROUND, "", moment
        found += _answers_and_turns(view, fight_number)
    yield from found or [(Awaited.GM, "", moment)]


def _answers_and_turns(view: View, fight_number: int) -> Iterator[tuple[Awaited, Id, str]]:
    state, rolling = view.state, view.state.rolling
    for who in view.waiting:
        attack = view.preset.clock.attack_to_answer(state, state.fighters[who])
        if attack and who not in rolling:
            yield Awaited.ANSWER, who, attack.id
    in_rounds = Feature.ROUNDS in view.preset.offers
    for who in [f.id for f in unfinished(state, view.due)] if in_rounds else view.due:
        if who not in rolling and who not in view.waiting:
            # The time before the first attack calls for the same turn as round 1.
            turn = max(1, state.running.now) if in_rounds else state.fighters[who].turn.next
            yield Awaited.TURN, who, f"{fight_number} {turn}"
