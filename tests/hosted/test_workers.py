import json
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.undo import Undo
from sns_site.server.handler import THREADS
from sns_site.server.postgresql.connection import TIMEOUT_SECONDS
from sns_site.tables.live.heartbeat import HEARTBEAT_SECONDS
from tests.support.remote import pushes_until, regions_in
from tests.support.server import Server, environment

from .cluster import program, wait_until


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(service):
    main = psutil.Process(service.process.pid)
    main.send_signal(signal.SIGSTOP)
    family = main.children()
    try:
        for child in family:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(signal.SIGSTOP)
        yield
    finally:
        for each in (*family, main):
            with suppress(psutil.NoSuchProcess):
                each.send_signal(signal.SIGCONT)


def roll(seat, name="roll", **data):
    return seat.press(RollDice(name=name), **data).status


def version_of(seat):
    with seat.socket() as socket:
        return pushes_until(socket, 0)[0]["version"]


def is_pushed(gm, socket):
    """Two steps in a row within a moment cannot both have come with a heartbeat."""
    version, began = version_of(gm), time.monotonic()
    for step in (1, 2):
        assert roll(gm) == 200
        pushes_until(socket, version + step)
    return time.monotonic() - began < HEARTBEAT_SECONDS / 2


def test_a_step_on_one_worker_is_pushed_by_the_other_and_so_is_the_end(cluster, links):
    gm, anna = cluster.seat(links["gm"], 0), cluster.seat(links["players"]["Anna"], 1)
    errors = cluster.workers[1].errors
    with anna.socket() as socket:
        assert is_pushed(gm, socket)
        assert cluster.workers[1].errors == errors
        gm.request("POST", f"{gm.home}delete/", {"confirm": gm.table})
        with pytest.raises(ConnectionClosed, match="4403"):
            pushes_until(socket, 99, timeout=HEARTBEAT_SECONDS / 2)


def test_sockets_that_close_at_once_leave_no_subscription(cluster, links):
    gm = cluster.seat(links["gm"], 0)
    with Redis.from_url(cluster.env["REDIS_URL"]) as redis:
        before = set(redis.pubsub_channels())
        for _ in range(500):
            version_of(gm)
        wait_until(lambda: set(redis.pubsub_channels()) <= before)


def test_racing_commands_each_count_once(cluster, links):
    gm = cluster.seat(links["gm"], 0)
    twin = cluster.seat(links["gm"], 1)
    twin.cookies = gm.cookies
    before = version_of(gm)
    with ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(roll, seat, nonce=f"n{n}") for n in range(30) for seat in (gm, twin)]
        assert {each.result() for each in sent} == {200}
        assert version_of(gm) == version_of(twin) == before + 30
        undone = pool.map(lambda seat: seat.press(Undo(before + 30)).status, [gm, twin] * 3)
        assert sorted(undone) == [200] + [422] * 5


def test_play_goes_on_through_nginx_when_a_worker_is_killed(cluster, links):
    gm, anna = cluster.seat(links["gm"]), cluster.seat(links["players"]["Anna"])
    before = version_of(gm)
    assert roll(gm, "early") == 200
    cluster.workers[0].stop(kill=True)
    try:
        with anna.socket() as socket:
            assert [roll(gm, "late") for _ in range(4)] == [200] * 4
            log = regions_in(pushes_until(socket, before + 5))["log"]
        entries = log.split('<li id="step-')[1:]
        names = [name for entry in entries for name in {*re.findall(r"\b(?:early|late)\b", entry)}]
        assert names == ["late"] * 4 + ["early"]
        for _ in cluster.workers:
            cluster.seat(links["gm"])
    finally:
        cluster.workers[0].start()
    logs = "".join(path.read_text() for path in cluster.folder.rglob("*.log"))
    assert "Connection refused" in logs
    assert links["gm"].split("/")[2] not in logs


def test_screens_stay_current_while_redis_restarts(cluster, links):
    gm, anna = cluster.seat(links["gm"], 0), cluster.seat(links["players"]["Anna"], 1)
    before = version_of(gm)
    with anna.socket() as socket:
        with stopped(cluster.redis):
            assert [roll(gm) for _ in range(3)] == [200] * 3
            began = time.monotonic()
            pushes_until(socket, before + 3)
            assert time.monotonic() - began < HEARTBEAT_SECONDS + 1
            assert version_of(gm) == before + 3
            assert json.loads(gm.request("GET", "/health/").text)["messages"] is False
        wait_until(lambda: is_pushed(gm, socket), seconds=3 * HEARTBEAT_SECONDS)


