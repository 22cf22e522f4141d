"""Fights a second, four against seven, in CPU time: `python -m tests.benchmarks.simulator`."""

from time import process_time

from combat.samples import sample_enemies, sample_fighter
from sns_site.cli.setup import start_translations
from sns_site.rules.actions.fight import Deploy
from sns_site.rules.actions.join import Join
from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS
from sns_site.rules.scenarios.files import lay_table
from sns_site.rules.simulation.tally import simulate
from sns_site.rules.simulation.trial import Tactics, line_up

FIGHTS = 2000


def four_against_seven(preset):
    party = [
        sample_fighter(preset, "Anna", 3, 20, 10, "blade", "clothing"),
        sample_fighter(preset, "Boris", 3, 24, 6, "heavy", "armour"),
        sample_fighter(preset, "Clara", 3, 18, 8, "automatic", "clothing"),
        sample_fighter(preset, "Dora", 3, 18, 7, "rifle", "clothing"),
    ]
    enemies = sample_enemies(preset)
    counts = {"rabble": 2, "soldier": 3, "shooter": 1, "boss": 1}
    encounter = [Join(enemies[role], count) for role, count in counts.items()]
    return line_up(
        lay_table(State(rules=preset.name), party, []), Tactics(), Deploy(tuple(encounter))
    )


def run(fights=FIGHTS) -> list[tuple[str, str]]:
    start_translations()
    figures = []
    for preset in PRESETS.values():
        trial = four_against_seven(preset)
        began = process_time()
        *_, tally = simulate(trial, fights, seed=1)
        seconds = process_time() - began
        figure = f"{tally.runs / seconds:.0f} fights a second ({tally.runs} in {seconds:.1f} s)"
        figures.append((f"Simulator, 4 against 7, {preset.name}", figure))
    return figures


if __name__ == "__main__":
    for label, figure in run():
        print(f"{label}: {figure}")
