import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from sns_site.tables.storage import FORMAT
from tests.server import Server, sns


def query(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def test_commands_that_start_at_once_on_a_new_folder_do_not_race(tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: sns("demo", "--data-dir", tmp_path), range(4)))
    assert query(tmp_path / "tables.sqlite3", "SELECT count(*) FROM tables_table") == [(4,)]
    assert not (tmp_path / "backups").exists()


def test_an_older_database_is_backed_up_and_a_newer_one_refused(tmp_path):
    sns("demo", "--data-dir", tmp_path)
    database, catalogue = tmp_path / "tables.sqlite3", "inventory_catalogueentry"
    query(
        database, f"DROP TABLE {catalogue}", "DELETE FROM django_migrations WHERE app='inventory'"
    )
    sns("tables", "--data-dir", tmp_path)
    (backup,) = (tmp_path / "backups").iterdir()
    assert query(backup, "SELECT count(*) FROM tables_table") == [(1,)]
    schema = f"SELECT name FROM sqlite_master WHERE name='{catalogue}'"
    assert (query(backup, schema), query(database, schema)) == ([], [(catalogue,)])

    query(database, "INSERT INTO django_migrations VALUES (999, 'tables', '0999_later', '')")
    assert "a newer version" in sns("tables", "--data-dir", tmp_path, check=False).stderr


def test_a_new_format_is_backed_up_once_though_it_has_no_migration(tmp_path):
    sns("demo", "--data-dir", tmp_path)
    query(tmp_path / "tables.sqlite3", f"PRAGMA user_version = {FORMAT - 1}")
    sns("tables", "--data-dir", tmp_path)
    (backup,) = (tmp_path / "backups").iterdir()
    assert query(backup, "PRAGMA user_version") == [(FORMAT - 1,)]
    backup.unlink()
    sns("tables", "--data-dir", tmp_path)
    assert not list((tmp_path / "backups").iterdir())


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own settings")
def test_a_commit_is_flushed_to_the_drive(db):
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT * FROM pragma_synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_static_files_are_collected_once(tmp_path):
    def start():
        with Server(tmp_path):
            return (tmp_path / "static" / "staticfiles.json").stat().st_mtime_ns

    assert start() == start()


def test_a_table_moves_to_another_folder(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "table.json"
    links = json.loads(sns("demo", "--data-dir", old).stdout)
    file.write_text(sns("export", links["table"], "--data-dir", old).stdout, encoding="utf-16")
    moved = json.loads(sns("import", file, "--data-dir", new).stdout)
    assert moved["players"].keys() == links["players"].keys()
    assert "no table" in sns("export", links["table"], "--data-dir", new, check=False).stderr
