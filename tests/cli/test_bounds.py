import socket
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.join import Join
from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from tests.support.remote import Remote, pushes_until
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("bounds")) as server:
        yield server


@pytest.mark.parametrize(
    ("path", "header", "status"),
    [
        ("/new/", ("Content-Length", 40_000_001), 413),
        ("/import/", ("Content-Length", 128_000_001), 413),
        ("/new/", ("Transfer-Encoding", "chunked"), 411),
    ],
)
def test_an_oversized_body_is_refused_before_it_is_sent(server, path, header, status):
    with closing(Remote(server.port).connection()) as connection:
        connection.putrequest("POST", path)
        connection.putheader(*header)
        connection.endheaders(b"x" * 100_000)
        with connection.getresponse() as response:
            assert response.status == status


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    fighters = [{"name": f"{n:<<80}"} for n in range(150)]
    steps = [{"do": "start"}]
    gm = Remote(
        server.port, server.demo({"rules": "ticks", "fighters": fighters, "steps": steps})["gm"]
    )
    line = socket.create_connection(("127.0.0.1", server.port))
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    url = f"ws://127.0.0.1:{server.port}{gm.socket_path}"
    options = {"additional_headers": gm.headers, "max_size": None, "ping_interval": None}
    with connect(url, sock=line, max_queue=1, **options) as deaf, gm.socket() as listening:
        version, pushed = pushes_until(listening, 0)[0]["version"], 0
        while pushed < 16_000_000:
            assert gm.press(Undo() if version % 2 else Redo()).status == 200
            version += 1
            pushed += len(str(pushes_until(listening, version, timeout=3)))
        with pytest.raises(ConnectionClosed):
            pushes_until(deaf, version)
    assert server.errors == ""


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_disk_that_takes_no_more_is_named_and_the_table_stays_whole(tmp_path):
    import resource

    with Server(tmp_path) as server:
        gm = Remote(server.port, server.demo()["gm"])
        room = (tmp_path / "tables.sqlite3-wal").stat().st_size + 100_000
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        with gm.socket() as screen:
            first = pushes_until(screen, 0)[0]["version"]
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
            answers = [gm.press(RollDice()) for _ in range(25)]
            assert answers[-1].status == 503
            assert "disk may be full" in answers[-1].text
            saved = first + sum(answer.status == 200 for answer in answers)
            assert f'data-version="{saved}"' in gm.request("GET", gm.home).text
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
            assert gm.press(RollDice()).status == 200
            assert pushes_until(screen, saved + 1)[-1]["version"] == saved + 1


def upload(remote, path, content):
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="x"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    headers |= remote.headers | {"X-CSRFToken": remote.cookies["csrftoken"]}
    with closing(remote.connection()) as connection:
        connection.request("POST", path, head + content + b"\r\n--cut--\r\n", headers)
        with connection.getresponse() as response:
            return response.status


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_excess_is_refused_under_a_cap_on_memory_and_processor_time(tmp_path):
    import resource

    with Server(tmp_path) as server:
        gm = Remote(server.port, server.demo()["gm"])
        export = gm.request("GET", gm.home + "export/").text.encode()
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (900_000_000,) * 2)
        resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (25, 25))

        hoard = Fighter(name="Hoarder", items=(Item(name="Nail"),) * 2000)
        assert gm.press(Join(hoard, count=150)).status == 422
        for form in ({"command": "[" * 500_000}, {"command": "x" * 5_000_000}, {"x": ["1"] * 9999}):
            assert gm.request("POST", gm.home + "do/", form).status in (400, 422)
        many = b"[" + b"{}," * 30_000_000 + b"{}]"
        stuffed = export.replace(b'"stash":', b'"old":', 1).replace(
            b'"rules":', b'"stash":' + many + b',"rules":', 1
        )
        for content in (b"[" * 20_000_000, many, stuffed):
            assert upload(gm, "/import/", content) == 422
        for content in (b"name\n" + b"x\n" * 15_000_000, b"name" + b";" * 30_000_000):
            assert upload(gm, gm.home + "catalogue/import/", content) == 422
        assert gm.press(RollDice()).status == 200
    assert server.errors.count("MemoryError") == 0
