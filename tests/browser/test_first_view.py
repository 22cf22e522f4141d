"""What a new phone has to fetch, and what a step makes it move."""

import pytest
from playwright.sync_api import expect

from sns_site.rules.actions.fight import Pause
from tests.support.remote import Remote

from .tables import blade, enemy, fight, hero

BUDGET_BYTES = 60_000
FETCHED = """() => performance.getEntries().filter(each => each.transferSize)
    .map(each => [each.name.split("/").pop().split(".").pop(), each.transferSize])"""


@pytest.fixture
def links(server):
    foes = (enemy(f"Guard of the harbour {n}", reflexes=12, at=[9, n]) for n in range(2))
    laid = fight("ticks", hero("Anna", blade(), reflexes=1, at=[0, 0]), *foes)
    laid["steps"][0]["rolls"] = {each["name"]: [6] for each in laid["fighters"]}
    return server.demo(laid)


def kinds_fetched(device):
    return {kind for kind, _size in device.page.evaluate(FETCHED)}


def test_a_links_first_page_holds_its_code_and_later_ones_cache_it(links, phone):
    anna = phone(links["players"]["Anna"])
    expect(anna.page.locator(".ground .piece")).to_have_count(3)
    anna.page.wait_for_function(f"() => ({FETCHED})().some(([kind]) => kind === 'webp')")
    assert kinds_fetched(anna).isdisjoint({"css", "js"})
    assert sum(size for _kind, size in anna.page.evaluate(FETCHED)) < BUDGET_BYTES
    anna.page.reload()
    assert kinds_fetched(anna) >= {"css", "js"}
    anna.page.reload()
    assert kinds_fetched(anna).isdisjoint({"css", "js"})


def test_each_first_page_has_a_nonce_of_its_own(server, links):
    def policy():
        remote = Remote(server.port)
        home = remote.request("GET", links["players"]["Anna"]).getheader("Location")
        return [remote.request("GET", home).getheader("Content-Security-Policy") for _ in range(2)]

    (first, later), (other, _) = policy(), policy()
    assert "nonce-" in first != other
    assert "nonce-" not in later


def test_the_join_page_fetches_the_fights_code_in_advance(links, phone, laptop):
    code = laptop(links["screen"]).page.locator(".join-code").inner_text()
    newcomer = phone(f"/j/{code}/")
    newcomer.page.wait_for_load_state("networkidle")
    newcomer.tap("Play as").page.wait_for_selector(".board", state="attached")
    assert kinds_fetched(newcomer).isdisjoint({"css", "js"})


def test_the_field_stays_put_when_the_headline_wraps(server, links, phone):
    gm = Remote(server.port, links["gm"])
    anna = phone(links["players"]["Anna"]).sees("are up", ".call")
    two_lines, before = (anna.page.locator(s).bounding_box() for s in (".call", ".battlefield"))
    gm.press(Pause())
    anna.sees("Paused", ".call")
    assert anna.page.locator(".call").bounding_box()["height"] < two_lines["height"]
    assert anna.page.locator(".battlefield").bounding_box() == before
