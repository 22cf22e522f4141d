import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from sns_site.rules.commands import RollDice, Undo
from sns_site.tables.live.heartbeat import HEARTBEAT_SECONDS
from tests.remote import pushes_until, regions_in
from tests.server import environment

from .cluster import wait_until


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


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
        assert (log.count("early"), log.count("late")) == (1, 4)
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


def test_the_storage_tests_pass_on_postgresql(cluster):
    tests = ["tests/tables/test_journal.py", "tests/transfer", "-k", "not mutation and not full"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests],
        cwd=Path(__file__).parents[2],
        env=environment(SNS_TEST_DATABASE_URL=cluster.postgres.url),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
