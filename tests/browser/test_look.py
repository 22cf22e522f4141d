"""Every page fits its screen, can be tapped, and has no serious accessibility finding."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .devices import LAPTOP, PHONE, TV
from .tables import blade, enemy, fight, hero, join_path, rifle

LONG = "Freiherr Maximilian Leopold von Donnersmarck-Hohenzollern zu Dampfhausen"
TOO_SMALL = """() => [...document.querySelectorAll(
    "a, button, select, summary, label:has(input), input:not([type=hidden], [type=checkbox], [type=radio])")]
    .filter(each => each.checkVisibility() && !each.closest("p, dd"))
    .filter(each => getComputedStyle(each).pointerEvents !== "none")
    .filter(each => { const box = each.getBoundingClientRect(); return box.width < 43.5 || box.height < 43.5 })
    .map(each => each.outerHTML.slice(0, 120))"""  # noqa: E501
SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, main, dialog, .scroller, .dock")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className || each.tagName)"""  # noqa: E501


def crowded(rules):
    """30 fighters, many on one tick, long names, and most things that can be wrong with one."""
    armour = {"name": LONG, "kind": "armour", "equipped": True, "protection": 3, "wear": 12}
    found = blade("Old sword", equipped=False, wear_known=False)
    anna = hero("Anna", rifle(wear=3), armour, found, exhaustion=2, crippled=["Left arm"])
    enemies = [enemy(f"Guard {n}", blade(), hidden=n > 25, reflexes=3) for n in range(1, 28)]
    steps = [
        {"do": "add_effect", "who": "Anna", "name": "Bleeding", "duration": 6},
        {"do": "add_marker", "name": "The boiler bursts", "at": 14},
        {"do": "attack", "who": LONG, "weapon": "Sword", "targets": ["Boris"]},
    ]
    fighters = anna, hero("Boris"), enemy(LONG, blade()), *enemies
    return fight(rules, *fighters, steps=steps, stash=[found])


def check(device):
    page = device.page
    assert page.evaluate(SCROLLS_SIDEWAYS) == [], page.url
    if page.viewport_size == PHONE["viewport"]:
        assert page.evaluate(TOO_SMALL) == [], page.url
    findings = Axe().run(page).response["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url


def check_dialogs(device, *names):
    for name in names:
        check(device.open_dialog(name))
    device.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("rules", "kind", "scheme"),
    [("mixed", PHONE, "dark"), ("rounds", PHONE, "light"), ("ticks", LAPTOP, "light")],
)
def test_the_gms_pages(server, device, rules, kind, scheme):
    gm = device(kind, server.demo(crowded(rules))["gm"], color_scheme=scheme, locale="de-DE")
    table = gm.page.url.removeprefix(gm.origin)
    check(gm)
    check_dialogs(gm, "+ Kämpfer", "Neuer Gegner")
    check_dialogs(gm, "Anna", "+ Zustand")
    check_dialogs(gm, "Mehr", "Optionen")
    check(gm.open(table + "gear/"))
    check_dialogs(gm, "Rifle", "Bearbeiten")
    check_dialogs(gm, "+ Gegenstand")
    for page in GM_PAGES:
        check(gm.open(table + page))


GM_PAGES = (
    "sheet/",
    "ready/",
    "invite/",
    "prepare/",
    "catalogue/",
    "log/",
    "log/all/",
    "rules/",
    "recap/",
)


@pytest.mark.parametrize(("rules", "scheme"), [("mixed", "light"), ("rounds", "dark")])
def test_a_players_pages(server, phone, rules, scheme):
    links = server.demo(crowded(rules))
    check(phone(links["players"]["Boris"], color_scheme=scheme))
    anna = phone(links["players"]["Anna"], color_scheme=scheme, locale="de-DE")
    check(anna.choose("Kugelhagel").tap("Rifle", "#panel"))
    check(anna.tap("Ausrüstung", "nav").sees("Old sword"))
    check(anna.tap("Bogen", "nav").do("Nahkampf"))
    check_dialogs(anna, "Vergleichende")
    check(anna.tap("Bogen zum Drucken").sees("Drucke"))


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_pages_before_a_seat(server, laptop, phone, scheme):
    path = join_path(laptop(server.demo(crowded("mixed"))["gm"]))
    visitor = phone("/", color_scheme=scheme, locale="de-DE")
    for page in ("/", path, "/j/WRONG/", "/nowhere/"):
        check(visitor.open(page))


def test_the_table_screen_shows_thirty_fighters_without_scrolling(server, device):
    screen = device(TV, server.demo(crowded("mixed"))["screen"], color_scheme="dark")
    check(screen)
    expect(screen.page.locator(".lane").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_markers_glide_unless_motion_is_reduced(server, laptop, motion, glides):
    gm = laptop(server.demo()["gm"], reduced_motion=motion)
    marker = expect(gm.page.locator(".marker").first)
    expect(gm.page.locator("body.gliding")).to_be_attached()
    (marker.not_to_have_css if glides else marker.to_have_css)("transition-duration", "0s")
