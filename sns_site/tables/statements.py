"""The statements that every action runs, written out.

The ORM takes several times as long to compose them as the database does to run them.
"""

import json

from django.db import connection
from django.utils import timezone

from sns_site.rules.history import History

from .models import Milestone, Table
from .storage import FORMAT

_REVISION = "SELECT revision FROM tables_table WHERE id = %s"
_ADD_STEP = """
    INSERT INTO tables_step
        (table_id, version, command_id, author, undone, format, events, milestone)
    VALUES (%s, %s, %s, %s, FALSE, %s, %s, %s)"""
_ADD_CHECKPOINT = """
    INSERT INTO tables_checkpoint (table_id, version, format, state) VALUES (%s, %s, %s, %s)"""
_MOVE_ON = """
    UPDATE tables_table
    SET version = %s, done = %s, undone = %s, retractable_by = %s, played = %s,
        revision = revision + 1
    WHERE id = %s"""


def revision_of(table_id: str, *, lock: bool) -> int:
    # SQLite has no such clause: there, every transaction locks the whole database.
    for_update = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_REVISION + for_update, [table_id])
        row: tuple[int] | None = cursor.fetchone()
    if row is None:
        raise Table.DoesNotExist
    return row[0]


def append_step(
    table_id: str,
    history: History,
    *,
    command_id: str,
    author: str,
    events: bytes | None,
    milestone: Milestone,
    state: bytes,
) -> None:
    """Save a `Step` with its `Checkpoint`, and make them the table's latest."""
    version, now = history.version, connection.ops.adapt_datetimefield_value(timezone.now())
    done, undone = json.dumps(history.done), json.dumps(history.undone)
    with connection.cursor() as cursor:
        cursor.execute(
            _ADD_STEP, [table_id, version, command_id, author, FORMAT, events, milestone.value]
        )
        cursor.execute(_ADD_CHECKPOINT, [table_id, version, FORMAT, state])
        cursor.execute(_MOVE_ON, [version, done, undone, history.retractable_by, now, table_id])
