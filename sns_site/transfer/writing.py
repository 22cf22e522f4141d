"""Writing a whole table out, without its undo history, seats or secrets."""

import json
import re
from collections.abc import Iterator

import msgspec
from msgspec import Raw

from combat.models import Encounter, Group, settings_of
from combat.pictures.keeping import keys_in
from combat.pictures.models import PictureUse
from combat.post.transfer import exported_posts, exported_settings
from sns_site.rules.history import History
from sns_site.tables.journal.storage import FORMAT, unpack_events
from sns_site.tables.journal.writing import locked
from sns_site.tables.models import Step, Table
from sns_site.tables.sheets.notes import note_keys, texts_of

from .batches import BATCH_ROWS
from .format import (
    KIND,
    Export,
    ExportedEncounter,
    ExportedGroup,
    ExportedItem,
    ExportedPicture,
    ExportedStep,
)

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_END_OF_LOG = "]}"


def export_table(table_id: str) -> Iterator[str]:
    """The export in pieces, of the table as it is when they begin. Raises `Table.DoesNotExist`."""
    head, history = _all_but_the_log(table_id)
    yield _ascii(head).removesuffix(_END_OF_LOG)
    for number, batch in enumerate(_log(table_id, history)):
        yield ("," if number else "") + _ascii(batch)[1:-1]
    # A table that was deleted meanwhile may have lost steps before we read them.
    Table.objects.get(pk=table_id)
    yield _END_OF_LOG


def _all_but_the_log(table_id: str) -> tuple[Export, History]:
    with locked(table_id) as present:
        table = Table.objects.get(pk=table_id)
        catalogue, enemies = list(table.catalogue.all()), list(table.enemies.all())
        encounters = list(table.encounters.prefetch_related("groups"))
        by_post, posts = exported_settings(table_id), exported_posts(table_id)
        sheets = [enemy.sheet for enemy in enemies]
        ready = [row.sheet for row in table.ready_characters.all()]
        notes = texts_of(table_id, note_keys([present.state, *sheets, *ready]))
        pictures = list(
            table.pictures.filter(key__in=keys_in(present.state, sheets + ready)).order_by("key")
        )
    places = {enemy.pk: place for place, enemy in enumerate(enemies)}
    export = Export(
        kind=KIND,
        format=FORMAT,
        name=table.name,
        version=table.version,
        state=_raw(present.state),
        catalogue=[ExportedItem(_raw(entry.item), entry.sample) for entry in catalogue],
        library=[_raw(sheet) for sheet in sheets],
        encounters=[
            ExportedEncounter(
                groups=[
                    ExportedGroup(places[g.enemy_id], **settings_of(g, Group))
                    for g in e.groups.all()
                ],
                **settings_of(e, Encounter),
            )
            for e in encounters
        ],
        ready=[_raw(sheet) for sheet in ready],
        notes=notes,
        pictures=[ExportedPicture(PictureUse(each.use), bytes(each.webp)) for each in pictures],
        by_post=by_post,
        posts=posts,
        log=[],
    )
    return export, table.history


def _log(table_id: str, history: History) -> Iterator[list[ExportedStep]]:
    """The log in batches. Play goes on meanwhile, so `history` says which steps are undone."""
    undone = dict.fromkeys(history.done[1:], False) | dict.fromkeys(history.undone, True)
    steps = Step.objects.filter(table=table_id, events__isnull=False, version__lte=history.version)
    rows = steps.order_by("version").values_list(
        "version", "events", "format", "author", "undone", "time", named=True
    )
    last = -1
    while batch := list(rows.filter(version__gt=last)[:BATCH_ROWS]):
        yield [
            ExportedStep(
                row.version,
                _raw(unpack_events(row.events or b"", row.format)),
                row.author,
                undone.get(row.version, row.undone),
                row.time,
            )
            for row in batch
        ]
        last = batch[-1].version


def _ascii(part: object) -> str:
    """JSON in plain ASCII, which no shell's code page can garble."""
    text = msgspec.json.encode(part).decode()
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value, order="deterministic"))
