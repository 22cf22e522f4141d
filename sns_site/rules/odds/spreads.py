"""Distributions with whole-number weights, and a bound on the work that they may take."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from math import comb, lcm
from typing import NamedTuple, TypeVar

from ..model.fighters import Fighter
from ..model.house_rules import HouseRules

MAX_SIDES = 100
MAX_STEPS = 300_000
# Beside merging two outcomes, which is one step, asking a rule takes about this many.
RULE_STEPS = 12
# The target of a blow that is worked out for whoever it may meet.
ANYONE = Fighter(name="")

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Spread = dict[T, int]
"""How many of the equally likely ways lead to each outcome."""


class Wounds(NamedTuple):
    """What one attack has done to one target."""

    hit: bool = False
    damage: int = 0
    down: bool = False


class TooMuchWork(Exception):
    pass


class Budget:
    """Counts steps rather than time, so that a question is either always answered or never."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > MAX_STEPS:
            raise TooMuchWork


def die(sides: int, best_of: int = 1) -> Spread[int]:
    if sides > MAX_SIDES:
        raise TooMuchWork
    return {face: face**best_of - (face - 1) ** best_of for face in range(1, sides + 1)}


def successes(house: HouseRules, dice: int) -> Spread[int]:
    """How many of a pool's dice succeed (P1)."""
    failing = house.lowest_success - 1
    spread = {
        count: comb(dice, count) * (house.pool_die - failing) ** count * failing ** (dice - count)
        for count in range(dice + 1)
    }
    return {count: ways for count, ways in spread.items() if ways}


def mapped(spread: Spread[T], rule: Callable[[T], U]) -> Spread[U]:
    merged: Spread[U] = {}
    for outcome, ways in spread.items():
        result = rule(outcome)
        merged[result] = merged.get(result, 0) + ways
    return merged


def then(spread: Spread[T], roll: Callable[[T], Spread[U]]) -> Spread[U]:
    """Follow each outcome with dice of its own."""
    branches = [roll(outcome) for outcome in spread]
    if len(branches) == 1:
        return branches[0]
    totals = [sum(branch.values()) for branch in branches]
    common = lcm(*totals)
    merged: Spread[U] = {}
    for ways, branch, total in zip(spread.values(), branches, totals, strict=True):
        scale = ways * common // total
        for result, further in branch.items():
            merged[result] = merged.get(result, 0) + scale * further
    return merged


def mean(spread: Spread[T], value: Callable[[T], int | Fraction]) -> Fraction:
    """Of a truth value, this is its chance."""
    return Fraction(sum(value(each) * ways for each, ways in spread.items()), sum(spread.values()))
