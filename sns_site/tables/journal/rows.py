"""The rows that every action reads and writes."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import asdict

from sns_site.rules.history import History

from ..models import Checkpoint, Milestone, Step, Table
from .storage import FORMAT


class Stamp(NamedTuple):
    """A table's revision with its time, since a restored backup uses revisions a second time."""

    revision: int
    played: datetime


def stamp_of(table_id: str, *, lock: bool) -> Stamp:
    # SQLite ignores the lock: there, every transaction locks the whole database.
    tables = Table.of_any_status.select_for_update() if lock else Table.of_any_status.all()
    return Stamp(*tables.values_list("revision", "played").get(pk=table_id))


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
    row = {"table_id": table_id, "version": history.version, "format": FORMAT}
    Step.objects.create(
        **row,
        command_id=command_id,
        author=author,
        time=stamp.played,
        events=events,
        milestone=milestone,
    )
    Checkpoint.objects.create(**row, state=state)
    Table.of_any_status.filter(pk=table_id).update(**asdict(history), **stamp._asdict())
