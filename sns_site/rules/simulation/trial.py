"""Who fights whom, and how."""

from msgspec import Struct
from msgspec.structs import replace

from ..actions.base import Command
from ..actions.fight import Deploy, Start
from ..engine import Accepted, apply
from ..model.dice import Dice
from ..model.fighters import Answers, Fighter, Side, Turn
from ..model.limits import Id, Number
from ..model.state import State
from ..wording.refusals import Reason, Refused
from .ranges import useful_ranges

MAX_OPENING = 1000
_NOBODY = {Side.PARTY: Reason.NO_PARTY, Side.ENEMIES: Reason.NO_ENEMIES}


class Tactics(Struct, frozen=True, kw_only=True):
    # How far apart the sides start. None leaves that to the encounter, the board or the table.
    distance: Number | None = None
    focusing: frozenset[Side] = frozenset()
    defending: frozenset[Side] = frozenset(Side)


class Trial(Struct, frozen=True):
    """A table just before its fight, with the party listed first."""

    state: State
    tactics: Tactics
    start: Start
    # By weapon: the metres beyond which its owner goes nearer before shooting.
    ranges: dict[Id, int]

    def side(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.state.fighters.values() if fighter.side is side]


def line_up(
    table: State, tactics: Tactics, encounter: Deploy | None = None, start: Start | None = None
) -> Trial:
    """The party as it stands, against an encounter or else against the enemies at the table."""
    start = _start(table, tactics, start or (encounter.start if encounter else Start()))
    laid_out = table.fight is not None and table.fight.opening is not None
    anew = laid_out and (encounter is not None or tactics.distance is not None)
    elapsed = max(0, table.fight.now - 1) if table.fight else 0
    fighters = {
        fighter.id: _ready(fighter, tactics, placed=not anew, elapsed=elapsed)
        for fighter in table.fighters.values()
        if replace(fighter, arrival=None).active
        and (encounter is None or fighter.side is Side.PARTY)
    }
    state = replace(
        table,
        fighters=fighters,
        stash=(),
        fight=None,
        trader=None,
        pending_rolls=(),
        lapsed_rolls=(),
        highest_numbers={},
    )
    for group in encounter.groups if encounter else ():
        places = group.places if start.field else ()
        joining = replace(group, fighter=_ready(group.fighter, tactics), places=places)
        state = carry_out(state, joining, Dice(None))
    able = (f for f in state.fighters.values() if not f.down)
    party_first = sorted(able, key=lambda fighter: fighter.side is not Side.PARTY)
    state = replace(state, fighters={fighter.id: fighter for fighter in party_first})
    for side in Side:
        if all(fighter.side is not side for fighter in party_first):
            raise Refused(_NOBODY[side])
    if not state.standing:
        raise Refused(Reason.NOBODY_STANDS)
    on_field = start.field or any(fighter.at for fighter in party_first)
    return Trial(state, tactics, start, dict(useful_ranges(state)) if on_field else {})


def _start(table: State, tactics: Tactics, start: Start) -> Start:
    """With the field and the opening distance settled."""
    running = table.fight.opening if table.fight else None
    usual = True if table.options.field or running is not None else None
    openings = tactics.distance, start.opening, running, table.options.opening
    opening = next(metres for metres in openings if metres is not None)
    field = usual if start.field is None else start.field
    return replace(start, field=field, opening=min(opening, MAX_OPENING))


def carry_out(state: State, command: Command, dice: Dice) -> State:
    outcome = apply(state, command, dice)
    if not isinstance(outcome, Accepted):
        raise outcome
    return outcome.state


def _ready(fighter: Fighter, tactics: Tactics, *, placed: bool = True, elapsed: int = 0) -> Fighter:
    """Out in the open and with no past, carrying only what the tactics can use."""
    if arrival := fighter.arrival:
        arrival = replace(arrival, at=arrival.at and max(1, arrival.at - elapsed), hidden=False)
    return replace(
        fighter,
        hidden=arrival is not None,
        arrival=arrival,
        at=fighter.at if placed else None,
        sheet_open=True,
        items=tuple(
            item
            for item in fighter.items
            if item.equipped or any(map(item.is_ammunition_for, fighter.weapons))
        ),
        conditions=tuple(each for each in fighter.conditions if each.is_limb),
        answers=Answers.DEFEND if fighter.side in tactics.defending else Answers.TAKE,
        turn=Turn(),
        habit=None,
    )
