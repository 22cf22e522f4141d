"""A table's library of enemies and encounters."""

from django.utils.translation import gettext as _

from inventory.labels import item_name
from sns_site.rules.model.events import Stack
from sns_site.rules.model.fighters import Fighter, Skill
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.models import Table
from sns_site.tables.wording import word

from .models import MAX_ENCOUNTERS, MAX_ENEMIES, Encounter, Enemy, Group
from .samples import sample_encounter, sample_enemies

_SETTINGS = (
    *(Field.NAME, Field.HEALTH, Field.FOCUS, Field.REFLEXES),
    *(Field.DIE, Field.WITS, Field.ANSWERS),
)


class LibraryFull(Exception):
    def __init__(self) -> None:
        message = _("A table holds at most {enemies} library enemies and {encounters} encounters.")
        super().__init__(message.format(enemies=MAX_ENEMIES, encounters=MAX_ENCOUNTERS))


def check_size(table_id: str) -> None:
    """Call it inside the transaction that adds something."""
    enemies = Enemy.objects.filter(table=table_id).count()
    if enemies > MAX_ENEMIES or Encounter.objects.filter(table=table_id).count() > MAX_ENCOUNTERS:
        raise LibraryFull


def stock_library(table: Table, preset: Preset) -> None:
    enemies = {role: Enemy.of(table.pk, sheet) for role, sheet in sample_enemies(preset).items()}
    Enemy.objects.bulk_create(enemies.values())
    name, groups = sample_encounter(preset)
    encounter = Encounter.objects.create(table=table, name=name)
    Group.objects.bulk_create(
        Group(encounter=encounter, enemy=enemies[role], count=count, hidden=hidden)
        for role, count, hidden in groups
    )


def sheet_summary(sheet: Fighter) -> str:
    gear = [item_name(item) for item in sheet.items if item.equipped]
    return " · ".join((f"{word(Field.HEALTH)} {sheet.health}", *gear))


def sheet_values(sheet: Fighter) -> dict[str, str]:
    """All that the library's form sets, by its label."""
    values = {word(field): word(getattr(sheet, field)) for field in _SETTINGS}
    values |= {word(skill): word(sheet.skills[skill]) for skill in Skill}
    values[_("Gear")] = word(tuple(Stack(item.title, item.count) for item in sheet.items))
    return values
