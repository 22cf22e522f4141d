import socket
import sys
from contextlib import ExitStack

import pytest

from sns_site.rules.actions.free_roll import RollDice
from sns_site.server.connections import WANTED_FILES
from tests.support.remote import Remote, pushes_until
from tests.support.server import SNS, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")

FILES = 256


@pytest.fixture
def limited(tmp_path, monkeypatch):
    """A server that starts under `ulimit` with these options."""

    def server(options):
        shell = ["sh", "-c", f'ulimit {options} && exec "$@"', "sh"]
        monkeypatch.setattr("tests.support.server.SNS", [*shell, *SNS])
        return Server(tmp_path)

    return server


def test_a_low_limit_on_open_files_is_raised(limited):
    import resource

    with limited(f"-S -n {FILES}") as server:
        soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    assert soft == min(hard, WANTED_FILES)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: local",
        b"POST /new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf",
        b"GET /health/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    ],
    ids=["nothing", "half a header", "half a body", "a whole request"],
)
def test_idle_connections_make_room_and_seated_pages_go_on(limited, sent):
    with limited(f"-n {FILES}") as server, ExitStack() as idle:
        link = server.demo()["gm"]
        gm = Remote(server.port, link)
        with gm.socket() as screen:
            version = pushes_until(screen, 0)[0]["version"]
            for _ in range(FILES + 50):
                line = idle.enter_context(socket.create_connection(("127.0.0.1", server.port), 10))
                line.sendall(sent)
                if sent.endswith(b"\r\n\r\n"):
                    assert line.recv(12) == b"HTTP/1.1 200"
            assert gm.press(RollDice()).status == 200
            assert pushes_until(screen, version + 1)[-1]["version"] == version + 1
        with gm.socket() as screen:
            assert pushes_until(screen, 0)[0]["version"] == version + 1
    assert server.errors.count("Idle ones are dropped") == 1


def test_sockets_that_have_closed_take_no_room(limited):
    with limited(f"-n {FILES}") as server:
        gm = Remote(server.port, server.demo()["gm"])
        for _ in range(FILES):
            with gm.socket() as screen:
                pushes_until(screen, 0)
    assert server.errors == ""