def test_an_unreachable_database_is_named_and_the_table_stays_whole(cluster, links):
    gm = cluster.seat(links["gm"], 0)
    before = version_of(gm)
    with stopped(cluster.postgres), ThreadPoolExecutor() as pool:
        health = pool.submit(gm.request, "GET", "/health/")
        link = pool.submit(gm.request, "GET", links["gm"])
        refused = gm.press(RollDice(), nonce="once")
        assert (refused.status, health.result().status, link.result().status) == (503, 503, 503)
    assert "cannot use its database" in refused.text
    assert link.result().getheader("Referrer-Policy") == "strict-origin"
    assert "/s/[secret]/" in cluster.workers[0].errors
    assert links["gm"].split("/")[2] not in cluster.workers[0].errors
    wait_until(lambda: gm.press(RollDice(), nonce="once").status == 200)
    assert version_of(gm) == before + 1
    wait_until(lambda: cluster.seat(worker=1).request("GET", "/health/").status == 200)


def test_a_database_that_hangs_is_given_up_on_and_play_goes_on_after(cluster, links):
    gm = cluster.seat(links["gm"], 0)
    before, taps = version_of(gm), 4 * THREADS
    with gm.socket() as socket:
        with frozen(cluster.postgres), ThreadPoolExecutor(taps + 1) as pool:
            began = time.monotonic()
            health = pool.submit(gm.request, "GET", "/health/")
            assert set(pool.map(lambda _: roll(gm, nonce="once"), range(taps))) == {503}
            assert json.loads(health.result().text) == {"database": False, "messages": True}
            # Each waited once, and not in turn.
            assert time.monotonic() - began < 2 * TIMEOUT_SECONDS
        wait_until(lambda: roll(gm, nonce="once") == 200)
        assert pushes_until(socket, before + 1)[-1]["version"] == before + 1
    wait_until(lambda: cluster.seat(worker=1).request("GET", "/health/").status == 200)


def test_a_tap_that_hangs_inside_its_transaction_is_refused_and_leaves_nothing(cluster, links):
    gm = cluster.seat(links["gm"], 0)
    before = version_of(gm)
    with psycopg.connect(cluster.postgres.url) as other:
        other.execute("LOCK tables_checkpoint IN EXCLUSIVE MODE")
        assert roll(gm) == 503
    assert version_of(gm) == before
    assert roll(gm) == 200
    assert version_of(gm) == before + 1


def test_a_migration_may_take_longer_than_a_tap(cluster):
    script = (
        "import django; django.setup(); from django.db import connection;"
        "from django.core.management.sql import emit_pre_migrate_signal as begin;"
        "begin(0, False, 'default');"
        f"connection.cursor().execute('SELECT pg_sleep({TIMEOUT_SECONDS + 0.5})');"
        "connection.close_pool()"
    )
    settings = {"DJANGO_SETTINGS_MODULE": "sns_site.settings", "SNS_DATA_DIR": str(cluster.folder)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment(**cluster.env, **settings)
    )
    assert done.returncode == 0


def test_another_installation_on_the_same_redis_is_not_heard(cluster, links, tmp_path):
    gm = cluster.seat(links["gm"], 0)
    dump = [program("pg_dump"), cluster.postgres.url]
    copy = cluster.postgres.url.removesuffix("postgres") + "staging"
    with psycopg.connect(cluster.postgres.url, autocommit=True) as database:
        database.execute("CREATE DATABASE staging")
    subprocess.run(
        [program("psql"), copy],
        input=subprocess.check_output(dump),
        check=True,
        capture_output=True,
    )
    with Server(tmp_path, cluster.env | {"DATABASE_URL": copy}) as staging, gm.socket() as socket:
        first = pushes_until(socket, 0)
        twin = cluster.seat(worker=0)
        twin.port, twin.cookies, twin.home = staging.port, gm.cookies, gm.home
        assert roll(twin, "rehearsal") == roll(gm, "earnest") == 200
        log = regions_in(first + pushes_until(socket, first[0]["version"] + 1))["log"]
    assert ("earnest" in log, "rehearsal" in log) == (True, False)


def test_the_storage_tests_pass_on_postgresql(cluster):
    tests = ["tests/tables/test_journal.py", "tests/tables/test_receipts.py", "tests/transfer"]
    tests += ["-k", "not mutation and not full"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *tests],
        cwd=Path(__file__).parents[2],
        env=environment(SNS_TEST_DATABASE_URL=cluster.postgres.url),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
