"""Each four of the ready characters against the sample encounter, on the field."""

from itertools import combinations
from random import Random
from statistics import mean

from msgspec.structs import replace

from combat.ready.samples import sample_characters
from combat.samples import (
    sample_deployment,
)
from sns_site.cli.setup import start_translations
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.state import Options
from sns_site.rules.presets import PRESETS
from sns_site.rules.scenarios.files import lay_table
from sns_site.rules.simulation.bout import Bout
from sns_site.rules.simulation.trial import Tactics, line_up

PARTY = 4
FIGHTS = 200


def measure(preset, party, fights, seed):
    """The shares of fights won, of the party's health lost, and of fights with someone down."""
    state = lay_table(replace(preset.new_state(), options=Options(field=True)), party, [])
    trial = line_up(state, Tactics(), sample_deployment(preset))
    chance, full, outcomes = Random(seed), sum(sheet.health for sheet in party), []
    for _ in range(fights):
        bout = Bout(trial, chance)
        won = bout.play() is Side.PARTY
        after = [bout.state.fighters[each.id] for each in trial.side(Side.PARTY)]
        lost = 1 - sum(each.health for each in after) / full
        outcomes.append((won, lost, any(each.down for each in after)))
    return tuple(map(mean, zip(*outcomes, strict=True)))


def all_parties(preset, fights):
    parties = combinations(sample_characters(preset), PARTY)
    return {
        tuple(sheet.name for sheet in party): measure(preset, party, fights, seed)
        for seed, party in enumerate(parties)
    }


def run(fights=FIGHTS):
    start_translations()
    rows = []
    for preset in PRESETS.values():
        results = all_parties(preset, fights)
        wins, lost, fallen = zip(*results.values(), strict=True)
        names = dict.fromkeys(name for party in results for name in party)
        by_name = (
            f"{name} {mean(result[0] for party, result in results.items() if name in party):.0%}"
            for name in names
        )
        rows += [
            (f"{preset.name}: won", f"{mean(wins):.0%} ({min(wins):.0%} to {max(wins):.0%})"),
            (f"{preset.name}: health lost, someone down", f"{mean(lost):.0%}, {mean(fallen):.0%}"),
            (f"{preset.name}: won by parties with", ", ".join(by_name)),
        ]
    return rows
