"""Copies of the SQLite database, in the data folder's `backups/`."""

import logging
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from .data_folder import DATABASE, locked

DAYS_KEPT = 7
SECONDS_BETWEEN_LOOKS = 10 * 60
# The first word of a file's name says why it was made.
DAILY, BEFORE_UPGRADE, REPLACED = "daily", "tables", "replaced"

logger = logging.getLogger(__name__)


class SavedTable(NamedTuple):
    id: str
    name: str
    version: int
    played: str


def listed(folder: Path) -> list[Path]:
    """A data folder's backups, the newest first."""
    paths = (folder / "backups").glob("*.sqlite3")
    return sorted(paths, key=lambda path: path.name.partition("-")[2], reverse=True)


def tables_in(backup: Path) -> list[SavedTable]:
    """Raises `sqlite3.Error`. The backup may be of any version, and is not changed."""
    address = f"{backup.resolve().as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        database.row_factory = sqlite3.Row
        rows = map(dict, database.execute("SELECT * FROM tables_table ORDER BY played DESC"))
        return [
            SavedTable(*(row[column] for column in SavedTable._fields))
            for row in rows
            if row.get("status", "open") == "open"
        ]


def is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        raise  # It is locked or out of reach, which says nothing of its content.
    except sqlite3.DatabaseError:
        return False


def new_path(folder: Path, kind: str) -> Path:
    (folder / "backups").mkdir(exist_ok=True)
    return folder / "backups" / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.sqlite3"


def back_up(folder: Path, kind: str) -> Path:
    """Copy the database while it is in use. Hold the folder's lock. Raises `sqlite3.Error`."""
    path = new_path(folder, kind)
    unfinished = path.with_name("unfinished")
    unfinished.unlink(missing_ok=True)
    try:
        with (
            closing(sqlite3.connect(folder / DATABASE)) as database,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, readable anywhere.
        return unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def back_up_today(folder: Path) -> None:
    """Days without a server do not count, so a group that meets monthly keeps seven evenings."""
    with locked(folder / "lock"):
        earlier = [path for path in listed(folder) if path.name.startswith(DAILY)]
        if any(f"{datetime.now(UTC):%Y-%m-%d}" in path.name for path in earlier):
            return
        # Neither a damaged nor an empty database may push a good backup out.
        if not is_sound(folder / DATABASE):
            raise sqlite3.DatabaseError("the database is damaged. See `sns restore`")
        copy = back_up(folder, DAILY)
        for path in earlier[DAYS_KEPT - 1 :] if tables_in(copy) else [copy]:
            path.unlink()


def back_up_daily(folder: Path) -> None:
    """Never returns."""
    while True:
        try:
            back_up_today(folder)
        except (OSError, sqlite3.Error) as error:
            logger.error("Could not make today's backup: %s", error)
        time.sleep(SECONDS_BETWEEN_LOOKS)
