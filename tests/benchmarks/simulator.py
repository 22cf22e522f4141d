"""Fights a second of `sns simulate`, four against seven: `python -m tests.benchmarks.simulator`."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import msgspec
from msgspec.structs import replace

from combat.samples import sample_enemies, sample_fighter
from sns_site.cli.cores import usable_cores
from sns_site.cli.setup import start_translations
from sns_site.rules.presets import PRESETS
from tests.support.server import sns

FIGHTS = 2000
ENEMIES = {"rabble": 2, "soldier": 3, "shooter": 1, "boss": 1}


def four_against_seven(preset):
    """As a scenario file has them."""
    party = [
        sample_fighter(preset, "Anna", 3, 20, 10, "blade", "clothing"),
        sample_fighter(preset, "Boris", 3, 24, 6, "heavy", "armour"),
        sample_fighter(preset, "Clara", 3, 18, 8, "automatic", "clothing"),
        sample_fighter(preset, "Dora", 3, 18, 7, "rifle", "clothing"),
    ]
    samples = sample_enemies(preset)
    enemies = [
        replace(samples[role], name=f"{role} {number}")
        for role, count in ENEMIES.items()
        for number in range(count)
    ]
    return msgspec.json.encode({"rules": preset.name, "fighters": party + enemies})


def fights_a_second(file, fights, *flags):
    """By the clock on the wall, with the command's start."""
    began = perf_counter()
    done = sns("simulate", file, "--runs", fights, "--seed", 1, "--json", *flags)
    return json.loads(done.stdout)["runs"] / (perf_counter() - began)


def run(fights=FIGHTS) -> list[tuple[str, str]]:
    start_translations()
    figures = []
    with TemporaryDirectory() as folder:
        file = Path(folder, "fight.json")
        for preset in PRESETS.values():
            file.write_bytes(four_against_seven(preset))
            for field in ("--no-field", "--field"):
                shared = fights_a_second(file, fights, field)
                alone = fights_a_second(file, fights, field, "--jobs", 1)
                cores = usable_cores()
                figure = f"{shared:.0f} fights a second on {cores} cores, {alone:.0f} on one"
                figures.append((f"sns simulate {field}, 4 against 7, {preset.name}", figure))
    return figures


if __name__ == "__main__":
    for label, figure in run():
        print(f"{label}: {figure}")
