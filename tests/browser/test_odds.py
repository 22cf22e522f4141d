import pytest
from playwright.sync_api import expect

from tests.support.server import scenario

LINE = ".go > .odds"


def is_odds(url):
    return "/odds/" in url


@pytest.fixture
def links(server):
    """Jo is due, with a rifle that has every mode."""
    return server.demo(scenario("mixed-basics", 1))


def hold_odds(device):
    """Reload the page, and return the list in which its requests for odds get stuck."""
    held = []
    device.page.route(is_odds, lambda route: held.append(route))
    with device.page.expect_request(lambda request: is_odds(request.url)):
        device.page.reload()
    device.page.wait_for_timeout(200)
    return held


def boxes(device):
    script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    return device.page.locator(".dock :is(button, .chip)").evaluate_all(script)


def test_odds_follow_the_draft_and_the_table(links, phone, laptop):
    jo, gm = phone(links["players"]["Jo"]), laptop(links["gm"])
    jo.sees("12 % wear", LINE).choose("Salvo").sees("23 % wear", LINE)
    # The GM's form for a connected player gets its odds once it is touched.
    gm.choose("Salvo").sees("to hit", "#chips-targets")
    expect(jo.page.locator("#panel")).not_to_contain_text("to hit")

    raider = gm.page.locator('#chips-targets [name="targets"]').first.get_attribute("value")
    url = f"/t/{links['table']}/fighters/{raider}/"
    gm.page.locator(f'[data-dialog="{url}"]').first.click()
    gm.page.locator('dialog [name="sheet_open"]').check()
    gm.do("Save")
    jo.sees("to hit", LINE).sees("23 % wear", LINE).sees("to hit", "#chips-targets")


def test_a_step_that_leaves_the_form_alone_still_refreshes_its_odds(links, laptop):
    gm = laptop(links["gm"]).sees("to hit", LINE)
    before = gm.page.locator(LINE).inner_text()
    raider = gm.page.locator('#chips-targets [name="targets"]').first.get_attribute("value")
    gm.page.locator(f'[data-dialog$="/fighters/{raider}/"]').first.click()
    gm.page.locator('dialog [name="die"]').fill("20")
    gm.do("Save").sees("to hit", LINE)
    expect(gm.page.locator(LINE)).not_to_have_text(before, use_inner_text=True)


@pytest.mark.parametrize(
    ("name", "steps", "text"), [("mixed-basics", 1, "to hit"), ("ticks-interrupted", 5, "carry on")]
)
def test_nothing_moves_when_odds_arrive(server, phone, name, steps, text):
    gm = phone(server.demo(scenario(name, steps))["gm"]).sees("Ø", ".dock")
    requests = hold_odds(gm)
    before = boxes(gm)
    requests[-1].continue_()
    gm.sees("Ø", ".dock").sees(text, ".dock")
    assert boxes(gm) == before


@pytest.mark.parametrize("status", [None, 404, 500])
def test_failed_odds_vanish_without_a_notice(links, phone, laptop, status):
    jo = phone(links["players"]["Jo"]).sees("wear", LINE)
    page = {"body": "Oh no", "headers": {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}}
    jo.page.route(is_odds, lambda r: r.fulfill(status=status, **page) if status else r.abort())
    laptop(links["gm"]).do("Pause").do("Resume")
    jo.wait_for_version(3)
    expect(jo.page.locator(LINE)).to_be_empty()
    expect(jo.page.locator("#notice")).to_be_empty()
    jo.do("Attack with")


def test_screens_without_a_form_ask_for_nothing(links, phone, laptop):
    asked, idle = [], [phone(links["players"]["Raider"]), laptop(links["screen"])]
    for device in idle:
        device.page.on("request", lambda request: asked.append(request.url))
        device.page.reload()
    gm = laptop(links["gm"]).do("Pause")
    for device in idle:
        device.wait_for_version(gm.version)
        device.page.wait_for_timeout(200)
    assert asked
    assert not any(map(is_odds, asked))
