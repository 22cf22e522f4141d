"""Staying connected and awake, and keeping one's settings and seat."""

import time

import pytest
from playwright.sync_api import expect

from sns_site.rules.actions.wait import Wait
from tests.hosted.cluster import wait_until
from tests.support.remote import Remote

from .network import Network
from .tables import blade, enemy, fight, hero

FIGHT = fight("ticks", hero("Anna", blade()), hero("Boris"), enemy("Guard", reflexes=2))
IN_APP = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Instagram 334.0"
WAKE_UP = """() => {
    document.dispatchEvent(new Event("visibilitychange"));
    dispatchEvent(new Event("online"));
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
}"""


@pytest.fixture
def host(server):
    with Network(server) as network:
        yield network


@pytest.fixture
def links(server):
    return server.demo(FIGHT)


@pytest.mark.parametrize("fault", ["refuse", "swallow", 403])
def test_without_a_socket_the_page_follows_over_http(server, host, links, phone, fault):
    gm, socket = Remote(server.port, links["gm"]), f"GET /t/{links['table']}/socket/"
    host.fail(fault, socket)
    anna = phone(links["players"]["Anna"])
    gm.press(Wait(who=gm.id_of("Boris"), cost=4))
    anna.sees_ticks(Boris=5)
    anna.do("Attack with Sword").sees("Anna", "#log")
    expect(anna.page.locator("#stale")).to_be_hidden()

    host.cut()
    anna.sees("No connection")
    gm.request("POST", f"{gm.home}seats/{gm.id_of('Anna')}/renew/")
    host.fail(fault, socket)
    anna.page.evaluate(WAKE_UP)
    anna.sees("Nothing here for you")


def test_the_stream_makes_way_for_a_socket_that_works_again(server, host, links, phone):
    gm = Remote(server.port, links["gm"])
    host.fail("refuse", f"GET /t/{links['table']}/socket/")
    anna = phone(links["players"]["Anna"])
    gm.press(Wait(who=gm.id_of("Boris"), cost=4))
    anna.sees_ticks(Boris=5)

    host.mend()
    # A try that was under way as the line was mended may still have been refused.
    opened = []
    anna.page.on("websocket", lambda socket: opened.append(socket))
    with anna.page.expect_websocket():
        anna.page.evaluate(WAKE_UP)
    gm.press(Wait(who=gm.id_of("Guard"), cost=6))
    anna.sees_ticks(Guard=7)
    wait_until(lambda: anna.page.evaluate("1") and not opened[-1].is_closed())
    host.fail("refuse", "GET")
    anna.do("Attack with Sword")


def test_a_second_wake_up_leaves_a_connecting_socket_alone(host, links, phone):
    anna, sockets = phone(links["players"]["Anna"]), []
    anna.do("Attack with Sword")
    host.fail("swallow", f"GET /t/{links['table']}/socket/")
    anna.page.on("websocket", lambda socket: sockets.append(socket))
    anna.page.evaluate(WAKE_UP)
    anna.page.wait_for_timeout(300)
    anna.page.evaluate(WAKE_UP)
    anna.page.wait_for_timeout(300)
    assert [socket.is_closed() for socket in sockets] == [False]


def test_over_plain_http_a_video_plays_in_place_of_the_wake_lock(links, phone):
    anna = phone(links["players"]["Anna"])
    assert anna.page.evaluate("'wakeLock' in navigator") is False
    expect(anna.page.locator("video")).to_have_js_property("videoWidth", 16)
    expect(anna.page.locator("video")).to_have_js_property("paused", False)


def test_theme_and_sound_end_up_in_cookies_from_the_server(links, phone):
    anna = phone(links["players"]["Anna"], color_scheme="dark").open_dialog("More")
    for control, cookie in (("Dark or light", "theme=light"), ("Sound", "sound=off")):
        with anna.page.expect_response("**/preferences/") as answer:
            anna.tap(control)
        assert answer.value.header_value("Set-Cookie").startswith(cookie)
    kept = {each["name"]: each["expires"] for each in anna.context.cookies()}
    assert min(kept["theme"], kept["sound"]) > time.time() + 300 * 24 * 60 * 60
    anna.page.reload()
    expect(anna.page.locator("html")).to_have_attribute("data-theme", "light")
    expect(anna.open_dialog("More").page.get_by_label("Sound")).not_to_be_checked()


def test_open_in_browser_carries_the_character_along(links, phone):
    in_app = phone(links["players"]["Anna"], user_agent=IN_APP).tap("Gear", "nav").sees("Sword")
    in_app.page.wait_for_url("**/gear/?carry=*")
    own = phone(in_app.page.url.removeprefix(in_app.origin))
    own.sees("Anna").tap("Carry on in this browser").do("Attack with Sword")
    in_app.sees("Nothing here for you")
