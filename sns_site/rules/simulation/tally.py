"""Counting what came of many fights."""

from collections.abc import Iterator
from random import Random
from typing import TypeVar

from msgspec import Struct

from ..model.fighters import Side
from ..model.limits import Id
from .bout import Bout
from .trial import Trial

Key = TypeVar("Key")


class Tally(Struct, kw_only=True):
    """Sums over all fights: `lengths` by tick or round, `downs` by character, the rest by item."""

    runs: int = 0
    party_wins: int = 0
    enemies_win: int = 0
    draws: int = 0
    lengths: dict[int, int] = {}
    downs: dict[Id, int] = {}
    spent: dict[Id, int] = {}
    wear: dict[Id, int] = {}
    destroyed: dict[Id, int] = {}

    def add(self, trial: Trial, bout: Bout, winner: Side | None) -> None:
        self.runs += 1
        self.party_wins += winner is Side.PARTY
        self.enemies_win += winner is Side.ENEMIES
        self.draws += winner is None
        if winner:
            _count(self.lengths, bout.length, 1)
        for before in trial.side(Side.PARTY):
            after = bout.state.fighters[before.id]
            _count(self.downs, before.id, after.down)
            left = {item.id: item for item in after.items}
            for item in before.items:
                used = left.get(item.id, item)
                _count(self.spent, item.id, bout.spent[item.id])
                _count(self.wear, item.id, used.wear - item.wear)
                _count(self.destroyed, item.id, used.destroyed and not item.destroyed)


def _count(sums: dict[Key, int], key: Key, amount: int) -> None:
    if amount:
        sums[key] = sums.get(key, 0) + amount


def simulate(trial: Trial, runs: int, seed: int | None = None) -> Iterator[Tally]:
    """Yield one and the same tally after each fight."""
    tally, chance = Tally(), Random(seed)
    for _ in range(runs):
        bout = Bout(trial, chance)
        tally.add(trial, bout, bout.play())
        yield tally
