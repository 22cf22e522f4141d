"""The rules page, kept current as the GM changes the table's rules."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Options
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.addresses import url
from sns_site.tables.caches import memoized
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import word

from .book import ABOUT_RULINGS, CREDIT, Chapter, chapters_for
from .conditions import Entry, entries, list_buttons
from .settings import OPTIONS, TableSetting, in_words, options_of


class Figure(Struct, frozen=True):
    """A house rule or list beside its sentence. `value` is empty for one that is a table."""

    label: str
    value: str
    # Only if the value differs from it.
    default: str
    dialog: str


class Switch(Struct, frozen=True):
    label: str
    hint: str
    value: str
    on: bool


class Rulebook(Fragment, frozen=True, kw_only=True):
    template = "combat/rulebook/book.html"

    table: str
    preset: Preset
    switches: tuple[Switch, ...]
    chapters: tuple[Chapter, ...]
    figures: tuple[tuple[str, Figure], ...]
    conditions: tuple[Entry, ...] = ()
    list_buttons: tuple[Button, ...] = ()
    gm: bool
    fighting: bool
    credit: str
    about_rulings: str


def rulebook(scene: Scene) -> Rulebook:
    state, gm = scene.view.state, scene.viewer.gm
    fighting = gm and state.fight is not None
    book = _drawn(
        scene.table, scene.view.preset, state.house, state.options, gm, fighting, get_language()
    )
    return replace(book, conditions=tuple(entries(scene)), list_buttons=tuple(list_buttons(scene)))


@memoized(size=64)
def _drawn(
    table: str,
    preset: Preset,
    house: HouseRules,
    options: Options,
    gm: bool,
    fighting: bool,
    _language: str,
) -> Rulebook:
    def figure(setting: TableSetting) -> Figure:
        editable = gm and (setting.is_list or not fighting)
        return Figure(
            setting.label,
            in_words(setting.value) if isinstance(setting.value, int) else "",
            in_words(setting.default) if setting.is_changed else "",
            url("house-rule", table, setting.key) if editable else "",
        )

    def switch(option: Option) -> Switch:
        value = getattr(options, option)
        named = (_("on") if value else _("off")) if isinstance(value, bool) else word(value)
        return Switch(word(option), str(OPTIONS[option]), named, value is True)

    chapters = tuple(chapters_for([preset], house, options))
    keys = dict.fromkeys(
        k for chapter in chapters for each in chapter.articles for k in each.settings
    )
    return Rulebook(
        table=table,
        preset=preset,
        switches=tuple(map(switch, options_of(preset))),
        chapters=chapters,
        figures=tuple((key, figure(TableSetting(key, preset, house, options))) for key in keys),
        gm=gm,
        fighting=fighting,
        credit=str(CREDIT),
        about_rulings=str(ABOUT_RULINGS),
    )
