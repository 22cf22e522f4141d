"""Writing a table out, without its undo history, seats or secrets."""

import json
import re

import msgspec
from django.conf import settings
from msgspec import Raw
from msgspec.structs import replace

from sns_site.tables import snapshot
from sns_site.tables.journal import locked
from sns_site.tables.models import Table
from sns_site.tables.storage import FORMAT, unpack_events

from .format import KIND, MAX_LOG_STEPS, Entry, Export, Logged, Plan, Squad

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def export_of(table_id: str) -> Export:
    with locked(table_id) as present:
        table = Table.objects.get(pk=table_id)
        catalogue, enemies = list(table.catalogue.all()), list(table.enemies.all())
        encounters = list(table.encounters.prefetch_related("groups"))
        steps = snapshot.entries(table.steps.all(), MAX_LOG_STEPS)
        logged = table.steps.filter(events__isnull=False).count()
    places = {enemy.pk: place for place, enemy in enumerate(enemies)}
    export = Export(
        kind=KIND,
        format=FORMAT,
        name=table.name,
        version=table.version,
        state=_raw(present.state),
        catalogue=[Entry(_raw(entry.item), entry.sample) for entry in catalogue],
        library=[_raw(enemy.sheet) for enemy in enemies],
        encounters=[
            Plan(e.name, [Squad(places[g.enemy_id], g.count, g.hidden) for g in e.groups.all()])
            for e in encounters
        ],
        log=[],
    )
    # Half of what import takes, so that the file still fits once a shell has made it UTF-16.
    log = _newest(steps, room=settings.MAX_IMPORT_BYTES // 2 - 1000 - len(written(export)))
    return replace(export, log=log, steps_left_out=logged - len(log))


def written(part: Export | Logged) -> str:
    """Plain ASCII, which no shell's code page can garble."""
    text = msgspec.json.encode(part).decode()
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def _newest(steps: list[snapshot.Entry], room: int) -> list[Logged]:
    """The log alone has no limit, so it is what gives way in a file that must fit."""
    log = []
    for step in steps:
        events = _raw(unpack_events(step.events, step.format))
        row = Logged(step.version, events, step.author, step.undone)
        room -= len(written(row)) + len(",")
        if room < 0:
            break
        log.append(row)
    return log[::-1]


def _raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value, order="deterministic"))
