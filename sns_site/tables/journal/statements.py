"""The four statements of every action, as SQL. The ORM would add a seventh to a tap's cost."""

import json
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection

from sns_site.rules.history import History

from ..models import Milestone, Table
from .storage import FORMAT

_STAMP = "SELECT revision, played FROM tables_table WHERE id = %s"
_ADD_STEP = """
    INSERT INTO tables_step
        (table_id, version, command_id, author, undone, time, format, events, milestone)
    VALUES (%s, %s, %s, %s, FALSE, %s, %s, %s, %s)"""
_ADD_CHECKPOINT = """
    INSERT INTO tables_checkpoint (table_id, version, format, state) VALUES (%s, %s, %s, %s)"""
_MOVE_ON = """
    UPDATE tables_table
    SET version = %s, done = %s, undone = %s, retractable_by = %s, revision = %s, played = %s
    WHERE id = %s"""


class Stamp(NamedTuple):
    """A table's revision with its time, since a restored backup uses revisions a second time."""

    revision: int
    played: datetime


def stamp_of(table_id: str, *, lock: bool) -> Stamp:
    # SQLite has no such clause: there, every transaction locks the whole database.
    for_update = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_STAMP + for_update, [table_id])
        row = cursor.fetchone()
    if row is None:
        raise Table.DoesNotExist
    return Stamp(row[0], row[1].replace(tzinfo=UTC))


def append_step(
    table_id: str,
    history: History,
    stamp: Stamp,
    *,
    command_id: str,
    author: str,
    events: bytes | None,
    milestone: Milestone,
    state: bytes,
) -> None:
    """Save a `Step` with its `Checkpoint`, and make them the table's latest."""
    version, played = history.version, connection.ops.adapt_datetimefield_value(stamp.played)
    done, undone = json.dumps(history.done), json.dumps(history.undone)
    with connection.cursor() as cursor:
        cursor.execute(
            _ADD_STEP,
            [table_id, version, command_id, author, played, FORMAT, events, milestone.value],
        )
        cursor.execute(_ADD_CHECKPOINT, [table_id, version, FORMAT, state])
        cursor.execute(
            _MOVE_ON,
            [version, done, undone, history.retractable_by, stamp.revision, played, table_id],
        )
