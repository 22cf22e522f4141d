"""A table's library of enemies and encounters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Count
from django.utils.translation import gettext as _
from msgspec import Struct

from inventory.labels import item_name
from sns_site.rules.model.events import Stack
from sns_site.rules.model.fighters import Fighter, Skill
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.access.callers import Caller
from sns_site.tables.live.tokens import Token, icon_of, token_of
from sns_site.tables.models import Table
from sns_site.tables.sheets.stored_sheets import id_of
from sns_site.tables.wording import word

from ..models import MAX_ENCOUNTERS, MAX_ENEMIES, MAX_GROUPS, Encounter, Enemy, Group
from ..samples import SAMPLE_OPENING, SAMPLE_PLACES, sample_encounter, sample_enemies

MOST_DIFFERENCES = 3
_SETTINGS = (
    *(Field.NAME, Field.HEALTH, Field.FOCUS, Field.REFLEXES),
    *(Field.DIE, Field.WITS, Field.ANSWERS, Field.MONEY),
)


class LibraryFull(Exception):
    """Its message names the limit."""


def check_size(table_id: str) -> None:
    """Call it after adding something, while the table is still locked."""
    encounters = Encounter.objects.filter(table=table_id)
    enemies = Enemy.objects.filter(table=table_id)
    if enemies.count() > MAX_ENEMIES or encounters.count() > MAX_ENCOUNTERS:
        message = _("A table holds at most {enemies} library enemies and {encounters} encounters.")
        raise LibraryFull(message.format(enemies=MAX_ENEMIES, encounters=MAX_ENCOUNTERS))
    if encounters.alias(size=Count("groups")).filter(size__gt=MAX_GROUPS).exists():
        raise LibraryFull(_("An encounter holds at most {limit} groups.").format(limit=MAX_GROUPS))


@contextmanager
def adding_to_library(caller: Caller) -> Iterator[None]:
    """Lock the table. What would overfill its library is taken back, with `LibraryFull`."""
    with caller.locked():
        yield
        check_size(caller.table)


def stock_library(table: Table, preset: Preset) -> None:
    enemies = {role: Enemy.of(table.pk, sheet) for role, sheet in sample_enemies(preset).items()}
    Enemy.objects.bulk_create(enemies.values())
    name, groups = sample_encounter(preset)
    encounter = Encounter.objects.create(table=table, name=name, opening=SAMPLE_OPENING)
    Group.objects.bulk_create(
        Group(
            encounter=encounter,
            enemy=enemies[role],
            count=count,
            hidden=hidden,
            places=SAMPLE_PLACES.get(role, ()),
        )
        for role, count, hidden in groups
    )


class Listed(Struct, frozen=True):
    """A library enemy in a list. Among namesakes its `label` has a number."""

    pk: int
    # Its id as a stored sheet.
    who: Id
    token: Token
    label: str
    summary: str


def told_apart(enemies: Iterable[Enemy]) -> list[Listed]:
    """By name. A namesake's summary also gives the values in which it differs from the first."""
    namesakes: defaultdict[str, list[tuple[Enemy, Fighter]]] = defaultdict(list)
    for enemy in enemies:
        sheet = enemy.sheet
        namesakes[sheet.name.casefold()].append((enemy, sheet))
    listed = []
    for _name, alike in sorted(namesakes.items()):
        for number, (enemy, sheet) in enumerate(alike, 1):
            label = f"{sheet.name} ({number})" if len(alike) > 1 else sheet.name
            apart = _differences(alike[0][1], sheet) if number > 1 else ()
            summary = " · ".join((sheet_summary(sheet), *apart))
            token = token_of(enemy.table_id, sheet)
            listed.append(Listed(enemy.pk, id_of(enemy), token, label, summary))
    return listed


def _differences(first: Fighter, sheet: Fighter) -> list[str]:
    usual, said = compared_values(first), (word(Field.NAME), word(Field.HEALTH))
    values = compared_values(sheet).items()
    differing = [f"{k} {value}" for k, value in values if k not in said and value != usual.get(k)]
    return differing[:MOST_DIFFERENCES]


def sheet_summary(sheet: Fighter) -> str:
    gear = [item_name(item) for item in sheet.items if item.equipped]
    return " · ".join((f"{word(Field.HEALTH)} {sheet.health}", *gear))


def compared_values(sheet: Fighter) -> dict[str, str]:
    """The values in which two sheets may differ, by their labels."""
    values = {word(field): word(getattr(sheet, field)) for field in _SETTINGS}
    values |= {word(skill): word(sheet.skills[skill]) for skill in Skill}
    values[_("Token")] = _("Portrait") if sheet.portrait else word(icon_of(sheet).icon)
    values[_("Gear")] = word(tuple(Stack(item.title, item.count) for item in sheet.items))
    return values
