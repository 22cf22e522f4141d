"""What a tally says: chances, their margins, and means."""

from bisect import bisect_left
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

from ..model.fighters import Side
from ..presets import PRESETS
from ..protocols import TimeUnit
from .tally import Tally
from .trial import Trial

_Z = NormalDist().inv_cdf(0.975)


class Chance(Struct, frozen=True):
    """A share of the fights, and its 95 % confidence interval."""

    estimate: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.estimate - self.low, self.high - self.estimate)


class Length(Struct, frozen=True):
    """Of the fights that were decided. Eight in ten lie from `short` to `long`."""

    unit: TimeUnit
    mean: float
    short: int
    median: int
    long: int


class Cost(Struct, frozen=True):
    """Ammunition and wear in the mean fight, and the chance to lose the item."""

    item: str
    spent: float
    wear: float
    destroyed: float


class CharacterResult(Struct, frozen=True):
    name: str
    down: Chance
    costs: list[Cost]


class Summary(Struct, frozen=True, kw_only=True):
    runs: int
    party_wins: int
    enemies_win: int
    draws: int
    win: Chance
    length: Length | None
    characters: list[CharacterResult]


def chance(count: int, runs: int) -> Chance:
    """Wilson's interval, which unlike the usual one claims no certainty at 0 and 100 %."""
    centre = (count + _Z**2 / 2) / (runs + _Z**2)
    reach = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    low = centre - reach if count else 0.0
    return Chance(count / runs, low, centre + reach if count < runs else 1.0)


def summarise(trial: Trial, tally: Tally) -> Summary:
    sums = (tally.spent, tally.wear, tally.destroyed)
    characters = [
        CharacterResult(
            fighter.name,
            chance(tally.downs.get(fighter.id, 0), tally.runs),
            [
                Cost(item.name, *(each.get(item.id, 0) / tally.runs for each in sums))
                for item in fighter.items
                if any(item.id in each for each in sums)
            ],
        )
        for fighter in trial.side(Side.PARTY)
    ]
    unit = PRESETS[trial.state.rules].clock.unit
    return Summary(
        runs=tally.runs,
        party_wins=tally.party_wins,
        enemies_win=tally.enemies_win,
        draws=tally.draws,
        win=chance(tally.party_wins, tally.runs),
        length=_length(unit, tally.lengths) if tally.lengths else None,
        characters=characters,
    )


def _length(unit: TimeUnit, lengths: dict[int, int]) -> Length:
    rising = sorted(lengths)
    so_far = list(accumulate(lengths[length] for length in rising))
    fights = so_far[-1]
    deciles = (rising[bisect_left(so_far, fights * tenths / 10)] for tenths in (1, 5, 9))
    return Length(unit, sum(length * count for length, count in lengths.items()) / fights, *deciles)
