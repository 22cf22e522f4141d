"""Bringing a data folder up to this version. Both steps are skipped if nothing has changed."""

import hashlib
import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from sns_site.data_folder import locked

from . import CommandFailed

_ADVISORY_LOCK = 0x736E73  # "sns"


def upgrade_database() -> None:
    with _sole_upgrader():
        known, applied = _known_migrations(), _applied_migrations()
        if applied - known:
            raise CommandFailed(
                "a newer version of sns-combat has used this database. "
                "Update sns-combat, or restore a backup. Nothing was changed."
            )
        if known - applied:
            if applied and connection.vendor == "sqlite":
                _back_up()
            call_command("migrate", verbosity=0, skip_checks=True)


def collect_static() -> None:
    digest = hashlib.sha256()
    for path in sorted((settings.ASSET_DIR / "static").rglob("*.*")):
        digest.update(bytes(path) + path.read_bytes())
    stamp = settings.STATIC_ROOT / f"{digest.hexdigest()}.collected"
    with locked(settings.DATA_DIR / "lock"):
        if not stamp.exists():
            for outdated in settings.STATIC_ROOT.glob("*.collected"):
                outdated.unlink()
            call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
            stamp.touch()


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


def _known_migrations() -> set[tuple[str, str]]:
    """By their file names, since loading them is most of what `migrate` costs."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def _applied_migrations() -> set[tuple[str, str]]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def _back_up() -> None:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    unfinished = folder / "unfinished"
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            connection.connection.backup(copy)
    except sqlite3.Error as error:
        unfinished.unlink(missing_ok=True)
        raise CommandFailed(f"cannot back up the database before upgrading it: {error}") from None
    unfinished.replace(folder / f"tables-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.sqlite3")
