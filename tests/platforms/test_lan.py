"""`sns serve` as it comes, and a phone on another machine whose Wi-Fi is bad."""

import json
import re
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import LAPTOP, PHONE, Device
from tests.browser.tables import fight, hero
from tests.support.server import SNS, Server, environment, sns

from .lan import lan

HOME, HOTSPOT = "192.168.178.20", "172.20.10.2"
PATIENCE_MS = 45_000


@pytest.fixture
def evening(tmp_path):

    table = Server(tmp_path).demo(fight("ticks", hero("Anna")), "Docks")["table"]
    with lan() as (laptop, phone), sync_playwright() as playwright, ExitStack() as stack:
        laptop.take_address(HOME)
        phone.take_address("192.168.178.31")
        env = environment(SNS_DATA_DIR=str(tmp_path), BROWSER="echo")
        command = [*laptop.enter, *SNS, "serve"]
        server = stack.enter_context(subprocess.Popen(command, env=env, stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        greeting = (line.decode().strip() for line in server.stdout)

        def browser_on(machine, kind):
            browser = playwright.chromium.launch(executable_path=machine.chromium(tmp_path))
            stack.callback(browser.close)
            device = Device(browser, SimpleNamespace(port=8000), kind)
            device.context.set_default_timeout(PATIENCE_MS)
            return device

        yield SimpleNamespace(
            printed=re.search(r"http\S+", next(greeting))[0],
            opened=next(line for line in greeting if line.startswith("http")),
            laptop=laptop,
            phone=phone,
            gm=browser_on(laptop, LAPTOP),
            anna=browser_on(phone, PHONE),
            steps=lambda: json.loads(sns("export", table, "--data-dir", tmp_path).stdout)[
                "version"
            ],
        )


def scan(gm):
    picture = gm.page.get_by_role("img", name="QR code").first.screenshot()
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "png:-"]
    return subprocess.check_output(command, input=picture).decode().strip()


def at_step(version, *devices):
    for device in devices:
        shown = expect(device.page.locator("[data-version]"))
        shown.to_have_attribute("data-version", str(version), timeout=PATIENCE_MS)


def roll(device):
    """Send a step without waiting for it. The dialog must be open."""
    device.page.locator("dialog").get_by_role("button", name="Roll", exact=True).click()


def open_dice(device):
    expect(device.page.locator("dialog")).to_be_hidden(timeout=PATIENCE_MS)
    for name in ("More", "Roll dice"):
        device.find(name).click()
    device.page.locator("dialog").get_by_role("button", name="Roll", exact=True).wait_for()


def test_nothing_is_lost_or_doubled(evening):
    gm, anna, laptop, phone = evening.gm, evening.anna, evening.laptop, evening.phone
    assert evening.printed.startswith(f"http://{HOME}:8000/")
    anna.page.goto(evening.printed)
    assert "Docks" not in anna.sees("The code that the GM's screen shows").page.content()

    gm.page.goto(evening.opened)
    gm.tap("Docks").tap("Invite")
    anna.page.goto(scan(gm))
    anna.tap("Anna")
    gm.sees("A phone cannot connect?").sees("connected", "#devices")
    first = gm.version

    with laptop.losing_packets(one_in=7), phone.losing_packets(one_in=5):
        for step in range(1, 5):
            open_dice(anna)
            roll(anna)
            at_step(first + step, anna, gm)

    # Her tap arrives, and its answer does not.
    open_dice(anna)
    with phone.losing_packets(one_in=1):
        roll(anna)
        at_step(first + 5, gm)
        anna.sees("No answer yet")
        anna.page.wait_for_timeout(3000)
    at_step(first + 5, anna)

    # Her tap does not arrive, and the table goes on.
    open_dice(anna)
    phone.run("ip link set wifi down")
    roll(anna)
    open_dice(gm)
    roll(gm)
    at_step(first + 6, gm)
    expect(anna.page.locator("#stale")).to_be_visible(timeout=PATIENCE_MS)
    phone.run("ip link set wifi up")
    at_step(first + 7, anna, gm)

    laptop.take_address(HOTSPOT)
    phone.take_address("172.20.10.5")
    gm.page.reload()
    anna.page.goto(scan(gm))
    assert anna.page.url.startswith(f"http://{HOTSPOT}:8000/j/")
    anna.tap("Anna").sees("Waiting for the GM")
    gm.tap("Let the group back in")
    at_step(first + 7, anna)
    open_dice(anna)
    roll(anna)
    at_step(first + 8, anna, gm)

    assert evening.steps() == first + 8
    assert gm.faults + anna.faults == []
