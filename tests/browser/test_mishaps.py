"""What goes wrong at real tables: sleeping phones, bad networks, and taps that collide."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from sns_site.rules.actions.edit import Set
from sns_site.rules.actions.fight import End, Start
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.marker import AddMarker
from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.actions.wait import Wait
from tests.support.remote import Remote
from tests.support.server import Server

from .devices import PHONE, Device, all_catch_up
from .tables import blade, enemy, fight, hero

TWO = hero("Anna", blade(), reflexes=9), hero("Boris", blade())
GUARDS = [enemy(f"Guard {number}", reflexes=2) for number in (1, 2)]


class Line:
    """A page's sockets, with a switch that silently drops all that the server sends."""

    def __init__(self, device):
        self.open = True
        self.sockets = 0
        device.page.route_web_socket("**/socket/**", self._relay)
        device.page.route("**/stream/**", lambda stream: stream.abort())
        device.page.reload()

    def _relay(self, page_side):
        self.sockets += 1
        page_side.connect_to_server().on_message(lambda text: self.open and page_side.send(text))


def test_a_stale_tap_is_refused_and_the_screen_catches_up(server, phone):
    links = server.demo(fight("ticks", *TWO, *GUARDS))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    line, before = Line(anna), anna.version
    line.open = False
    gm.press(Wait(who=gm.id_of("Anna"), cost=4))
    anna.tap("Attack with Sword").sees("The table has moved on", "#notice")
    line.open = True
    anna.sees_ticks(Anna=5)
    assert anna.version == before + 1


def test_a_missed_push_is_made_up_for_by_the_next(server, phone):
    links = server.demo(fight("ticks", *TWO))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    line = Line(anna)
    line.open = False
    gm.press(Wait(who=gm.id_of("Boris"), cost=4))
    anna.page.wait_for_timeout(300)
    line.open = True
    gm.press(RollDice())
    anna.sees_ticks(Boris=5)


def test_a_row_that_went_missing_comes_back(server, phone):
    links = server.demo(fight("ticks", *TWO))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    anna.page.locator('[data-fighter="Boris"]').evaluate("lane => lane.remove()")
    gm.press(Set(who=gm.id_of("Anna"), health=3))
    anna.sees_ticks(Boris=1)


@pytest.mark.parametrize("rules", ["ticks", "rounds"])
def test_rows_that_move_and_change_add_up_to_a_fresh_page(server, phone, rules):
    links = server.demo(fight(rules, *TWO, *GUARDS))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    line, chance = Line(anna), Random(5)
    ids = [gm.id_of(each["name"]) for each in (*TWO, *GUARDS)]
    for _ in range(40):
        who, number = chance.choice(ids), chance.randint(1, 9)
        edits = Set(who=who, next=number), Set(who=who, health=number), Set(who=who, parked=True)
        gm.press(chance.choice((*edits, Undo(), Redo(), End(), Start(), AddMarker("Fuse", 30))))
    fresh = phone(links["players"]["Anna"])
    all_catch_up(fresh, anna)
    for region in ("#board", "#log"):
        assert anna.page.locator(region).text_content() == fresh.page.locator(region).text_content()
    assert line.sockets == 1


def test_a_woken_phone_gets_a_new_socket_and_is_current(server, phone):
    links = server.demo(fight("ticks", *TWO))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    line = Line(anna)
    line.open = False
    gm.press(Wait(who=gm.id_of("Boris"), cost=4))
    anna.page.wait_for_timeout(300)
    anna.sees_ticks(Boris=1)
    line.open = True
    anna.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    anna.sees_ticks(Boris=5)
    assert line.sockets >= 2


@pytest.mark.parametrize("script", ["live-page", "fight-page"])
def test_a_script_that_arrives_late_loses_no_push(server, phone, script):
    links = server.demo(fight("ticks", *TWO))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])

    def dawdle(route):
        anna.page.wait_for_timeout(300)
        gm.press(Wait(who=gm.id_of("Boris"), cost=4))
        anna.page.wait_for_timeout(300)
        route.continue_()

    anna.page.route(f"**/{script}.*.js", dawdle)
    anna.page.reload()
    expect(anna.page.locator("[data-version]")).to_have_attribute("data-version", "2", timeout=2500)


def test_a_screen_says_that_it_is_stale_and_returns_by_itself(browser, tmp_path):
    with Server(tmp_path) as server:
        links = server.demo(fight("ticks", *TWO, *GUARDS))
        anna = Device(browser, server, PHONE).open(links["players"]["Anna"])
        server.stop(kill=True)
        anna.sees("No connection")
        anna.tap("Attack with Sword").sees("No answer yet", "#waiting")
        server.start()
        expect(anna.page.locator("#stale")).to_be_hidden()
        anna.sees_ticks(Anna=10)
        anna.context.close()


