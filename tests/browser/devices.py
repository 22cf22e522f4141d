"""Phones and laptops at a table, each a browser of its own that counts its taps."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

# On `localhost` browsers grant what plain http on a LAN never gets, so we use another name.
HOST = "table.local"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1400, "height": 760}}
TV = {"viewport": {"width": 1920, "height": 1080}}


@contextmanager
def chromium(**options):
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        installed = next(filter(None, map(shutil.which, names)), None)
        if not (installed or Path(playwright.chromium.executable_path).exists()):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        rules = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=installed,
            args=[f"--host-resolver-rules={rules}", "--no-proxy-server"],
            **options,
        )
        yield browser
        browser.close()


class Device:
    def __init__(self, browser, server, kind, **options):
        self.origin = f"http://{HOST}:{server.port}"
        self.context = browser.new_context(**{"locale": "en-GB"} | kind | options)
        self.context.set_default_timeout(10_000)
        self.page = self.context.new_page()
        self.faults = []
        self.taps = 0
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path):
        self.page.goto(self.origin + path)
        return self

    def find(self, name, within=None):
        """The visible button, link, chip or fold whose name starts with this text."""
        scope = self.page.locator(within or "body")
        if within is None and self.page.locator("dialog[open]").count():
            scope = self.page.locator("dialog")
        quoted = name.replace('"', '\\"')
        controls = "self::button or self::a or self::label or self::summary"
        named = (
            f'starts-with(normalize-space(), "{quoted}") or starts-with(@aria-label, "{quoted}")'
        )
        return scope.locator(f"xpath=.//*[{controls}][{named}]").locator("visible=true").first

    def tap(self, name, within=None):
        self.find(name, within).click()
        self.taps += 1
        return self

    def open_dialog(self, name, within=None):
        with self.page.expect_response(lambda response: response.request.method == "GET"):
            self.tap(name, within)
        expect(self.page.locator("dialog[open] #dialog-title")).to_be_visible()
        return self

    def choose(self, name, within="#panel"):
        """Tap something in the action form, and wait for the new preview."""
        with self.page.expect_response(lambda response: "/draft/" in response.url):
            self.tap(name, within)
        expect(self.page.locator("#panel .htmx-request")).to_have_count(0)
        return self

    def do(self, name, within=None):
        """Tap something that is a step, and wait until this screen shows it."""
        before = self.version
        self.tap(name, within)
        self.wait_for_version(before + 1)
        # The push may overtake the answer, which closes the dialog.
        expect(self.page.locator("form.htmx-request")).to_have_count(0)
        return self

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).locator("visible=true").fill(str(text))
        return self

    @property
    def version(self):
        return int(self.page.locator("[data-version]").get_attribute("data-version"))

    def wait_for_version(self, version):
        expect(self.page.locator("[data-version]")).to_have_attribute("data-version", str(version))

    def lane(self, name):
        return self.page.locator(f'[data-fighter="{name}"]')

    def sees(self, text, within="body"):
        # How much of the log is in view depends on the room that the dice have left it.
        rendered = not within.startswith("#log")
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=rendered)
        return self

    def sees_ticks(self, **ticks):
        for name, tick in ticks.items():
            expect(self.lane(name)).to_have_attribute("data-next", str(tick))

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps


def all_catch_up(leader, *others):
    for device in others:
        device.wait_for_version(leader.version)
