"""A whole evening in each preset: from an empty table, with real dice and a hidden enemy."""

from random import Random

import pytest
from playwright.sync_api import expect

from sns_site.rules.presets import PRESETS

from .devices import all_catch_up
from .tables import allow_real_dice, join_path

MOST_TAPS = 70
# In this order, the first of these that any screen shows is tapped.
NEXT_TAP = (
    ".prompt[open] .faces button",
    ".prompt[open] .answers button:enabled",
    "body.player #act:enabled:not([data-confirm])",
    "body.gm #act:enabled:not([data-confirm])",
    "#controls .primary:enabled",
)


def next_tap(devices, chance):
    for selector in NEXT_TAP:
        for device in devices:
            if count := (found := device.page.locator(selector).locator("visible=true")).count():
                return device, found.nth(chance.randrange(count))
    screens = [device.page.locator(".stage").inner_text() for device in devices]
    raise AssertionError(f"the table waits, and no screen shows what to tap: {screens}")


def lay_table(gm, anna, preset):
    gm.tap(preset.label).tap("Create the table")
    anna.open(join_path(gm)).tap("Blank sheet").fill("Name", "Anna").tap("Play")
    anna.open_dialog("Edit").fill("Unarmed", 8).fill("Full health", "+286").do("Save")
    anna.tap("Fight", "nav").sees("300/300", "#bar")
    allow_real_dice(gm, "Anna", "GM")
    gm.open_dialog("Encounter").page.locator("dialog form button").first.click()


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_an_evening(laptop, phone, server, preset):
    gm, anna, chance = laptop("/"), phone("/"), Random(preset.name)
    lay_table(gm, anna, preset)
    gm.wait_for_version(3)
    hidden = "Lookout" if preset.setting == "wasteland" else "Sniper"
    clock = [0]
    for _ in range(MOST_TAPS):
        all_catch_up(gm, anna)
        if not gm.page.locator(f'[data-fighter="{hidden}"]:not(.unseen)').count():
            assert hidden not in anna.page.content()
            shown = anna.page.locator(".board").get_attribute("data-now")
            clock.append(int(shown))
        device, button = next_tap((anna, gm), chance)
        version = device.version
        if "End the fight" in button.inner_text():
            break
        button.click()
        gm.wait_for_version(version + 1)
        expect(device.page.locator("#notice")).to_be_empty()
    assert clock == sorted(clock)
    for name in gm.page.locator(".lane.enemies:not(.out)").evaluate_all(
        "l => l.map(e => e.dataset.fighter)"
    ):
        if gm.lane(name).get_by_label("Reveal").count():
            gm.do(f"Reveal: {name}")
        gm.do(f"Mark down: {name}")
    gm.open_dialog("End the fight").do("End and clear")
    anna.tap("Gear", "nav").do("Take", "#stash").sees("from the stash", "#log")
    gm.open_dialog("Rest").do("Heal the party")
    anna.tap("Fight", "nav").sees("300/300", "#bar")
