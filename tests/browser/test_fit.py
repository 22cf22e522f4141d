"""Nothing on a fight's screens is cut off, overlapping or out of reach, from 2 to 40 fighters."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, TV
from tests.browser.tables import blade, enemy, fight, hero, rifle

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 768}}
FLAWS = Path(__file__).with_name("flaws.js").read_text()
# Every preset meets every language, size of crowd, and field or none.
CASES = [
    ("mixed", "de-DE", 5, True),
    ("mixed", "en-GB", 40, False),
    ("mixed", "de-DE", 2, False),
    ("ticks", "de-DE", 40, True),
    ("ticks", "en-GB", 12, True),
    ("ticks", "de-DE", 9, False),
    ("rounds", "de-DE", 12, True),
    ("rounds", "en-GB", 2, True),
    ("rounds", "de-DE", 40, False),
]


def crowd(rules, count, on_a_field):
    """Clara has every mode and every tab, and has just been shot at."""
    tonic = {"name": "Tonikum", "heal": 3}
    clara = hero("Clara", rifle(name="Kurbelgewehr"), tonic, skills={"medicine": 3}, reflexes=9)
    names = ["Scharfschütze", "Kapitän", *(f"Wache {number}" for number in range(1, count))]
    fighters = [clara, *(enemy(name, blade(), rifle(equipped=False)) for name in names)][:count]
    for place, fighter in enumerate(fighters if on_a_field else ()):
        fighter["at"] = (place and 12 + place % 5 * 2, place // 5 * 2)
    steps = [
        {"do": "set", "who": "Clara", "health": 400},
        {"do": "add_effect", "who": "Scharfschütze", "name": "Blutend", "duration": 9},
    ]
    return fight(rules, *fighters, steps=steps)


def flaws(device, **parts):
    """Of what must be `whole` in view, stand `apart` from its like, and be `unclipped` as text."""
    expect(device.page.locator("body.gliding")).to_be_attached()
    return "\n".join(device.page.evaluate(FLAWS, parts))


@pytest.mark.parametrize(("rules", "locale", "count", "on_a_field"), CASES)
def test_phone_laptop_and_table_screen(server, device, rules, locale, count, on_a_field):
    links = server.demo(crowd(rules, count, on_a_field))
    looks = {"locale": locale, "reduced_motion": "reduce"}
    pieces = [".strip .piece", ".ground .piece"]

    clara = device(SMALL_PHONE, links["players"]["Clara"], **looks)
    modes = clara.page.locator("#chips-mode input")
    for mode in [None, *(modes.all() if rules != "ticks" else ())]:
        if mode and not mode.is_checked():
            with clara.page.expect_response(lambda response: "/draft/" in response.url):
                mode.click()
        expect(clara.page.locator(".go > .odds")).not_to_be_empty()
        # Of many, two rows are in view, and the rest scroll.
        targets = ".targets .chip" + (":has(:checked)" if count > 5 else "")
        assert clara.page.locator(".targets").bounding_box()["height"] >= min(95, 22 * count)
        whole = [".strip .piece", targets, ".go > button", ".tabs .chip", ".tabbar > *"]
        text = [".call", ".targets :is(.name span, small)", ".go b", ".odds > *", ".tabs span"]
        assert flaws(clara, whole=whole, apart=[pieces[0], ".go > *"], unclipped=text) == ""

    gm = device(SMALL_LAPTOP, links["gm"], **looks)
    gm.page.locator("#panel-more summary").click()
    whole = [".scale"] * (rules != "rounds") + [
        ".chronicle",
        "#act",
        ".gm-controls > :is(button, a)",
    ]
    whole += [".lane"] * (count <= 12) + [".ground .piece"] * on_a_field
    names = [".lane .name span", ".lane .tag:not(.good)", ".targets .name span"]
    assert flaws(gm, whole=whole, apart=["main > *", pieces[1]], unclipped=names) == ""

    screen = device(TV, links["screen"], **looks)
    expect(screen.page.locator(".lane")).to_have_count(count)
    whole = [".lane", *[pieces[0]] * (rules != "rounds"), *[pieces[1]] * on_a_field]
    apart = ["main > *", ".lane", *pieces]
    assert flaws(screen, whole=whole, apart=apart, unclipped=names[:2]) == ""
    size = screen.page.locator(".lane .name").last.evaluate("n => getComputedStyle(n).fontSize")
    assert float(size.removesuffix("px")) >= 22


def test_the_check_finds_what_is_covered_cut_and_overlapping(server, device):
    clara = device(SMALL_PHONE, server.demo(crowd("mixed", 7, True))["players"]["Clara"])
    clara.page.evaluate("""() => {
        act.style.translate = "0 120px";
        document.querySelector(".targets .name span").style.width = "9px";
        for (const chip of document.querySelectorAll(".tabs .chip")) chip.style.margin = "0 -9px";
    }""")
    found = flaws(clara, whole=["#act"], apart=[".tabs .chip"], unclipped=[".targets .name span"])
    assert {flaw.partition(":")[0] for flaw in found.splitlines()} == {
        "not whole",
        "overlap",
        "clipped",
    }


def test_a_crowded_strip_shows_who_is_soonest_and_the_own_character(server, device):
    guards = [enemy(f"Wache {number}", blade()) for number in range(1, 46)]
    later = [{"do": "set", "who": name, "next": 9} for name in ("Clara", "Wache 2", "Wache 3")]
    later.append({"do": "set", "who": "Wache 1", "next": 8})
    links = server.demo(fight("mixed", hero("Clara"), *guards, steps=later))
    pieces = device(SMALL_PHONE, links["players"]["Clara"]).page.locator(".strip .piece")
    expect(pieces).to_have_count(43)
    shown = pieces.evaluate_all("all => all.map(piece => piece.lane.dataset.fighter)")
    assert set(shown) == {"Clara", *(guard["name"] for guard in guards[3:])}
