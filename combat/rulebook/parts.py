"""What the rulebook is made of. Texts are English, and name house rules in braces."""

from collections.abc import Callable, Set

from msgspec import Struct

from sns_site.rules.actions.base import Command
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Options
from sns_site.rules.protocols import Feature

Need = Feature | type[Command]
Grid = list[tuple[str, ...]]
"""A table whose first row is its head."""


class Passage(Struct, frozen=True):
    text: str
    is_ruling: bool
    needs: Set[Need]
    # A house rule that is a switch, and how it must be set for this to hold.
    only_if: tuple[str, bool] | None = None


class Figures(Struct, frozen=True):
    """A table of the rules, and the house rules or lists that it is made from."""

    grid: Callable[[HouseRules, Options], Grid]
    settings: tuple[str, ...]


class Rule(Struct, frozen=True):
    mark: str
    title: str
    passages: tuple[Passage, ...]
    figures: Figures | None
    needs: Set[Need]


class Section(Struct, frozen=True):
    letter: str
    title: str
    needs: Set[Need]
    rules: tuple[Rule, ...]


def stated(text: str, *needs: Need) -> Passage:
    """A rule of one of the two games."""
    return Passage(text, False, frozenset(needs))


def ruling(text: str, *needs: Need, only_if: tuple[str, bool] | None = None) -> Passage:
    """A house rule, where the games are silent or disagree."""
    return Passage(text, True, frozenset(needs), only_if)


def rule(
    mark: str,
    title: str,
    *passages: Passage,
    figures: Figures | None = None,
    needs: Need | None = None,
) -> Rule:
    return Rule(mark, title, passages, figures, frozenset([needs] if needs else []))


def section(letter: str, title: str, needs: Set[Need], *rules: Rule) -> Section:
    return Section(letter, title, needs, rules)