def test_a_push_keeps_text_choice_focus_and_scroll(server, phone):
    crowd = [enemy(f"Guard {number}", reflexes=2) for number in range(1, 15)]
    links = server.demo(fight("ticks", *TWO, *crowd))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    anna.choose("Guard 2").tap("Sword", "#panel")
    modifier = anna.page.get_by_label("Modifier", exact=True)
    modifier.press_sequentially("-1")
    anna.sees("Dice: 19", "#act")
    anna.page.locator(".scroller").evaluate("box => box.scrollTop = 120")

    gm.press(Set(who=gm.id_of("Guard 2"), health=100))
    anna.sees("badly wounded", ".targets .chip:has(:checked)").sees(
        "Guard 2", ".chip:has(:checked):has(small)"
    )
    expect(modifier).to_be_focused()
    assert anna.page.locator(".scroller").evaluate("box => box.scrollTop") == 120
    modifier.press("2")
    anna.sees("Dice: 8", "#act").do("Attack with").sees("Guard 2", "#log li:first-child")


def test_a_push_leaves_an_open_dialog_alone_and_saving_overwrites_nothing_else(server, laptop):
    links = server.demo(fight("ticks", *TWO))
    gm, other = laptop(links["gm"]), Remote(server.port, links["gm"])
    gm.open_dialog("Anna", "#board").fill("Reflexes", 11)
    other.press(Set(who=other.id_of("Anna"), health=77))
    gm.sees("77/500", "#board").do("Save").sees("Reflexes: 9 → 11", "#log").sees("77/500", "#board")


@pytest.mark.parametrize("gap", [0, 150])
def test_a_double_tap_is_one_action(server, laptop, gap):
    gm = laptop(server.demo(fight("mixed", *GUARDS, hero("Anna", answers="take")))["gm"])
    before, box = gm.version, gm.page.locator("#act").bounding_box()
    gm.page.mouse.click(box["x"] + 20, box["y"] + 20)
    gm.page.wait_for_timeout(gap)
    gm.page.mouse.click(box["x"] + 20, box["y"] + 20)
    gm.wait_for_version(before + 1)
    gm.page.wait_for_timeout(500)
    assert gm.version == before + 1


@pytest.mark.parametrize(("rest", "lands"), [(0, 1), (600, 21)])
def test_a_finger_drags_only_after_resting_on_the_marker(server, phone, rest, lands):
    gm = phone(server.demo(fight("ticks", *TWO))["gm"])
    box = gm.lane("Boris").locator(".marker").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = gm.context.new_cdp_session(gm.page)

    def touch(kind, *points):
        points = [{"x": x + right, "y": y + down} for right, down in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (0, 0))
    gm.page.wait_for_timeout(rest)
    for share in (1, 2, 3):
        touch("touchMove", (60 * share, 8 * share))
    touch("touchEnd")
    gm.page.wait_for_timeout(400)
    gm.sees_ticks(Boris=lands)


def test_the_alert_fires_for_a_new_turn_and_not_for_an_edited_tick(server, phone):
    links = server.demo(fight("ticks", *TWO, steps=[{"do": "wait", "who": "Anna", "cost": 3}]))
    gm, anna = Remote(server.port, links["gm"]), phone(links["players"]["Anna"])
    anna.page.evaluate("window.buzzes = 0; navigator.vibrate = () => buzzes++; 0")
    anna.page.locator("h1").click()
    anna.page.wait_for_timeout(500)
    gm.press(Wait(who=gm.id_of("Boris"), cost=9))
    expect(anna.page).to_have_title("● Your turn · Scenario")
    for name, tick in (("Boris", 12), ("Anna", 2)):
        gm.press(Set(who=gm.id_of(name), next=tick))
        anna.sees_ticks(**{name: tick})
    assert anna.page.evaluate("buzzes") == 1


def test_a_hidden_enemy_leaves_no_trace_on_a_phone_or_the_screen(server, laptop, phone):
    links = server.demo(
        fight("mixed", hero("Anna"), enemy("Lurker", blade("Garrote"), hidden=True))
    )
    gm, received = laptop(links["gm"]), []
    watchers = phone(links["players"]["Anna"]), laptop(links["screen"])
    for each in watchers:
        each.page.on("websocket", lambda socket: socket.on("framereceived", received.append))
        each.page.reload()
    watchers[0].choose("Wait").do("Wait 1 IP").sees("Waiting for the GM")
    all_catch_up(watchers[0], gm)
    gm.open_dialog("Health: Lurker").fill("Health", 333).do("Save")
    gm.choose("Sprint").do("Sprint 5 m")
    all_catch_up(gm, *watchers)
    everything = json.dumps([received, *(each.page.content() for each in watchers)])
    assert "Anna waits" in everything
    assert not any(secret in everything for secret in ("Lurker", "Garrote", "333/", "sprints"))
