import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.combat.simulator.children import ENDLESS, children, ends


def prepare_page(phone, links):
    return phone(links["gm"]).open(f"/t/{links['table']}/prepare/")


def test_the_gm_tries_an_encounter_on_a_phone(server, phone):
    gm = prepare_page(phone, server.demo()).tap("Try this encounter")
    gm.sees("Half of the decided fights").sees("Clara ·")
    gm.page.get_by_label("Fights", exact=True).select_option("500")
    expect(gm.page.locator("#played")).to_have_text("500 of 500 fights", timeout=60_000)
    expect(gm.page.locator("#stop")).to_be_hidden()
    assert gm.page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")
    findings = Axe().run(gm.page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []

    gm.fill("Distance in m", -1).sees("Distance in m:", "#notice")
    expect(gm.page.locator("#results")).to_be_empty()
    gm.fill("Distance in m", 50)
    expect(gm.page.locator("#played")).to_have_text("500 of 500 fights", timeout=60_000)


@pytest.mark.skipif(sys.platform == "win32", reason="looks at processes with ps")
def test_starting_anew_stopping_and_leaving_each_end_the_child(server, phone):
    gm = prepare_page(phone, server.demo(ENDLESS)).tap("Try the enemies at the table")
    gm.sees("No fight came to an end.")
    for tap in ("Play it through", "Stop", "Play it through", "Back"):
        running = children(server)
        gm.tap(tap)
        assert all(map(ends, running))
        if tap == "Stop":
            gm.sees("Stopped early.")
        elif tap != "Back":
            gm.page.wait_for_timeout(500)
            expect(gm.page.locator(".stopped")).to_be_hidden()
            assert len(children(server)) == 1
    assert children(server) == []
