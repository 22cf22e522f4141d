import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sns_site.rules import commands as c
from tests.browser.tables import blade, enemy, fight, hero, rifle
from tests.support.remote import Remote, pushes_until, regions_in
from tests.support.server import Server

PARTY = [hero(f"Hero {number}", rifle()) for number in range(1, 7)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def seats(server):
    links = server.demo(fight("rounds", *PARTY, enemy("Raider", blade(), health=9999)))
    paths = {"gm": links["gm"], "screen": links["screen"], **links["players"]}
    return {name: Remote(server.port, path) for name, path in paths.items()}


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(5):
            socket.recv(10)
    return closed.value.rcvd.code


@pytest.mark.parametrize("name", ["gm", "screen", "Hero 1"])
def test_pushes_add_up_to_a_fresh_page(seats, name):
    gm, seat, chance = seats["gm"], seats[name], Random(3)
    raider, heroes = gm.id_of("Raider"), [gm.id_of(each["name"]) for each in PARTY]
    commands = [c.NextRound(), c.Undo(), *(c.Attack(who=who, targets=(raider,)) for who in heroes)]
    with seat.socket() as socket:
        accepted = sum(gm.press(chance.choice(commands)).status == 200 for _ in range(25))
        regions = regions_in(pushes_until(socket, 1 + accepted))
    page = seat.request("GET", seat.home).text
    assert {"bar", "headline", "board", "log"} <= regions.keys()
    for region, content in regions.items():
        assert f'<div id="{region}" class="region">{content}</div>' in page


def test_a_push_holds_only_the_regions_and_rows_that_changed(seats):
    with seats["Hero 1"].socket() as socket:
        pushes_until(socket, 1)
        seats["gm"].press(c.RollDice())
        content = pushes_until(socket, 2)[-1]["content"]
    assert re.findall(r'<hx-partial id="(\w+)"', content) == ["log"]
    assert re.findall(r'<li id="([^"]+)" *(data-same)?', content) == [
        ("step-2", ""),
        ("step-1", "data-same"),
    ]


def test_simultaneous_commands_all_count_and_arrive_in_order(seats):
    gm = seats["gm"]
    gm.press(c.NextRound())

    def act(sheet):
        return seats[sheet["name"]].press(c.Task(who=gm.id_of(sheet["name"]))).status

    with seats["screen"].socket() as socket, ThreadPoolExecutor(len(PARTY)) as pool:
        assert list(pool.map(act, PARTY)) == [200] * len(PARTY)
        pushes = pushes_until(socket, 2 + len(PARTY))
    versions = [push["version"] for push in pushes]
    assert versions == sorted(versions)
    assert len(re.findall("Actions left: 1", regions_in(pushes)["board"])) == len(PARTY)


def test_a_quiet_socket_gets_heartbeats_with_the_version(seats):
    with seats["screen"].socket() as socket:
        messages = [json.loads(socket.recv(10)) for _ in range(3)]
    assert messages[-1] == {"number": 2, "version": 1}


def test_screens_and_commands_follow_a_database_that_was_restored(server, seats):
    gm = seats["gm"]
    with (
        closing(sqlite3.connect(server.data_dir / "tables.sqlite3")) as live,
        gm.socket() as socket,
    ):
        backup = sqlite3.connect(":memory:")
        live.backup(backup)
        gm.press(c.Set(who=gm.id_of("Hero 1"), name="Lost"))
        pushes_until(socket, 2)
        backup.backup(live)
        backup.close()
        # Another worker brings the table to the revision that this one remembers.
        with live:
            again = "UPDATE tables_table SET revision = revision + 1 WHERE id = ?"
            live.execute(again, [gm.table])
        assert any(json.loads(socket.recv(10))["version"] == 1 for _ in range(4))
    assert gm.press(c.RollDice()).status == 200
    assert "Lost" not in gm.request("GET", gm.home).text


def test_only_this_tables_seats_get_anything_from_its_socket(server, seats):
    gm, revoked = seats["gm"], seats["Hero 2"]
    gm.request("POST", f"/t/{gm.table}/devices/{list(seats).index('Hero 2') + 1}/remove/")
    for name in ("gm", "screen", "Hero 1"):
        with seats[name].socket(gm.socket_path) as socket:
            board = regions_in(pushes_until(socket, 1))["board"]
        assert ("9999/9999" in board) == (name == "gm")
    foreign = Remote(server.port, server.demo()["players"]["Anna"])
    for stranger in (revoked, foreign, Remote(server.port)):
        with stranger.socket(gm.socket_path) as socket, pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
        assert closed.value.rcvd.code == 4403


def test_an_awkward_name_stays_text_in_a_push(seats):
    gm = seats["gm"]
    with seats["Hero 1"].socket() as socket:
        gm.press(c.Set(who=gm.id_of("Hero 1"), name='</hx-partial><b>&" {{ x }} 💥'))
        regions = regions_in(pushes_until(socket, 2))
    for name in ("bar", "board", "log"):
        assert "&lt;/hx-partial&gt;&lt;b&gt;&amp;&#34; {{ x }} 💥" in regions[name]


def test_a_removed_players_socket_is_closed(seats):
    gm = seats["gm"]
    with seats["Hero 1"].socket() as socket:
        pushes_until(socket, 1)
        gm.request("POST", f"/t/{gm.table}/devices/{list(seats).index('Hero 1') + 1}/remove/")
        assert close_code(socket) == 4403


def test_asking_for_the_gms_regions_gives_a_player_nothing_of_them(seats):
    gm, player = seats["gm"], seats["Hero 1"]
    code = re.search(r'<small class="roomy">(\w{3})-', gm.page)[1]
    asked = "bar,invitation,devices,seats,requests,controls,held,sheet"
    query = f"regions={asked}&public=on&subject={gm.id_of('Raider')}"
    with player.socket(f"/t/{gm.table}/socket/?{query}") as socket:
        regions = regions_in(pushes_until(socket, 1))
    assert f"{code}-" not in regions.pop("bar")
    assert set(regions.values()) == {""}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_origin_is_refused(seats, origin):
    with pytest.raises(InvalidStatus), seats["gm"].socket(Origin=origin):
        pass


def test_a_public_host_name_is_refused(seats):
    response = seats["gm"].request("GET", seats["gm"].home, headers={"Host": "rebound.example"})
    assert (response.status, "Hero" in response.text) == (400, False)


def test_a_post_without_the_csrf_token_changes_nothing(seats):
    gm = seats["gm"]
    data = {"command": '{"do": "end"}'}
    assert gm.request("POST", f"/t/{gm.table}/do/", data, {"X-CSRFToken": ""}).status == 403
    assert 'data-version="1"' in gm.request("GET", gm.home).text


def test_a_socket_takes_no_commands(seats):
    with seats["gm"].socket() as socket:
        socket.send('{"do": "end"}')
        assert close_code(socket) == 4400


def test_one_browser_cannot_open_sockets_without_end(seats):
    with ExitStack() as stack:
        sockets = [stack.enter_context(seats["Hero 1"].socket()) for _ in range(20)]
        for socket in sockets:
            pushes_until(socket, 1)
        assert close_code(stack.enter_context(seats["Hero 1"].socket())) == 4429
