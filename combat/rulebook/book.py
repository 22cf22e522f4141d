"""The rulebook as it is read: chosen for some presets, translated, and with a table's numbers."""

from collections.abc import Sequence, Set
from string import Formatter

from django.utils.translation import gettext, gettext_lazy, gettext_noop
from msgspec import Struct

from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Options
from sns_site.rules.protocols import Preset
from sns_site.tables.wording import word

from .parts import Need, Rule, Section, rule, ruling, section
from .sections import SECTIONS

CREDIT = gettext_lazy(
    "Ticks and dice pools follow Steam’n’Steel (steam-n-steel.com). Rounds, contests and wear "
    "follow a wasteland forum game (fallout.forumieren.com). This is an unofficial aid in our own "
    "words, and the makers of neither game have a part in it."
)
ABOUT_RULINGS = gettext_lazy("A ruling is a house rule, where the games are silent or disagree.")


class Paragraph(Struct, frozen=True):
    text: str
    is_ruling: bool
    presets: tuple[Preset, ...]


class Article(Struct, frozen=True):
    mark: str
    title: str
    paragraphs: tuple[Paragraph, ...]
    grid: tuple[tuple[str, ...], ...]
    # The house rules and lists that it is made from.
    settings: tuple[str, ...]


class Chapter(Struct, frozen=True):
    letter: str
    title: str
    presets: tuple[Preset, ...]
    articles: tuple[Article, ...]


def chapters_for(presets: Sequence[Preset], house: HouseRules, options: Options) -> list[Chapter]:
    """All that holds for at least one of these presets."""
    chapters = []
    for part in (*SECTIONS, _further_actions(presets)):
        users = _users(presets, part.needs)
        articles = (
            _article(rule, _users(users, rule.needs), house, options) for rule in part.rules
        )
        if written := tuple(article for article in articles if article.paragraphs):
            chapters.append(Chapter(part.letter, gettext(part.title), users, written))
    return chapters


def settings_in(text: str) -> list[str]:
    return [name for _text, name, _spec, _conversion in Formatter().parse(text) if name]


def _users(presets: Sequence[Preset], needs: Set[Need]) -> tuple[Preset, ...]:
    return tuple(preset for preset in presets if needs <= preset.offers)


def _further_actions(presets: Sequence[Preset]) -> Section:
    """The actions that tell their own rule."""
    actions = dict.fromkeys(
        action for preset in presets for action in preset.actions if action.rule
    )
    rules = (
        rule(f"X{number}", action.tab or action.button, ruling(action.rule), needs=action)
        for number, action in enumerate(actions, 1)
    )
    return section("X", gettext_noop("Further actions"), set(), *rules)


def _article(told: Rule, presets: Sequence[Preset], house: HouseRules, options: Options) -> Article:
    paragraphs, settings = [], list[str]()
    for passage in told.passages:
        switch, position = passage.only_if or ("", None)
        users = _users(presets, passage.needs)
        if users and getattr(house, switch, None) is position:
            named = settings_in(passage.text)
            text = gettext(passage.text).format_map({n: word(getattr(house, n)) for n in named})
            paragraphs.append(Paragraph(text, passage.is_ruling, users))
            settings += filter(None, (*named, switch))
    grid = told.figures.grid(house, options) if told.figures else ()
    settings += told.figures.settings if told.figures else ()
    unique = tuple(dict.fromkeys(settings))
    return Article(told.mark, gettext(told.title), tuple(paragraphs), tuple(grid), unique)
