"""Choosing a token and laying a picture under the field, as people do it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pictures import HEIC, photo, plain

from .tables import blade, enemy, fight, hero
from .test_look import check

SKIRMISH = fight(
    "mixed",
    hero("Anna", blade(), at=[0, 0]),
    enemy("Guard 1", blade(), at=[10, 0]),
    enemy("Guard 2", blade(), at=[10, 4]),
    enemy("Sniper", at=[20, 0], hidden=True),
)
PIXELS = "image => image.decode().then(() => image.naturalWidth)"


def upload(device, content):
    file = {"name": "IMG_0042.JPG", "mimeType": "image/jpeg", "buffer": content}
    device.page.locator("dialog [type=file]").set_input_files(file)


def token(device, name):
    return device.lane(name).locator(".token")


def requests_of(device, pattern):
    """Of a fresh load."""
    seen = []
    device.page.on("request", lambda request: seen.extend(re.findall(pattern, request.url)))
    device.page.reload(wait_until="networkidle")
    return set(seen)


def test_a_player_takes_an_icon_and_then_a_photo(server, laptop, phone):
    links = server.demo(SKIRMISH)
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"], locale="de-DE")
    assert requests_of(anna, r"tokens/(\w+)") == {"swords", "guard"}
    check(anna.open_dialog("Spielfigur für Anna"))
    anna.do("Fuchs")
    expect(token(gm, "Anna")).to_have_attribute("data-icon", "fox")

    upload(anna.open_dialog("Spielfigur für Anna"), HEIC)
    anna.sees("Speichere es als JPEG", "#notice")
    upload(anna, photo())
    expect(anna.page.locator("dialog")).to_be_hidden()
    assert anna.page.locator("header .token img").evaluate(PIXELS) == 192
    expect(token(gm, "Anna").locator("img")).to_be_attached()
    gm.do("↶")
    expect(anna.page.locator(".token img")).to_have_count(0)


def test_the_gm_gives_all_guards_one_portrait(server, laptop):
    gm = laptop(server.demo(SKIRMISH)["gm"])
    gm.open_dialog("Guard 1", "#board").open_dialog("Token").sees("For all 2 of this name")
    upload(gm, plain())
    for number in "12":
        expect(token(gm, f"Guard {number}").locator("img")).to_be_attached()
        expect(token(gm, f"Guard {number}")).to_have_text(number)


def test_a_picture_lies_under_the_field_at_its_scale_and_holds_nothing_up(server, laptop, phone):
    links = server.demo(SKIRMISH)
    gm = laptop(links["gm"]).open_dialog("More").open_dialog("Picture under the field")
    upload(gm, plain(size=(500, 200)))
    gm.fill("Width in metres", 10).fill("Metres to the right", 5).fill("Metres down", 2)
    expect(gm.page.locator("#backdrop-preview image")).to_have_attribute("y", "0.0")
    check(gm)
    gm.do("Save")

    anna = phone(links["players"]["Anna"])
    anna.page.route("**/p/*", lambda route: None)  # It never arrives.
    anna.page.reload(wait_until="domcontentloaded")
    expect(anna.page.locator(".ground .piece")).to_have_count(3)
    expect(anna.page.locator("#panel button.primary")).to_be_enabled()
    anna.page.unroute_all(behavior="ignoreErrors")

    # Anna stands on its top left corner, and the second guard on the opposite one.
    picture = anna.page.locator(".ground .backdrop").bounding_box()
    corners = {".own": 0, ":has(b:text('2'))": 1}
    for selector, share in corners.items():
        piece = anna.page.locator(f".ground .piece{selector}").bounding_box()
        for start, length in (("x", "width"), ("y", "height")):
            corner = picture[start] + share * picture[length]
            assert piece[start] + piece[length] / 2 == pytest.approx(corner, abs=2)

    gm.open_dialog("More").open_dialog("Picture under the field").do("Remove")
    expect(anna.page.locator(".ground .backdrop[href]")).to_have_count(0)
