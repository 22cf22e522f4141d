"""The simulator spares the engine its log and its checks. Its fights must be the same for that."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sns_site.rules import commands as c
from sns_site.rules.model.dice import Dice
from sns_site.rules.presets import PRESETS
from sns_site.rules.simulation.bout import Bout
from sns_site.rules.simulation.trial import Tactics, carry_out, line_up
from sns_site.rules.wording.refusals import Refused
from tests.rules.test_simulation import brawl
from tests.support.strategies import played_tables


class AtTheTable(Bout):
    """Gives each command to the engine, as a GM would."""

    def _do(self, command):
        self._play.state = carry_out(self.state, command, Dice(self._chance))
        self._standing = self.state.standing

    def _clear_the_fallen(self):
        """They stay on the board."""


def outcome(kind, trial, seed):
    """All but the ids, which the engine counts by command."""
    chance = Random(seed)
    bout = kind(trial, chance)
    winner = bout.play()
    fighters = {
        who: (
            (f.health, f.focus, f.at, f.down or (f.turn.next, f.turn.actions)),
            [(item.name, item.count, item.loaded, item.wear, item.jammed) for item in f.items],
        )
        for who, f in bout.state.fighters.items()
    }
    return winner, bout.length, bout.spent.total(), fighters, chance.getstate()


@pytest.mark.parametrize("field", [False, True])
@pytest.mark.parametrize("rules", PRESETS)
def test_a_brawl_goes_as_it_would_at_the_table(rules, field):
    for seed in range(8):
        table = brawl(rules, late_defence=bool(seed & 1), counter=bool(seed & 2))
        trial = line_up(table.state, Tactics(), start=c.Start(field=field))
        assert outcome(Bout, trial, seed) == outcome(AtTheTable, trial, seed)


@settings(max_examples=25)
@given(played_tables(), st.booleans())
def test_any_fight_goes_as_it_would_at_the_table(table, field):
    try:
        trial = line_up(table.state, Tactics(), start=c.Start(field=field))
    except Refused:
        return
    assert outcome(Bout, trial, 0) == outcome(AtTheTable, trial, 0)
