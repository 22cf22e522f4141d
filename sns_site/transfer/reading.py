"""Making a new table from an export. Nobody finds it until all of it is checked and saved."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.models import Encounter, Enemy, Group, settings_of
from combat.pictures.models import Picture, PictureUse
from combat.pictures.scaling import is_scaled
from combat.post.models import Post
from combat.post.transfer import import_settings, imported_post
from inventory.models import CatalogueEntry
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_ITEMS
from sns_site.rules.model.state import State
from sns_site.tables.journal import storage
from sns_site.tables.journal.writing import open_table
from sns_site.tables.models import Milestone, ReadyCharacter, Status, Step, Table
from sns_site.tables.sheets.notes import add_texts
from sns_site.text import NotText, decode

from .batches import batches, short_transaction
from .checks import check_state, check_time, check_values, require, require_distinct
from .deleting import close_table, purge, purge_leftovers
from .format import KIND, BadExport, Damaged, Export, Header

# Far more than the fullest table needs. Braces are counted before anything is parsed.
MAX_OBJECTS_PER_PART = 2_000_000


def import_table(content: bytes) -> Table:
    export = _parse(content)
    with _reading("state"):
        state = storage.read_state(_bounded(export.state), export.format)
        check_state(state, export.version)
    items, sheets, ready = _items(export), _library(export), _sheets(export, "ready")
    with _reading("notes"):
        check_values(export.notes)
    _check_pictures(export)
    purge_leftovers()
    with _importing(export, _in_order(state)) as table:
        _save_library(table, export, sheets)
        with _saving(table):
            ReadyCharacter.objects.bulk_create(ReadyCharacter.of(table.pk, each) for each in ready)
        with _saving(table):
            pictures = (Picture.of(table.pk, each.use, each.webp) for each in export.pictures)
            Picture.objects.bulk_create(pictures, ignore_conflicts=True)
        entries = (
            CatalogueEntry.of(table.pk, item, sample=entry.sample)
            for item, entry in zip(items, export.catalogue, strict=True)
        )
        for some_entries in batches(entries):
            with _saving(table):
                CatalogueEntry.objects.bulk_create(some_entries)
        for steps in batches(_steps(table, export)):
            with _saving(table):
                Step.objects.bulk_create(steps)
        for posts in batches(_posts(table, export)):
            with _saving(table):
                Post.objects.bulk_create(posts)
        with _saving(table):
            import_settings(table.pk, export.by_post)
    return table


def _in_order(state: State) -> State:
    """Sort the fighters by id into the order of joining, which breaks ties (T4)."""
    ids = sorted(state.fighters, key=lambda who: tuple(map(int, who.split("-"))))
    return replace(state, fighters={who: state.fighters[who] for who in ids})


def _parse(content: bytes) -> Export:
    foreign = BadExport(_("This is not a table exported from sns-combat."))
    try:
        text = decode(content)
    except NotText:
        raise foreign from None
    if f'"{KIND}"' not in text:
        raise foreign
    with _reading("JSON"):
        header = msgspec.json.decode(text, type=Header)
        if header.kind != KIND:
            raise foreign
        if header.format > storage.FORMAT:
            raise BadExport(
                _("A newer version of sns-combat wrote this export. Update to read it.")
            )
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
    require(json.count(b"{") <= MAX_OBJECTS_PER_PART, "it is too large")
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


def _sheets(export: Export, key: str) -> list[Fighter]:
    sheets = []
    for place, raw in enumerate(getattr(export, key)):
        with _reading(f"{key}[{place}]"):
            sheets.append(storage.read_fighter(_bounded(raw), export.format))
            require(len(sheets[-1].items) <= MAX_ITEMS, f"more than {MAX_ITEMS} items")
            check_values(sheets[-1])
    return sheets


def _library(export: Export) -> list[Fighter]:
    sheets = _sheets(export, "library")
    with _reading("encounters"):
        for exported in export.encounters:
            check_values(exported.notes)
            known = all(group.enemy < len(sheets) for group in exported.groups)
            require(known, f"{exported.name} has an enemy that is not in the library")
    return sheets


def _check_pictures(export: Export) -> None:
    for place, picture in enumerate(export.pictures):
        with _reading(f"pictures[{place}]"):
            require(is_scaled(picture.webp, picture.use), "it is no picture that this app has made")
    with _reading("pictures"):
        backdrops = sum(picture.use is PictureUse.BACKDROP for picture in export.pictures)
        require(backdrops <= 1, "more than one lies under the field")


def _steps(table: Table, export: Export) -> Iterator[Step]:
    previous = -1
    for place, row in enumerate(export.log):
        with _reading(f"log[{place}]"):
            require(previous < row.version <= export.version, "its version is out of order")
            events = storage.read_events(_bounded(row.events), export.format)
            check_values(events)
            check_time(row.time)
        previous = row.version
        yield Step(
            table_id=table.pk,
            version=row.version,
            command_id=f"import-{row.version}",
            author=row.author,
            undone=row.undone,
            time=row.time,
            format=storage.FORMAT,
            events=storage.pack(events),
            milestone=Milestone.of(events),
        )


def _posts(table: Table, export: Export) -> Iterator[Post]:
    for place, post in enumerate(export.posts):
        with _reading(f"posts[{place}]"):
            require(post.version <= export.version, "it follows a step that does not exist")
            check_values(post)
            check_time(post.time)
            check_time(post.corrected)
        yield imported_post(table.pk, post)


@contextmanager
def _importing(export: Export, state: State) -> Iterator[Table]:
    """A new table that opens when the block ends, and is deleted if the block fails."""
    with transaction.atomic():
        table = open_table(export.name, state, version=export.version)
        Table.objects.filter(pk=table.pk).update(status=Status.IMPORTING)
    try:
        yield table
        _set_status(table, Status.OPEN)
    except BaseException:
        # If the database fails too, this becomes a leftover for later.
        with suppress(DatabaseError):
            close_table(table.pk)
            purge(table.pk)
        raise


@contextmanager
def _saving(table: Table) -> Iterator[None]:
    with short_transaction():
        _set_status(table, Status.IMPORTING)
        yield


def _set_status(table: Table, status: Status) -> None:
    """Also notes the time, so that the import is not taken for an abandoned one."""
    importing = Table.of_any_status.filter(pk=table.pk, status=Status.IMPORTING)
    if not importing.update(status=status, played=timezone.now()):
        raise BadExport(_("The import stood still for too long. Nothing was kept. Try again."))


def _save_library(table: Table, export: Export, sheets: list[Fighter]) -> None:
    enemies = [Enemy.of(table.pk, sheet) for sheet in sheets]
    with _saving(table):
        add_texts(table.pk, export.notes)
        Enemy.objects.bulk_create(enemies)
        encounters = Encounter.objects.bulk_create(
            Encounter(table=table, **settings_of(exported, Encounter))
            for exported in export.encounters
        )
    groups = (
        Group(encounter=encounter, enemy=enemies[g.enemy], **settings_of(g, Group))
        for encounter, exported in zip(encounters, export.encounters, strict=True)
        for g in exported.groups
    )
    for some_groups in batches(groups):
        with _saving(table):
            Group.objects.bulk_create(some_groups)
