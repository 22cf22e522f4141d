"""The feed over plain HTTP. tests/browser/test_connection.py has the page's side."""

import json
from contextlib import closing, contextmanager

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from sns_site.asgi import application
from sns_site.rules.actions.edit import Set
from sns_site.tables.live import stream
from sns_site.tables.live.rooms import Room
from tests.browser.tables import enemy, fight, hero
from tests.support import table as rules
from tests.support.remote import Remote, pushes_until
from tests.support.server import Server


class Events:
    """A stream that is read like a socket."""

    def __init__(self, response):
        self.lines = (line.decode() for line in response if line.strip())

    def recv(self, _timeout):
        return next(self.lines).removeprefix("data: ")


@contextmanager
def events(remote, path):
    with closing(remote.connection()) as connection:
        connection.request("GET", path.replace("/socket/", "/stream/"), headers=remote.headers)
        with connection.getresponse() as response:
            yield Events(response)


def test_a_stream_carries_what_a_socket_does_and_nothing_to_an_outsider(tmp_path):
    with Server(tmp_path) as server:
        links = server.demo(fight("ticks", hero("Anna"), enemy("Lurker", hidden=True)))
        gm, anna = Remote(server.port, links["gm"]), Remote(server.port, links["players"]["Anna"])
        with anna.socket() as socket, events(anna, anna.socket_path) as own:
            for version in (1, 2):
                by_socket, by_stream = (pushes_until(each, version)[-1] for each in (socket, own))
                assert by_stream["content"] == by_socket["content"]
                assert "Lurker" not in by_stream["content"]
                gm.press(Set(who=gm.id_of("Anna"), health=version))
        with events(Remote(server.port), gm.socket_path) as foreign:
            assert list(foreign.lines) == ["event: close\n", "data: 4403\n"]
        assert anna.request("POST", f"{anna.home}stream/").status == 405
    assert server.errors == ""


@pytest.mark.parametrize("limit", ["LONGEST_SECONDS", "MOST_CHARACTERS"])
def test_a_stream_ends_by_itself_and_leaves_its_room(sit, transactional_db, monkeypatch, limit):
    gm = sit(rules.Table("ticks", rules.hero("Anna"))).gm
    monkeypatch.setattr(stream, limit, 0.1)
    cookies = gm.cookies.output(attrs=[], header="", sep=";").encode()

    async def read():
        path, headers = f"/t/{gm.table}/stream/?regions=board", [(b"host", b"localhost")]
        request = HttpCommunicator(application, "GET", path, b"", [*headers, (b"cookie", cookies)])
        return await request.get_response(timeout=10)

    first = async_to_sync(read)()["body"].decode().split("\n\n")[0]
    assert "Anna" in json.loads(first.removeprefix("data: "))["content"]
    assert gm.table not in Room._open
