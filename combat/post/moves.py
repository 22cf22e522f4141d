"""What the clerk does at a table by itself, once all are done or a deadline has passed."""

from datetime import datetime

from combat.aftermath import is_won
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.check import FinishCheck
from sns_site.rules.actions.done import Lapse, unfinished
from sns_site.rules.actions.fight import NextRound, Pause
from sns_site.rules.actions.undo import Supply
from sns_site.rules.visibility.view import view_of
from sns_site.rules.visibility.viewer import GM
from sns_site.tables.journal.snapshot import Snapshot

from .calls import Awaited, Call
from .models import PostalTable

# After so many deadlines in a row without a step by anyone, the next one pauses the fight.
MOST_MISSED = 3


def lapse(postal: PostalTable, table: Snapshot, calls: list[Call], now: datetime) -> Command | None:
    """The next thing to do about the calls that are overdue. Dice fall first."""
    overdue = [call for call in calls if call.deadline and call.deadline <= now]
    if not overdue:
        return None
    state = table.state
    if state.fight and postal.missed >= MOST_MISSED:
        return Pause()
    if check := next((call.about for call in overdue if call.kind is Awaited.CHECK), None):
        return FinishCheck(check)
    ends_round = any(call.kind is Awaited.ROUND for call in overdue)
    dice = {call.about for call in overdue if call.kind is Awaited.DIE}
    if pending := next((p for p in state.pending_rolls if ends_round or p.id in dice), None):
        return Supply(cue=pending.cue)
    if ends_round:
        return Lapse(tuple(f.id for f in unfinished(state, view_of(state, GM).due)))
    return Lapse(tuple(call.who for call in overdue))


def next_round(postal: PostalTable, table: Snapshot) -> Command | None:
    """Not after an undo, which it would repeat, nor through a round in which nobody acted."""
    state, fight = table.state, table.state.fight
    if not (postal.auto_rounds and fight) or table.history.undone or table.version == postal.moved:
        return None
    view = view_of(state, GM)
    needs_gm = fight.paused or is_won(state) or any(marker.reached for marker in fight.markers)
    is_open = state.pending_rolls or fight.attacks or unfinished(state, view.due)
    if needs_gm or is_open or not state.standing or NextRound not in view.preset.offers:
        return None
    return NextRound(fight.now)
