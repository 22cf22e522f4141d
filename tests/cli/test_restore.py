import json
import re
import sqlite3
import time

import pytest

from sns_site.rules.actions.edit import Set
from sns_site.server import backups, data_folder
from tests.support.remote import Remote
from tests.support.server import Server, sns

from .test_data import old_folder, query


def restore(folder, *arguments, check=True):
    return sns("restore", *arguments, "--data-dir", folder, check=check)


def names(folder):
    rows = query(folder / "tables.sqlite3", "SELECT name FROM tables_table")
    return sorted(name for (name,) in rows)


def scribble_on(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 40_000)


def test_tables_come_back_beside_what_is_there_while_the_server_runs(tmp_path):
    server, content = (
        Server(tmp_path),
        {"rules": "ticks", "fighters": [{"name": "Anna"}], "steps": []},
    )
    links = {name: server.demo(content, name) for name in ("Changed", "Deleted", "Same")}
    with server:
        while not backups.listed(tmp_path):
            assert not server.errors
            time.sleep(0.05)
        changed, deleted = (Remote(server.port, links[n]["gm"]) for n in ("Changed", "Deleted"))
        changed.press(Set(who=changed.id_of("Anna"), health=3))
        deleted.request("POST", f"{deleted.home}delete/", {"confirm": deleted.table})
        server.demo(content, "Newer")

        listing = restore(tmp_path).stdout
        assert re.findall(r"^  (\w+)", listing, re.MULTILINE) == ["Same", "Deleted", "Changed"]
        today = re.match(r"daily-(\d+-\d+-\d+)", listing)[1]
        printed = restore(tmp_path, today).stdout
        assert names(tmp_path) == ["Changed", f"Changed ({today})", "Deleted", "Newer", "Same"]
        link = re.search(r"Changed .* is back.*(/s/\S+)", printed)[1]
        assert "Health: Anna, 10/10" in Remote(server.port, link).page
        assert "Health: Anna, 3/10" in changed.request("GET", changed.home).text


def test_one_table_comes_back_from_the_first_releases_database(tmp_path):
    (tmp_path / "old").mkdir()
    table, *_others = old_folder(tmp_path / "old")
    backup = tmp_path / "old" / "tables.sqlite3"
    before = backup.read_bytes()
    sns("demo", "--data-dir", tmp_path)
    assert restore(tmp_path, backup, table).stdout.count("is back") == 1
    assert (len(names(tmp_path)), backup.read_bytes()) == (2, before)
    assert "has no table 'Nowhere'" in restore(tmp_path, backup, "Nowhere", check=False).stderr
    assert "no backup 'monday'" in restore(tmp_path, "monday", check=False).stderr


def test_a_damaged_database_is_set_aside_and_the_old_links_work_again(tmp_path):
    links = json.loads(sns("demo", "--data-dir", tmp_path).stdout)
    backups.back_up_today(tmp_path)
    scribble_on(tmp_path / "tables.sqlite3")
    damaged = (tmp_path / "tables.sqlite3").read_bytes()
    with data_folder.serving(tmp_path):
        assert "Stop `sns serve`" in restore(tmp_path, "daily", check=False).stderr
    restore(tmp_path, "daily")
    assert [path.read_bytes() for path in tmp_path.glob("backups/replaced-*")] == [damaged]
    assert links["gm"] in sns("tables", "--data-dir", tmp_path).stdout


def test_a_week_is_kept_and_no_empty_or_damaged_database_pushes_it_out(tmp_path):
    old_folder(tmp_path)
    database = tmp_path / "tables.sqlite3"
    upgrade = backups.back_up(tmp_path, backups.BEFORE_UPGRADE)
    week = [upgrade.with_name(f"daily-2020-01-0{day}-190000.sqlite3") for day in range(7, 0, -1)]
    for path in week:
        path.touch()

    query(database, "DELETE FROM tables_table")
    backups.back_up_today(tmp_path)
    scribble_on(database)
    with pytest.raises(sqlite3.DatabaseError, match="damaged"):
        backups.back_up_today(tmp_path)
    assert backups.listed(tmp_path) == [upgrade, *week]

    old_folder(tmp_path)
    backups.back_up_today(tmp_path)
    backups.back_up_today(tmp_path)
    (today,) = set(backups.listed(tmp_path)) - {upgrade, *week}
    assert set(backups.listed(tmp_path)) == {today, upgrade, *week[:6]}
    assert backups.tables_in(today) == backups.tables_in(upgrade)
