"""Making a new table from an export. Nothing is saved until all of it has been checked."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.models import Encounter, Enemy, Group
from inventory.models import CatalogueEntry
from sns_site.rules.fighters import Fighter
from sns_site.rules.items import Item
from sns_site.rules.limits import MAX_ITEMS
from sns_site.rules.state import State
from sns_site.tables import storage
from sns_site.tables.journal import new_command_id, open_table
from sns_site.tables.models import Milestone, Step, Table
from sns_site.text import NotText, decode

from .checks import check_state, check_values, require, require_distinct
from .format import KIND, Damaged, Export, Heading, Unusable

# Far more than the fullest table needs. Counting commas and braces is cheap; building is not.
MAX_VALUES = 15_000_000
MAX_OBJECTS_A_PART = 2_000_000
_BATCH = 500


def import_table(content: bytes) -> Table:
    export = _parse(content)
    with _reading("state"):
        state = storage.read_state(_bounded(export.state), export.format)
        check_state(state, export.version)
    return _save(export, _in_order(state), _items(export), _sheets(export), _steps(export))


def _in_order(state: State) -> State:
    """The order of joining breaks ties (T4). JSON's keys have none, but the ids do."""
    ids = sorted(state.fighters, key=lambda who: tuple(map(int, who.split("-"))))
    return replace(state, fighters={who: state.fighters[who] for who in ids})


def _parse(content: bytes) -> Export:
    foreign = Unusable(_("This is not a table exported from sns-combat."))
    try:
        text = decode(content)
    except NotText:
        raise foreign from None
    if f'"{KIND}"' not in text:
        raise foreign
    with _reading("JSON"):
        require(text.count(",") <= MAX_VALUES, "it has too many values")
        heading = msgspec.json.decode(text, type=Heading)
        if heading.kind != KIND:
            raise foreign
        if heading.format > storage.FORMAT:
            raise Unusable(_("A newer version of sns-combat wrote this export. Update to read it."))
        return msgspec.json.decode(text, type=Export)


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, msgspec.DecodeError) as error:
        raise Damaged(f"{part}: {error}") from None
    except RecursionError:
        raise Damaged(f"{part}: it is nested too deeply") from None


def _bounded(part: msgspec.Raw) -> bytes:
    json = bytes(part)
    require(json.count(b"{") <= MAX_OBJECTS_A_PART, "it is too large")
    return json


def _items(export: Export) -> list[Item]:
    items = []
    for place, entry in enumerate(export.catalogue):
        with _reading(f"catalogue[{place}]"):
            items.append(storage.read_item(_bounded(entry.item), export.format))
            check_values(items[-1])
    with _reading("catalogue"):
        require_distinct((item.name.casefold() for item in items), "the name")
    return items


def _sheets(export: Export) -> list[Fighter]:
    sheets = []
    for place, enemy in enumerate(export.library):
        with _reading(f"library[{place}]"):
            sheets.append(storage.read_fighter(_bounded(enemy), export.format))
            require(len(sheets[-1].items) <= MAX_ITEMS, f"more than {MAX_ITEMS} items")
            check_values(sheets[-1])
    with _reading("encounters"):
        for plan in export.encounters:
            known = all(squad.enemy < len(sheets) for squad in plan.groups)
            require(known, f"{plan.name} has an enemy that is not in the library")
    return sheets


def _steps(export: Export) -> list[Step]:
    steps: list[Step] = []
    for place, row in enumerate(export.log):
        with _reading(f"log[{place}]"):
            previous = steps[-1].version if steps else -1
            require(previous < row.version <= export.version, "its version is out of order")
            events = storage.read_events(_bounded(row.events), export.format)
            check_values(events)
        steps.append(
            Step(
                version=row.version,
                command_id=new_command_id(),
                author=row.author,
                undone=row.undone,
                format=storage.FORMAT,
                events=storage.pack(events),
                milestone=Milestone.of(events),
            )
        )
    return steps


@transaction.atomic
def _save(
    export: Export, state: State, items: list[Item], sheets: list[Fighter], steps: list[Step]
) -> Table:
    table = open_table(export.name, state, version=export.version)
    for step in steps:
        step.table = table
    Step.objects.bulk_create(steps, _BATCH)
    entries = zip(items, export.catalogue, strict=True)
    CatalogueEntry.objects.bulk_create(
        (CatalogueEntry.of(table.pk, item, sample=entry.sample) for item, entry in entries), _BATCH
    )
    enemies = Enemy.objects.bulk_create(Enemy.of(table.pk, sheet) for sheet in sheets)
    encounters = Encounter.objects.bulk_create(
        Encounter(table=table, name=plan.name) for plan in export.encounters
    )
    Group.objects.bulk_create(
        Group(encounter=encounter, enemy=enemies[s.enemy], count=s.count, hidden=s.hidden)
        for encounter, plan in zip(encounters, export.encounters, strict=True)
        for s in plan.groups
    )
    return table
