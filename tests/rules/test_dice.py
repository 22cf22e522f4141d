from collections import Counter
from math import sqrt
from random import Random, SystemRandom

import pytest
from icepool import d

from sns_site.rules.model.dice import Dice, Roll

THROWS = 20_000


@pytest.mark.parametrize("chance", [Random(1), SystemRandom()], ids=["seeded", "system"])
@pytest.mark.parametrize(
    ("roll", "exact"),
    [(Roll("die", "", sides=8), d(8)), (Roll("pool", "", pool=4), 4 @ (d(6) >= 5))],
    ids=["die", "pool"],
)
def test_dice_are_fair(chance, roll, exact):
    dice = Dice(chance)
    counts = Counter(dice.roll(roll) for _ in range(THROWS))
    assert sorted(counts) == list(exact.outcomes())
    for result, count in counts.items():
        share = float(exact.probability(result))
        # Six deviations, so that chance alone fails this once in many millions of runs.
        assert count == pytest.approx(THROWS * share, abs=6 * sqrt(THROWS * share * (1 - share)))
