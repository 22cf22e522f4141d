"""The rulebook as it is read: chosen for some presets, translated, and with its figures."""

from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy
from msgspec import Struct

from sns_site.rules import deeds, gear, workshop
from sns_site.rules.clocks import answers, ticks
from sns_site.rules.model import dice, fighters, items
from sns_site.rules.protocols import Effort, Preset
from sns_site.rules.resolutions import pools, shots, wear
from sns_site.tables.wording import word

from .parts import Grid, Rule, meets
from .sections import SECTIONS

FIGURES = {
    "action_cost": Effort().actions,
    "actions": fighters.ACTIONS_PER_ROUND,
    "aiming": shots.AIMING_SURCHARGE,
    "appraisal": workshop.APPRAISAL_THRESHOLD,
    "armour_wear": items.WEAR_PER_PROTECTION,
    "burst": shots.BURST_DAMAGE,
    "d6": dice.D6,
    "defence_ip": answers.DEFENCE_IP,
    "dexterity": answers.DEXTERITY_THRESHOLD,
    "first_tick": ticks.FIRST_TICK,
    "hands": gear.HANDS,
    "max_pool": dice.MAX_POOL,
    "mishap": wear.MISHAP,
    "reload_ip": deeds.RELOAD_IP,
    "repair_actions": workshop.REPAIR_ACTIONS,
    "repair_ip": workshop.REPAIR_IP,
    "shot_rounds": pools.Pools.modes[items.Mode.NORMAL].rounds,
    "success": dice.LOWEST_SUCCESS,
    "throw": shots.REACH[shots.Range.SHORT],
    "two_weapons": shots.TWO_WEAPON_PENALTY,
    "weak_spot": shots.WEAK_SPOT_DAMAGE,
    "weapon_wear": items.WEAPON_MAX_WEAR,
}
CREDIT = gettext_lazy(
    "Ticks and dice pools follow Steam’n’Steel (steam-n-steel.com). Rounds, contests and wear "
    "follow a wasteland forum game (fallout.forumieren.com). This is an unofficial aid in our own "
    "words, and the makers of neither game have a part in it."
)
ABOUT_RULINGS = gettext_lazy("A ruling is a house rule, where the games are silent or disagree.")


class Paragraph(Struct, frozen=True):
    text: str
    is_ruling: bool
    presets: list[Preset]


class Article(Struct, frozen=True):
    mark: str
    title: str
    paragraphs: list[Paragraph]
    grid: Grid


class Chapter(Struct, frozen=True):
    letter: str
    title: str
    presets: list[Preset]
    articles: list[Article]


def chapters_for(presets: Sequence[Preset]) -> list[Chapter]:
    """All that holds for at least one of these presets."""
    figures = {name: word(figure) for name, figure in FIGURES.items()}
    chapters = []
    for section in SECTIONS:
        if users := [preset for preset in presets if meets(preset, section.needs)]:
            articles = [_article(rule, users, figures) for rule in section.rules]
            written = [article for article in articles if article.paragraphs]
            chapters.append(Chapter(section.letter, gettext(section.title), users, written))
    return chapters


def _article(rule: Rule, presets: list[Preset], figures: dict[str, str]) -> Article:
    paragraphs = [
        Paragraph(gettext(passage.text).format_map(figures), passage.is_ruling, users)
        for passage in rule.passages
        if (users := [preset for preset in presets if meets(preset, passage.needs)])
    ]
    return Article(rule.mark, gettext(rule.title), paragraphs, rule.grid() if rule.grid else [])
