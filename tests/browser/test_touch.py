"""Fingers on a phone: a swipe scrolls, and only one that rests first drags."""

import re

from playwright.sync_api import expect

from .tables import enemy, fight, hero

REST_MS = 600
CROWD = [enemy(f"Guard {number}", reflexes=2) for number in range(1, 15)]


def swipe(device, start, right, down, rest=0):
    box = start.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = device.context.new_cdp_session(device.page)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", {"x": x, "y": y})
    device.page.wait_for_timeout(rest)
    for share in (0.3, 0.6, 0.8, 1):
        touch("touchMove", {"x": x + right * share, "y": y + down * share})
    touch("touchEnd")


def show_list(device, shown):
    """A phone has room for the list of fighters or for the field."""
    switch = device.page.get_by_role("button", name="List of fighters")
    expect(switch).to_have_attribute("aria-expanded", re.compile("true|false"))
    if (switch.get_attribute("aria-expanded") == "true") != shown:
        switch.tap()


def test_a_swipe_that_starts_on_a_marker_scrolls_the_fighters(server, phone):
    gm = phone(server.demo(fight("ticks", hero("Anna"), *CROWD))["gm"])
    show_list(gm, True)
    fighters, before = gm.page.get_by_role("group", name="Fighters"), gm.version
    swipe(gm, gm.find("Next tick: Anna,"), 20, -90)
    expect(fighters).not_to_have_js_property("scrollTop", 0)
    gm.page.wait_for_timeout(300)
    assert gm.version == before


def test_only_a_finger_that_rests_moves_a_fighter_on_the_field(server, phone):
    gm = phone(
        server.demo(fight("ticks", hero("Anna", at=[0, 0]), enemy("Guard", at=[8, 0])))["gm"]
    )
    show_list(gm, False)
    anna, before = (
        gm.page.get_by_role("img", name="The field").locator("[data-label=Anna]"),
        gm.version,
    )
    anna.hover()  # Waits until it has glided to its place.
    swipe(gm, anna, 60, 0)
    swipe(gm, anna, 60, 0, REST_MS)
    expect(gm.lane("Anna")).to_have_attribute("data-place", re.compile(r"^[1-7],0$"))
    assert gm.version == before + 1
