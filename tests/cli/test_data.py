import gzip
import json
import os
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from sns_site.tables.journal.storage import FORMAT
from tests.frozen.freeze import HERE
from tests.support.remote import Remote
from tests.support.server import SNS, Server, environment, sns


def query(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


@pytest.mark.parametrize("command", ["tables", "export"])
def test_a_command_ends_quietly_when_its_reader_has_left(tmp_path, command):
    table = json.loads(sns("demo", "--data-dir", tmp_path).stdout)["table"]
    arguments = [*SNS, command, *[table] * (command == "export"), "--data-dir", tmp_path]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as output:
        done = subprocess.run(arguments, env=environment(), stdout=output, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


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


def old_folder(folder):
    """A data folder as the first release left it. Returns its tables' ids."""
    database = folder / "tables.sqlite3"
    database.write_bytes(gzip.decompress((HERE / "format-1.sqlite3.gz").read_bytes()))
    return [table for (table,) in query(database, "SELECT id FROM tables_table")]


def test_deleting_gives_the_disk_back_also_in_an_old_database(tmp_path):
    table, *_ = old_folder(tmp_path)
    database = tmp_path / "tables.sqlite3"
    query(database, f"UPDATE tables_step SET events = randomblob(1e6) WHERE table_id = '{table}'")
    before = database.stat().st_size
    listed = sns("tables", "--data-dir", tmp_path).stdout
    with Server(tmp_path) as server:
        gm = Remote(server.port, re.search(rf"{table}.*\s+GM +\S+(/s/\S+)", listed)[1])
        gm.request("POST", f"/t/{table}/delete/", {"confirm": table})
        assert database.stat().st_size < before / 10


def test_the_server_clears_away_an_import_that_was_killed(tmp_path):
    sns("demo", "--data-dir", tmp_path)
    database = tmp_path / "tables.sqlite3"
    query(database, "UPDATE tables_table SET status = 'importing', played = '2020-01-01 00:00:00'")
    assert "no table yet" in sns("tables", "--data-dir", tmp_path).stdout
    with Server(tmp_path):
        assert query(database, "SELECT count(*) FROM tables_table") == [(0,)]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_folder_that_cannot_be_written_to_is_listed_and_exported(tmp_path):
    def read(*arguments):
        # Root must give up its right to ignore permissions.
        unprivileged = ["setpriv", "--bounding-set=-dac_override"] * (os.getuid() == 0)
        command = [*unprivileged, *SNS, *arguments, "--data-dir", tmp_path]
        return subprocess.check_output(command, env=environment(), encoding="utf-8")

    table, *_ = old_folder(tmp_path)
    tmp_path.chmod(0o500)
    assert table in read("tables")
    assert json.loads(read("export", table))["log"]
    assert [path.name for path in tmp_path.iterdir()] == ["tables.sqlite3"]


@pytest.mark.parametrize("part", ["sqlite_master", "tables_table", "tables_step"])
def test_a_damaged_database_gets_a_message(tmp_path, part):
    links = json.loads(sns("demo", "--data-dir", tmp_path).stdout)
    database = tmp_path / "tables.sqlite3"
    ((page,),) = query(database, f"SELECT max(rootpage) FROM sqlite_master WHERE name = '{part}'")
    with database.open("r+b") as file:
        file.seek(4096 * ((page or 1) - 1))
        file.write(b"\xff" * 4096)
    commands = [("export", links["table"])]
    if part == "tables_step":
        with Server(tmp_path) as server:
            assert "database is damaged" in Remote(server.port).request("GET", links["gm"]).text
    else:
        commands += [("tables",), ("serve", "--host", "127.0.0.1", "--port", 0)]
    for command in commands:
        failed = sns(*command, "--data-dir", tmp_path, check=False)
        assert failed.returncode == 2
        assert re.fullmatch(r"sns: the database in .* is damaged .*\n", failed.stderr)


def test_no_name_in_a_file_steers_the_terminal(tmp_path):
    export, file = json.loads((HERE / "format-1-ticks.json").read_text()), tmp_path / "table.json"
    file.write_text(json.dumps(export | {"name": "Döcks\x1b[2J\n\x9b\u202e"}))
    sns("import", file, "--data-dir", tmp_path)
    listed = sns("tables", "--data-dir", tmp_path).stdout
    assert listed.startswith(r"Döcks\x1b[2J\n\x9b\u202e  (id")
    file.write_text(json.dumps(export | {"\x1b[2J": 1}))
    assert r"\x1b[2J" in sns("import", file, "--data-dir", tmp_path, check=False).stderr
