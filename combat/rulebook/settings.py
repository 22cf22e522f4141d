"""One house rule or list of a table, with its name, its value and its default."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import astuple, replace

from sns_site.rules.actions.changes import shown
from sns_site.rules.actions.table_rules import ENTRY_NAMES, SetRules
from sns_site.rules.model.house_rules import HOUSE_WORDS, HouseRules
from sns_site.rules.model.state import Options
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.wording import word

OPTIONS = {
    Option.LATE_DEFENCE: gettext_lazy(
        "Attacks are answered when their target is next due, as in the text's long example."
    ),
    Option.GM_ADVANCES: gettext_lazy("The clock moves only when the GM steps it."),
    Option.COUNTER: gettext_lazy("A defender who wins in melee deals damage."),
    Option.FIELD: gettext_lazy(
        "Fighters are placed, and distances are measured. If not, they are typed."
    ),
    Option.OPENING: gettext_lazy("How far apart the sides start on a field."),
    Option.ODDS: gettext_lazy("Action forms show exact chances and expected damage."),
    Option.PLAYER_EDITS: gettext_lazy(
        "Their values, money and conditions, and items that they write down."
    ),
    Option.PLAYERS_PICK: gettext_lazy(
        "They see the whole catalogue, and add from it for free whenever they may edit."
    ),
    Option.CURRENCY: gettext_lazy("Shown after prices and purses, such as “caps”."),
}
# These are among the options, since the GM may change them in a fight too.
LISTS = {option.value: option.word for option in (Option.TASKS, Option.ACTIONS)}


def options_of(preset: Preset) -> tuple[Option, ...]:
    return (
        *(*preset.options, Option.FIELD, Option.OPENING, Option.ODDS),
        *(Option.PLAYER_EDITS, Option.PLAYERS_PICK, Option.CURRENCY),
    )


class TableSetting(Struct, frozen=True):
    key: str
    preset: Preset
    house: HouseRules
    options: Options

    @property
    def is_list(self) -> bool:
        return self.key in LISTS

    @property
    def label(self) -> str:
        return word(LISTS[self.key] if self.is_list else HOUSE_WORDS[self.key])

    @property
    def value(self) -> Any:
        return getattr(self.options if self.is_list else self.house, self.key)

    @property
    def default(self) -> Any:
        return getattr(Options() if self.is_list else self.preset.house, self.key)

    @property
    def is_changed(self) -> bool:
        return bool(self.value != self.default)

    def command(self, value: Any) -> SetRules:
        changed = {self.key: value}
        if self.is_list:
            return SetRules(options=replace(self.options, **changed), was=self.options)
        return SetRules(house=replace(self.house, **changed), was_house=self.house)


def in_words(value: Any) -> str:
    """A number, a switch, or a whole table on one line."""
    if isinstance(value, Struct):
        rows = [(entry, getattr(value, entry)) for entry in ENTRY_NAMES[type(value)]]
    elif isinstance(value, tuple):
        rows = [astuple(row) if isinstance(row, Struct) else row for row in value]
    else:
        return word(shown(value))
    return ", ".join(f"{word(name)} → {word(number)}" for name, number in rows) or _("none")
