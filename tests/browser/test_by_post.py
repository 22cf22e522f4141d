"""A fight over days, and notices, with the server's own thread at work."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.combat.post.local_server import GRACE_SECONDS, LocalServer, years_pass
from tests.combat.post.receivers import WEBHOOK, Phone, Receiver
from tests.hosted.cluster import free_ports, wait_until
from tests.support.server import sns

from .devices import PHONE, Device
from .tables import enemy, fight, hero, rifle

SCENARIO = fight("rounds", hero("Anna", rifle()), hero("Boris"), enemy("Guard"))
SCENARIO["steps"] = [{"do": "start"}, {"do": "next_round"}]


def play_by_post(gm, hours=0):
    gm.open_dialog("More", "nav").open_dialog("Play by post")
    gm.page.get_by_label("Play by post", exact=True).locator("visible=true").last.check()
    gm.tap("Begin the next round").fill("Deadline in hours", hours).tap("Save")
    gm.sees("Awaited: Anna, Boris, Guard")
    expect(gm.page.locator("dialog")).to_be_hidden()


def pasted(device):
    """What the clipboard holds, found as a user would."""
    device.page.keyboard.press("Escape")
    device.tap("Write").page.keyboard.press("ControlOrMeta+V")
    return device.page.locator("#prose").input_value()


def test_a_round_by_post(server, laptop, phone):
    links = server.demo(SCENARIO)
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"], timezone_id="Asia/Kathmandu")
    boris = phone(links["players"]["Boris"])
    play_by_post(gm, hours=24)

    # The option reaches a page that is open, with times in its reader's zone.
    since = anna.page.locator("#awaited time").first
    expect(since).to_have_attribute("title", re.compile(r"GMT\+5:45"))
    with boris.page.expect_response(lambda answer: "read=" in (answer.request.post_data or "")):
        boris.tap("Log", "nav")
    boris.page.goto("about:blank")

    # A draft outlasts pushes and a reload, and goes with the next action.
    anna.tap("Write").fill("Your prose", "She steadies <b>the rifle</b>.")
    gm.do("I'm done")
    anna.sees("Awaited: Anna, Boris").page.reload()
    expect(anna.page.locator("#prose")).to_have_value("She steadies <b>the rifle</b>.")
    anna.page.locator("#act").click()
    gm.sees("She steadies <b>the rifle</b>.", "#log")
    expect(anna.page.locator("#prose")).to_have_value("")
    anna.do("I'm done")

    questions = []
    gm.page.once("dialog", lambda asked: (questions.append(asked.message), asked.dismiss()))
    gm.tap("Next round")
    assert questions[0].startswith("Not finished: Boris.")

    boris.open(links["players"]["Boris"]).tap("New since your last visit")
    expect(boris.page.locator(".byline.unread")).to_have_count(3)
    expect(boris.page.locator(".byline .edit")).to_be_hidden()
    boris.tap("Write").fill("Your prose", "He nods.").tap("Post without acting")
    boris.tap("I'm done")
    gm.sees("Round 2 begins", "#log")

    assert not gm.page.evaluate("'clipboard' in navigator")
    with gm.budget(1):
        gm.open_dialog("Copy the round").sees("✓ Copied")
    assert re.search(r"steadies.*He nods.*⟳ Round 2 begins.*\[table\]", pasted(gm), re.S)


@pytest.fixture
def receiver(tmp_path):
    with Receiver(tmp_path) as receiver:
        yield receiver


@pytest.fixture
def hosted(tmp_path, receiver):
    """Browsers count loopback as secure, so it has service workers."""
    (port,) = free_ports(1)
    env = {"SNS_PUBLIC_URL": f"http://127.0.0.1:{port}", "SNS_PASSPHRASE": "off"}
    with LocalServer(tmp_path / "data", receiver, env, port) as server:
        yield server
    assert server.errors == ""


def test_notices_reach_those_who_are_away_also_after_a_restart(browser, hosted, receiver):
    links, keys = hosted.demo(SCENARIO), Phone()
    gm, anna = (Device(browser, hosted, PHONE, permissions=["notifications"]) for _ in range(2))
    gm.origin = anna.origin = hosted.url
    # Only subscribing is stood in for, since that would connect to the browser's push service.
    own = keys.subscription(receiver.origin + "/anna")
    given = {"endpoint": own["address"], "keys": {"p256dh": own["public_key"], "auth": own["auth"]}}
    anna.context.add_init_script(
        "PushManager.prototype.getSubscription = async () => null;"
        f"PushManager.prototype.subscribe = async () => ({{toJSON: () => ({json.dumps(given)})}})"
    )
    gm.open(links["gm"])
    anna.open(links["players"]["Anna"])
    play_by_post(gm, hours=24)
    anna.open_dialog("More", "nav").open_dialog("Notices").tap("Turn on", "#push")
    anna.tap("Send a test").sees("Last accepted by the service")
    (trial,) = receiver.requests

    # The service worker shows what the push holds.
    tools, registrations = anna.context.new_cdp_session(anna.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    is_active = """async () =>
        (await navigator.serviceWorker.getRegistrations())[0]?.active?.state === "activated"
    """
    wait_until(lambda: anna.page.evaluate(is_active) and registrations, 10)
    push = {"origin": hosted.url, "registrationId": registrations[0]["registrationId"]}
    push["data"] = keys.decrypt(trial.body).decode()
    shown = """async () => {
        const [registration] = await navigator.serviceWorker.getRegistrations();
        return (await registration.getNotifications()).map((each) => each.body);
    }"""

    def deliver():
        """Chromium now and then lists no notice for a push. One with the same tag replaces it."""
        tools.send("ServiceWorker.deliverPushMessage", push)
        anna.page.wait_for_timeout(500)
        return anna.page.evaluate(shown)

    wait_until(lambda: deliver() == ["This is a test. Notices reach you here."], 10)

    # Both are looking, so the new round sends nothing.
    gm.open_dialog("More", "nav").open_dialog("Notices").fill("Webhook URL", WEBHOOK)
    gm.tap("Turn on", "#discord").sees("Send a test").page.keyboard.press("Escape")
    gm.page.once("dialog", lambda asked: asked.accept())
    gm.do("Next round").page.wait_for_timeout(1000 * (GRACE_SECONDS + 1.5))
    assert receiver.requests == [trial]
    for device in (gm, anna):
        assert device.faults == []
        device.context.close()

    # The deadline passes while the server is down.
    hosted.stop(kill=True)
    with closing(sqlite3.connect(hosted.data_dir / "tables.sqlite3")) as database, database:
        years_pass(database)
    hosted.start()
    wait_until(lambda: len(receiver.requests) == 3)
    (pushed,) = (each for each in receiver.requests[1:] if each.path == "/anna")
    assert keys.read(pushed)["body"] == "Your turn, Anna."
    assert "The table waits for the GM" in receiver.said_on_discord[0]
    exported = sns("export", links["table"], "--data-dir", hosted.data_dir, env=hosted.env)
    assert json.loads(exported.stdout)["state"]["fight"]["now"] == 3
