"""What each format saved opens whole: as a database and as exports, on SQLite and PostgreSQL."""

import gzip
import html
import json
import re
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, contextmanager
from typing import NamedTuple

import psycopg
import pytest

from sns_site.rules.actions.undo import Redo, Undo
from sns_site.tables.journal.storage import FORMAT
from tests.hosted.conftest import cluster  # noqa: F401
from tests.support.remote import Remote
from tests.support.server import Server, environment, sns

from .freeze import HERE

each_format = pytest.mark.parametrize("written_in", range(1, FORMAT + 1))


class Saved(NamedTuple):
    """What a frozen file says of a table, read without any of today's code."""

    state: dict
    # Whether each step, by its version, was taken back.
    log: dict
    # An export holds no undo history.
    undoable: int = 0
    redoable: int = 0


@contextmanager
def frozen_database(written_in, folder):
    path = folder / "tables.sqlite3"
    path.write_bytes(gzip.decompress((HERE / f"format-{written_in}.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        yield database


def tables_in(database):
    """By the GM's link."""
    rows = database.execute(
        """SELECT t.id, secret, state, done, undone FROM tables_table t
        JOIN tables_seat s ON s.table_id = t.id AND role = 'gm'
        JOIN tables_checkpoint c ON c.table_id = t.id AND c.version = t.version"""
    )
    steps = "SELECT version, undone FROM tables_step WHERE table_id = ? AND events IS NOT NULL"
    return {
        f"/s/{secret}/": Saved(
            json.loads(zlib.decompress(state)),
            dict(database.execute(steps, [table])),
            len(json.loads(done)) - 1,
            len(json.loads(undone)),
        )
        for table, secret, state, done, undone in rows.fetchall()
    }


def imported_exports(written_in, server):
    """By the GM's link."""
    tables = {}
    for path in HERE.glob(f"format-{written_in}-*.json"):
        export = json.loads(path.read_text())
        links = sns("import", path, "--data-dir", server.data_dir, env=server.env).stdout
        log = {step["version"]: step.get("undone", False) for step in export["log"]}
        tables[json.loads(links)["gm"]] = Saved(export["state"], log)
    return tables


def copy_to_postgresql(database, server):
    """Replace the server's database with these rows, in the schema that they were saved in."""
    url = server.env["DATABASE_URL"]
    with psycopg.connect(url) as target:
        target.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    settings = {"DJANGO_SETTINGS_MODULE": "sns_site.settings", "SNS_DATA_DIR": server.data_dir}
    for app, name in database.execute("SELECT app, max(name) FROM django_migrations GROUP BY app"):
        migrate = [sys.executable, "-m", "django", "migrate", app, name, "--skip-checks"]
        subprocess.run(migrate, env=environment(**server.env, **settings), check=True, timeout=60)
    with psycopg.connect(url, options="-c timezone=UTC") as target:
        models = "schemaname = 'public' AND tablename != 'django_migrations'"
        for (table,) in target.execute(f"SELECT tablename FROM pg_tables WHERE {models}"):
            rows = database.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table, last_id in database.execute("SELECT name, seq FROM sqlite_sequence"):
            next_id = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)"
            target.execute(next_id, [table, last_id + 1])


def page(gm, path=""):
    response = gm.request("GET", gm.home + path)
    assert response.status == 200
    return response.text


def whole_log(gm):
    text = page(gm, "log/all/")
    assert "damaged" not in text
    steps = re.findall(r'<li id="step-(\d+)"([^>]*)>', text)
    return {int(version): "undone" in attributes for version, attributes in steps}


def exported_state(gm):
    """Without the serial for new ids, which undo does not rewind."""
    return json.loads(page(gm, "export/"))["state"] | {"serial": None}


def buttons(gm, action):
    """The commands of this kind that the fight page offers."""
    values = map(html.unescape, re.findall(r'name="command"\s+value="([^"]+)"', page(gm)))
    return [command for command in map(json.loads, values) if command["do"] == action]


def check_opens_whole(gm, saved):
    assert "Blüte 🩸" in gm.page
    for path in ("gear/", "prepare/", "catalogue/", "screen/"):
        page(gm, path)
    assert whole_log(gm) == saved.log
    assert bool(buttons(gm, "answer")) == bool(saved.state["fight"].get("attacks"))

    # Redo comes first, since a new step would end it.
    for _ in range(saved.redoable):
        assert gm.press(Redo()).status == 200
    assert gm.press(Redo()).status == 422
    give_the_awaited_die(gm)
    check_undo_and_redo(gm, steps=saved.undoable + saved.redoable + 1)


def give_the_awaited_die(gm):
    before = whole_log(gm)
    assert gm.press(buttons(gm, "supply")[0] | {"value": 1, "rest": True}).status == 200
    (step,) = whole_log(gm).keys() - before.keys()
    assert (
        "Clara attacks Anna" in page(gm, "log/all/").split(f'id="step-{step}"')[1].split("</li>")[0]
    )


def check_undo_and_redo(gm, steps):
    log, states = whole_log(gm), []
    for _ in range(steps):
        states.append(exported_state(gm))
        assert gm.press(Undo()).status == 200
        assert exported_state(gm)["fighters"]
    assert gm.press(Undo()).status == 422
    assert sum(whole_log(gm).values()) == sum(log.values()) + steps
    for state in reversed(states):
        assert gm.press(Redo()).status == 200
        assert exported_state(gm) == state
    assert whole_log(gm) == log


def test_format_1_is_frozen_with_a_fight_an_open_attack_and_an_awaited_die(tmp_path):
    with frozen_database(1, tmp_path) as database:
        tables = tables_in(database).values()
    exports = [json.loads(path.read_text())["state"] for path in HERE.glob("format-1-*.json")]
    assert all(saved.undoable >= 5 and saved.redoable for saved in tables)
    for states in ([saved.state for saved in tables], exports):
        assert len(states) == 3
        assert all(state["fight"] and state["questions"] for state in states)
        assert {s["rules"] for s in states if s["fight"].get("attacks")} == {"ticks", "mixed"}


@each_format
def test_every_format_opens_whole_on_sqlite(tmp_path, written_in):
    with frozen_database(written_in, tmp_path) as database:
        tables = tables_in(database)
    with Server(tmp_path) as server:
        exports = imported_exports(written_in, server)
        assert len(exports) == len(tables) > 0
        for link, saved in (tables | exports).items():
            check_opens_whole(Remote(server.port, link), saved)
    assert server.errors == ""


@each_format
def test_every_format_opens_whole_on_postgresql(cluster, tmp_path, written_in):  # noqa: F811
    server = cluster.workers[0]
    for worker in cluster.workers:
        worker.stop()
    with frozen_database(written_in, tmp_path) as database:
        tables = tables_in(database)
        copy_to_postgresql(database, server)
    with server:
        exports = imported_exports(written_in, server)
        assert len(exports) == len(tables) > 0
        for link, saved in (tables | exports).items():
            check_opens_whole(cluster.seat(link, worker=0), saved)
    assert server.errors == ""
