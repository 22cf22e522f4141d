"""Counting what came of many fights."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random, getrandbits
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

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.party_wins += other.party_wins
        self.enemies_win += other.enemies_win
        self.draws += other.draws
        for name in ("lengths", "downs", "spent", "wear", "destroyed"):
            for key, amount in getattr(other, name).items():
                _count(getattr(self, name), key, amount)


Map = Callable[[Callable[[int], Tally], range], Iterable[Tally]]
"""`map`, or one that shares the fights among processes."""


def _count(sums: dict[Key, int], key: Key, amount: int) -> None:
    if amount:
        sums[key] = sums.get(key, 0) + amount


def _fight(trial: Trial, seed: int, number: int) -> Tally:
    """Each fight has dice of its own, so it goes the same wherever and whenever it is played."""
    bout = Bout(trial, Random(f"{seed}/{number}"))
    winner = bout.play()
    tally = Tally(
        runs=1,
        party_wins=int(winner is Side.PARTY),
        enemies_win=int(winner is Side.ENEMIES),
        draws=int(winner is None),
        lengths={bout.length: 1} if winner else {},
    )
    for before in trial.side(Side.PARTY):
        after = bout.state.fighters[before.id]
        _count(tally.downs, before.id, after.down)
        left = {item.id: item for item in after.items}
        for item in before.items:
            used = left.get(item.id, item)
            _count(tally.spent, item.id, bout.spent[item.id])
            _count(tally.wear, item.id, used.wear - item.wear)
            _count(tally.destroyed, item.id, used.destroyed and not item.destroyed)
    return tally


def simulate(
    trial: Trial, runs: int, seed: int | None = None, play_each: Map = map
) -> Iterator[Tally]:
    """Yield one and the same tally after each fight."""
    tally, seed = Tally(), getrandbits(64) if seed is None else seed
    for fight in play_each(partial(_fight, trial, seed), range(runs)):
        tally.add(fight)
        yield tally
