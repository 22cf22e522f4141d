import json
from argparse import Namespace
from collections import deque
from collections.abc import Iterator

from msgspec import to_builtins
from tqdm import tqdm

from sns_site.rules.actions.fight import Start
from sns_site.rules.model.fighters import Side
from sns_site.rules.simulation.summary import Chance, Summary, summarise
from sns_site.rules.simulation.tally import simulate
from sns_site.rules.simulation.trial import MAX_OPENING, Tactics, line_up
from sns_site.rules.wording.refusals import Refused

from . import CommandFailed
from .cores import MAX_JOBS, shared_out
from .files import read_scenario

MAX_RUNS = 1_000_000
INTERRUPTED = 130


def run(options: Namespace) -> int:
    if not 1 <= options.runs <= MAX_RUNS:
        raise CommandFailed(f"--runs must be from 1 to {MAX_RUNS}, not {options.runs}")
    if options.jobs is not None and not 1 <= options.jobs <= MAX_JOBS:
        raise CommandFailed(f"--jobs must be from 1 to {MAX_JOBS}, not {options.jobs}")
    if not 0 <= (options.distance or 0) <= MAX_OPENING:
        raise CommandFailed(f"--distance must be from 0 to {MAX_OPENING}, not {options.distance}")
    start = Start(surprised=options.surprised and Side(options.surprised), field=options.field)
    try:
        state = read_scenario(options.file).state
        trial = line_up(state, Tactics(distance=options.distance), start=start)
        with shared_out(options.runs, options.jobs) as play_each:
            fights = simulate(trial, options.runs, options.seed, play_each)
            # `disable=None` shows the bar only on a terminal.
            shown = tqdm(fights, total=options.runs, unit=" fights", leave=False, disable=None)
            (tally,) = deque(shown, maxlen=1)
    except Refused as refusal:
        raise CommandFailed(f"cannot simulate {options.file}: {refusal}") from None
    except KeyboardInterrupt:
        return INTERRUPTED
    summary = summarise(trial, tally)
    print(json.dumps(to_builtins(summary)) if options.json else "\n".join(_lines(summary)))
    return 0


def _lines(summary: Summary) -> Iterator[str]:
    yield f"The party wins {_with_margin(summary.win)} of {summary.runs} fights."
    yield f"Won {summary.party_wins}, lost {summary.enemies_win}, drawn {summary.draws}."
    if length := summary.length:
        yield (
            f"Half of the decided fights are over by {length.unit} {length.median}; "
            f"8 in 10 end from {length.unit} {length.short} to {length.long}."
        )
    for character in summary.characters:
        yield f"{character.name} goes down in {_with_margin(character.down)}"
        for cost in character.costs:
            parts = (
                cost.spent and f"{cost.spent:.1f} fired or thrown",
                cost.wear and f"{cost.wear:.1f} wear",
                cost.destroyed and f"destroyed in {cost.destroyed:.1%}",
            )
            yield f"  {cost.item}: {', '.join(part for part in parts if part)}"


def _with_margin(chance: Chance) -> str:
    return f"{chance.estimate:.1%} ± {100 * chance.margin:.1f}"
