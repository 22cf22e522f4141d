"""Who fights whom, and how."""

from msgspec import Struct
from msgspec.structs import replace

from ..actions.base import Command
from ..actions.fight import Deploy
from ..actions.join import Join
from ..engine import Accepted, apply
from ..model.dice import Dice
from ..model.fighters import Answers, Fighter, Side, Turn
from ..model.limits import Number
from ..model.state import State
from ..tactics import USUAL_DISTANCE
from ..wording.refusals import Reason, Refused

_NOBODY = {Side.PARTY: Reason.NO_PARTY, Side.ENEMIES: Reason.NO_ENEMIES}


class Tactics(Struct, frozen=True, kw_only=True):
    distance: Number = USUAL_DISTANCE
    focusing: frozenset[Side] = frozenset()
    defending: frozenset[Side] = frozenset(Side)


class Trial(Struct, frozen=True):
    """A table just before its fight, with the party listed first."""

    state: State
    tactics: Tactics
    surprised: Side | None = None

    def side(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.state.fighters.values() if fighter.side is side]


def line_up(table: State, tactics: Tactics, encounter: Deploy | None = None) -> Trial:
    """The party as it stands, against an encounter or else against the enemies at the table."""
    present = [f for f in table.standing if encounter is None or f.side is Side.PARTY]
    fighters = {fighter.id: _ready(fighter, tactics) for fighter in present}
    state = replace(
        table, fighters=fighters, stash=(), fight=None, pending_rolls=(), lapsed_rolls=()
    )
    # A fight that the app laid out is laid out anew, at the trial's own distance.
    if table.fight and table.fight.opening is not None:
        fighters = {who: replace(fighter, at=None) for who, fighter in fighters.items()}
        state = replace(state, fighters=fighters, options=replace(state.options, field=True))
    for group in encounter.groups if encounter else ():
        state = carry_out(state, Join(_ready(group.fighter, tactics), group.count), Dice(None))
    party_first = sorted(state.standing, key=lambda fighter: fighter.side is not Side.PARTY)
    surprised = encounter.start.surprised if encounter else None
    trial = Trial(replace(state, fighters={f.id: f for f in party_first}), tactics, surprised)
    for side in Side:
        if not trial.side(side):
            raise Refused(_NOBODY[side])
    return trial


def carry_out(state: State, command: Command, dice: Dice) -> State:
    outcome = apply(state, command, dice)
    if not isinstance(outcome, Accepted):
        raise outcome
    return outcome.state


def _ready(fighter: Fighter, tactics: Tactics) -> Fighter:
    """Out in the open and with no past, carrying only what the tactics can use."""
    return replace(
        fighter,
        hidden=False,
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
