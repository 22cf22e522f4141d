"""Bringing tables back from a backup. They come beside what is there, and never replace it."""

import shutil
import sqlite3
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

from sns_site.rules.model.limits import MAX_NAME
from sns_site.server import backups, data_folder
from sns_site.server.backups import SavedTable
from sns_site.server.data_folder import DATABASE

from . import CommandFailed
from .setup import open_database, start_django, using_data_folder
from .terminal import printable

_REASONS = {
    backups.DAILY: "daily",
    backups.BEFORE_UPGRADE: "before an upgrade",
    backups.REPLACED: "could not be used, and was replaced",
}
# SQLite keeps the latest changes in a second file.
_PARTS = ("", "-wal")


def run(options: Namespace) -> int:
    start_django(options.data_dir)
    if connection.vendor != "sqlite":
        raise CommandFailed("PostgreSQL has its own backups: use pg_dump and pg_restore.")
    if options.backup is None:
        _print_backups()
        return 0
    backup = _find_backup(options.backup)
    try:
        tables = _find_tables(backup, options.table)
        with using_data_folder(), TemporaryDirectory(prefix="sns-") as copy:
            for part in _PARTS:
                if Path(f"{backup}{part}").exists():
                    shutil.copyfile(f"{backup}{part}", Path(copy, DATABASE + part))
            _ask_copy(copy, "tables")  # Upgrades it, or says why it cannot be used.
            if _opens():
                return max([_bring_back(table, copy) for table in tables], default=0)
            if options.table:
                raise CommandFailed("the database cannot be used. Restore all tables: name none.")
            _replace_database(backup, Path(copy))
    except sqlite3.Error as error:
        raise CommandFailed(f"cannot restore {backup.name}: {error}") from None
    return 0


def _print_backups() -> None:
    paths = backups.listed(settings.DATA_DIR)
    if not paths:
        print("There is no backup yet. `sns serve` makes one a day.")
        return
    for path in paths:
        print(f"{path.stem}  ({_REASONS.get(path.name.partition('-')[0], 'put here by hand')})")
        try:
            for table in backups.tables_in(path):
                facts = f"id {table.id}, step {table.version}, last played {table.played[:10]}"
                print(f"  {printable(table.name)}  ({facts})")
        except sqlite3.Error as error:
            print(f"  cannot be read: {error}")
    print("`sns restore BACKUP` brings all its tables back, and `sns restore BACKUP TABLE` one.")


def _find_backup(wanted: str) -> Path:
    if Path(wanted).is_file():
        return Path(wanted)
    found = [path for path in backups.listed(settings.DATA_DIR) if wanted in path.name]
    if len(found) > 1:
        raise CommandFailed(f"{wanted!r} could be {' or '.join(path.stem for path in found)}.")
    if not found:
        raise CommandFailed(f"there is no backup {wanted!r}. `sns restore` lists them.")
    return found[0]


def _find_tables(backup: Path, wanted: str | None) -> list[SavedTable]:
    tables = backups.tables_in(backup)
    if wanted is None:
        return tables
    found = [table for table in tables if wanted in (table.id, table.name)]
    if len(found) > 1:
        raise CommandFailed(f"{wanted!r} could be {' or '.join(table.id for table in found)}.")
    if not found:
        raise CommandFailed(f"{backup.stem} has no table {wanted!r}. `sns restore` lists them.")
    return found


def _ask_copy(copy: str, *command: str) -> bytes:
    """Run a command on the backup's copy. Django serves one database for each process."""
    sns = [sys.executable, "-m", "sns_site.cli"]
    done = subprocess.run([*sns, *command, "--data-dir", copy], capture_output=True, check=False)
    if done.returncode:
        problem = done.stderr.decode(errors="replace").strip().removeprefix("sns: ")
        raise CommandFailed(f"cannot read the backup: {problem}")
    return done.stdout


def _opens() -> bool:
    from .upgrade import NewerDatabase

    database = settings.DATA_DIR / DATABASE
    if not (database.exists() and backups.is_sound(database)):
        return False
    try:
        open_database()
    except NewerDatabase:
        connection.close()
        return False
    return True


def _bring_back(saved: SavedTable, copy: str) -> int:
    """Returns an exit status, so that one damaged table does not keep the others away."""
    from sns_site.tables.journal.writing import changing
    from sns_site.tables.models import Role, Table
    from sns_site.transfer.format import BadExport
    from sns_site.transfer.reading import import_table
    from sns_site.transfer.writing import export_table

    from .links import origin, path_of

    name, is_there = printable(saved.name), Table.objects.filter(pk=saved.id).exists()
    try:
        export = _ask_copy(copy, "export", saved.id)
        if is_there and "".join(export_table(saved.id)).encode() == export.strip():
            print(f"{name} has not changed since.")
            return 0
        table = import_table(export)
    except (CommandFailed, BadExport) as error:
        print(f"sns: {name}: {printable(str(error))}", file=sys.stderr)
        return 2
    if is_there:
        date = f" ({saved.played[:10]})"
        table.name = saved.name[: MAX_NAME - len(date)] + date
        with changing(table.pk):
            table.save(update_fields=["name"])
    print(f"{printable(table.name)} is back. GM link: {origin()}{path_of(table, Role.GM)}")
    return 0


def _replace_database(backup: Path, copy: Path) -> None:
    """With no database to add to, the backup takes its place, with its seats, links and undo."""
    folder = settings.DATA_DIR
    with data_folder.serving(folder) as alone, data_folder.locked(folder / "lock"):
        if not alone:
            raise CommandFailed("the database must be replaced. Stop `sns serve` first.")
        ready = shutil.copyfile(backups.back_up(copy, backups.REPLACED), folder / "unfinished")
        aside = backups.new_path(folder, backups.REPLACED)
        for part in _PARTS:
            if (old := folder / (DATABASE + part)).exists():
                old.replace(f"{aside}{part}")
        (folder / f"{DATABASE}-shm").unlink(missing_ok=True)
        ready.replace(folder / DATABASE)
    print(f"All tables of {backup.stem} are back, with their seats and links.")
    if aside.exists():
        print(f"The database that could not be used is now {aside}")
