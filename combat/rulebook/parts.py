"""What the rulebook is made of. Texts are English with `{figures}`, and translated when read."""

from collections.abc import Callable, Set
from enum import StrEnum, auto

from msgspec import Struct

from sns_site.rules.protocols import Preset

Grid = list[tuple[str, ...]]
"""A table whose first row is its head."""


class Needs(StrEnum):
    """What a text asks of a table's rules: a clock's unit, a resolution's name, or wear."""

    TICK = auto()
    ROUND = auto()
    POOLS = auto()
    CONTEST = auto()
    WEAR = auto()


def meets(preset: Preset, needs: Set[Needs]) -> bool:
    wear = [Needs.WEAR] if preset.resolution.wears else []
    return needs <= {preset.clock.unit, preset.resolution.name, *wear}


class Passage(Struct, frozen=True):
    text: str
    is_ruling: bool
    needs: Set[Needs]


class Rule(Struct, frozen=True):
    mark: str
    title: str
    passages: tuple[Passage, ...]
    grid: Callable[[], Grid] | None


class Section(Struct, frozen=True):
    letter: str
    title: str
    needs: Set[Needs]
    rules: tuple[Rule, ...]


def stated(text: str) -> Passage:
    """A rule of one of the two games."""
    return Passage(text, False, frozenset())


def ruling(text: str, *needs: Needs) -> Passage:
    """A house rule, where the games are silent or disagree."""
    return Passage(text, True, frozenset(needs))


def rule(mark: str, title: str, *passages: Passage, grid: Callable[[], Grid] | None = None) -> Rule:
    return Rule(mark, title, passages, grid)


def section(letter: str, title: str, needs: Set[Needs], *rules: Rule) -> Section:
    return Section(letter, title, needs, rules)
