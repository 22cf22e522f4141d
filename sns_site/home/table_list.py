"""What tells a browser's tables apart on the first page."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import F
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS
from sns_site.tables.journal.storage import NewerFormat, Unreadable
from sns_site.tables.live.tokens import Token, icon_of
from sns_site.tables.models import Checkpoint, Table

MOST_CHARACTERS = 6


class ListedTable(Struct, frozen=True, kw_only=True):
    """It holds only what every seat at the table knows."""

    table: Table
    has_namesake: bool
    setting: str
    facts: list[str]
    party: list[tuple[Token, str]]


def listed(tables: Iterable[Table]) -> dict[str, ListedTable]:
    """By their ids."""
    tables = list(tables)
    names, states = Counter(table.name.casefold() for table in tables), _states(tables)
    return {
        table.pk: _describe(table, states.get(table.pk), names[table.name.casefold()] > 1)
        for table in tables
    }


def _states(tables: list[Table]) -> dict[str, State]:
    """A table that cannot be read is still listed. Opening it says why."""
    states = {}
    for checkpoint in Checkpoint.objects.filter(table__in=tables, version=F("table__version")):
        with suppress(NewerFormat, Unreadable):
            states[checkpoint.table_id] = checkpoint.unpack()
    return states


def _describe(table: Table, state: State | None, has_namesake: bool) -> ListedTable:
    preset = state and PRESETS.get(state.rules)
    party = [each for each in state.fighters.values() if each.is_companion] if state else []
    facts = (
        _(preset.label) if preset else "",
        _("in a fight") if state and state.fight else "",
        naturaltime(table.played),
    )
    return ListedTable(
        table=table,
        has_namesake=has_namesake,
        setting=preset.setting if preset else "",
        facts=list(filter(None, facts)),
        party=[(icon_of(each), each.name) for each in party[:MOST_CHARACTERS]],
    )
