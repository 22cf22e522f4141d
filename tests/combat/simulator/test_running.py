import os
import signal
import sys
from contextlib import closing, contextmanager

import pytest

from combat.simulator.running import MAX_AT_ONCE
from tests.support.remote import Remote
from tests.support.server import Server

from .children import ENDLESS, children, ends, living

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="looks at processes with ps")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server, Remote(server.port, server.demo(ENDLESS)["gm"])
    assert server.errors == ""


@contextmanager
def trial(gm):
    headers = gm.headers | {
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": gm.cookies["csrftoken"],
    }
    with closing(gm.connection()) as connection:
        connection.request("POST", f"/t/{gm.table}/trial/", "distance=10&runs=10000", headers)
        with connection.getresponse() as response:
            yield response


def says(response, text):
    return any(text in line.decode() for line in response)


def test_the_child_has_low_priority_and_ends_with_its_request(served):
    server, gm = served
    with trial(gm) as response:
        assert says(response, "Drawn")
        (child,) = children(server)
        assert int(living()[child][1]) > os.nice(0)
    assert ends(child)


def test_a_trial_past_the_cap_is_refused_until_a_place_is_free(served):
    server, gm = served
    other, latecomer = (Remote(server.port, server.demo(ENDLESS)["gm"]) for _ in range(2))
    with trial(gm) as first:
        with trial(other) as second:
            assert says(first, "Drawn")
            assert says(second, "Drawn")
            with trial(latecomer) as third:
                assert says(third, f"already playing {MAX_AT_ONCE} trials")
            assert len(children(server)) == MAX_AT_ONCE
        with trial(latecomer) as fourth:
            assert says(fourth, "Drawn")
    assert all(map(ends, children(server)))


def test_a_child_that_dies_is_reported(served):
    server, gm = served
    with trial(gm) as response:
        assert says(response, "Drawn")
        (child,) = children(server)
        os.kill(child, signal.SIGKILL)
        assert says(response, "broke off")


@pytest.mark.parametrize("kill", [True, False])
def test_the_child_ends_with_the_server(served, kill):
    server, gm = served
    with trial(gm) as response:
        assert says(response, "Drawn")
        (child,) = children(server)
        server.stop(kill=kill)
        assert ends(child)
    server.start()
