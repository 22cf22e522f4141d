"""Fights a second of `sns simulate`, four against seven: `python -m tests.benchmarks.simulator`."""

import json
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import msgspec
from msgspec.structs import replace

from combat.samples import sample_enemies, sample_fighter
from sns_site.cli.cores import usable_cores
from sns_site.rules.presets import PRESETS
from tests.support.server import SNS, sns

from .actions import playing
from .rig import ms, running_server

FIGHTS = 2000

TAPS = 40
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


def taps_beside(server, file):
    """From a tap until its seven screens have it, in turns without and with a simulation."""
    from .tables import SIZES, Campaign

    durations = {False: [], True: []}
    with playing(server, Campaign("ticks", SIZES["usual"])) as act:
        for simulating in (False, True) * 3:
            with ExitStack() as stack:
                if simulating:
                    command = [*SNS, "simulate", file, "--runs", "100000"]
                    stack.callback(stack.enter_context(Popen(command, stdout=DEVNULL)).kill)
                sleep(1)
                for _ in range(TAPS):
                    durations[simulating].append(act())
                    sleep(0.05)
    alone, beside = (
        f"median {ms(median(each))}, p95 {ms(quantiles(each, n=20)[-1])}"
        for each in durations.values()
    )
    return f"{beside}; without it {alone}"


def run(fights=FIGHTS) -> list[tuple[str, str]]:
    figures = []
    with running_server() as server, TemporaryDirectory() as folder:
        file = Path(folder, "fight.json")
        for preset in PRESETS.values():
            file.write_bytes(four_against_seven(preset))
            for field in ("--no-field", "--field"):
                shared = fights_a_second(file, fights, field)
                alone = fights_a_second(file, fights, field, "--jobs", 1)
                cores = usable_cores()
                figure = f"{shared:.0f} fights a second on {cores} cores, {alone:.0f} on one"
                figures.append((f"sns simulate {field}, 4 against 7, {preset.name}", figure))
        figures.append(("A tap while `sns simulate` runs", taps_beside(server, file)))
    return figures


if __name__ == "__main__":
    for label, figure in run():
        print(f"{label}: {figure}")
