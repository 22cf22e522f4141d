"""Safari's engine and Firefox. The other browser tests run in Chromium."""

import re

import pytest

from sns_site.rules.actions.wait import Wait
from tests.browser.devices import PHONE, Device, chromium
from tests.browser.network import Network
from tests.browser.tables import blade, enemy, fight, hero
from tests.support.remote import Remote
from tests.support.server import Server

pytest.importorskip("selenium", reason="needs `uv sync --group platforms`")

from selenium.common import TimeoutException
from selenium.webdriver import Keys

from .engines import PATIENCE_SECONDS, Window, desktop, firefox, webkit
from .screen_saver import screen_saver

# Selenium's own driver for WebKitGTK uses what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

FIGHT = fight(
    "ticks",
    hero("Anna", blade(), reflexes=10, health=20, skills={"melee": 8}, at=[0, 0]),
    hero("Boris", at=[0, 6]),
    enemy("Guard", reflexes=2, at=[1, 0]),
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert server.errors == ""


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    """The environment of a desktop, and the reasons for which its screen was to stay on."""
    with desktop(tmp_path_factory.mktemp("home")) as env, screen_saver(env) as reasons:
        yield env, reasons


@pytest.fixture(scope="module", params=[webkit, firefox])
def window(request, screen, tools):
    with request.param(screen[0], tools) as driver:
        driver.set_window_size(1366, 860)
        yield Window(driver)


def test_a_short_fight(server, window):
    window.open(server.port, server.demo(FIGHT)["gm"])
    for typed, shown in (("-5", "15/20"), ("+2", "17/20"), ("−3", "14/20")):
        window.tap("Health: Anna")
        window.type("Health", typed, then=Keys.ENTER)
        window.control(f"Health: Anna, {shown}")

    window.tap("Sword")
    for typed, dice in (("-3", 5), ("+2", 10)):
        window.type("Modifier", typed)
        window.sees(f"Dice: {dice}", "#act")
    window.tap("Attack with Sword")
    window.control("Next tick: Anna, 8")

    window.drag(window.control("Next tick: Boris, 1"), 90, 0)
    window.element('[data-fighter="Boris"]:not([data-next="1"])')
    window.tap("Undo")
    window.element('[data-fighter="Boris"][data-next="1"]')

    pieces = "return [...document.querySelectorAll('.ground .piece')]"
    boris = window.driver.execute_script(f"{pieces}.find((p) => p.dataset.label === 'Boris')")
    window.drag(boris, 90, 0)
    window.element('[data-fighter="Boris"][data-place$=",6"]:not([data-place^="0"])')

    window.tap("End the fight")
    window.tap("Only end it")
    window.sees("Between fights")
    assert window.faults == []


def test_a_phone_joins_and_follows_without_a_socket(server, window):
    links = server.demo(FIGHT)
    gm = Remote(server.port, links["gm"])
    join = re.search(r"/j/\w+/", gm.request("GET", f"{gm.home}invite/").text)[0]
    with Network(server) as network:
        network.fail("refuse", f"GET {gm.home}socket/")
        window.open(network.port, join)
        window.tap("Anna")
        window.tap("Attack with Sword")
        window.element('[data-fighter="Anna"][data-next="8"]')
        gm.press(Wait(who=gm.id_of("Boris"), cost=4))
        window.element('[data-fighter="Boris"][data-next="5"]')


def test_the_screen_stays_on_over_plain_http(server, window, screen):
    _env, reasons = screen
    window.open(server.port, "/")
    assert window.driver.execute_script("return 'wakeLock' in navigator") is False
    reasons.clear()
    link = server.demo(FIGHT)["players"]["Anna"]

    def open_and_tap():
        window.open(server.port, link)
        window.tap("More")
        window.until(lambda: reasons, "the screen saver heard nothing")

    try:
        open_and_tap()
    except TimeoutException:
        open_and_tap()  # WebKitGTK fails to do so for about one page in fifty.


def test_chromiums_screen_stays_on_over_plain_http(server, screen):
    env, reasons = screen
    reasons.clear()
    with chromium(headless=False, env=env) as browser:
        anna = Device(browser, server, PHONE).open(server.demo(FIGHT)["players"]["Anna"])
        for _ in range(10 * PATIENCE_SECONDS):
            if "Video Wake Lock" in reasons:
                return
            anna.page.wait_for_timeout(100)
    pytest.fail("the screen saver heard nothing")
