"""Bringing a data folder up to this version. Both steps are skipped if nothing has changed."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from sns_site.server import backups
from sns_site.server.bundles import BUNDLES
from sns_site.server.data_folder import locked
from sns_site.tables.journal.storage import FORMAT

from . import CommandFailed

_ADVISORY_LOCK = 0x736E73  # "sns"
_FULL_AUTO_VACUUM = 1


class NewerDatabase(CommandFailed): ...


def upgrade_database() -> None:
    with _sole_upgrader():
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations.keys()
        if applied - executor.loader.disk_migrations.keys():
            raise NewerDatabase(
                "a newer version of sns-combat has used this database. "
                "Update sns-combat, or see `sns restore`. Nothing was changed."
            )
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if connection.vendor == "sqlite":
            # SQLite keeps this number for us: the newest format that the file may hold.
            new_format = _pragma("user_version") < FORMAT
            if applied and (pending or new_format):
                _back_up()
            if new_format:
                _pragma(f"user_version = {FORMAT}")
            _shrink_on_delete()
        if pending:
            call_command("migrate", verbosity=0, skip_checks=True)


def collect_static() -> None:
    digest = hashlib.sha256(repr(BUNDLES).encode())
    for path in sorted((settings.ASSET_DIR / "static").rglob("*.*")):
        digest.update(bytes(path) + path.read_bytes())

    def stamp() -> Path:
        """Named after the sources and the files made of them, so that a missing one shows."""
        made = sorted(p for p in settings.STATIC_ROOT.rglob("*") if p.suffix != ".collected")
        name = hashlib.sha256(digest.digest() + b"".join(map(bytes, made))).hexdigest()
        return settings.STATIC_ROOT / f"{name}.collected"

    with locked(settings.DATA_DIR / "lock"):
        if not stamp().exists():
            for outdated in settings.STATIC_ROOT.glob("*.collected"):
                outdated.unlink()
            call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
            stamp().touch()


@contextmanager
def _sole_upgrader() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with locked(settings.DATA_DIR / "lock"):
            yield
        return
    import psycopg

    # Outside the pool, which would hide why it cannot connect. The lock ends with the connection.
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


def _pragma(statement: str) -> Any:
    with connection.cursor() as cursor:
        row = cursor.execute(f"PRAGMA {statement}").fetchone()
    return row and row[0]


def _shrink_on_delete() -> None:
    """Have the file give back the room of deleted rows. It must be rewritten once for that."""
    if _pragma("auto_vacuum") != _FULL_AUTO_VACUUM:
        _pragma(f"auto_vacuum = {_FULL_AUTO_VACUUM}")
        # A full disk or one damaged page must not lock every table away. The next start retries.
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _back_up() -> None:
    try:
        backups.back_up(settings.DATA_DIR, backups.BEFORE_UPGRADE)
    except sqlite3.Error as error:
        raise CommandFailed(f"cannot back up the database before upgrading it: {error}") from None
