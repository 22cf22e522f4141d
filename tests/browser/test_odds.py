import pytest
from playwright.sync_api import expect

from tests.support.server import scenario

LINE = ".go > .odds"


@pytest.fixture
def links(server):
    """Jo is due, with a rifle that has every mode."""
    return server.demo(scenario("mixed-basics", 1))


def hold_odds(device):
    """Reload the page, and keep its odds from it until `release` is called there."""
    device.page.add_init_script("""document.addEventListener("table:figures", (event) => {
        if (window.release) return;
        event.stopImmediatePropagation();
        window.release = () => document.dispatchEvent(new CustomEvent(event.type, event));
    })""")
    device.page.reload()
    device.page.wait_for_function("() => !!window.release")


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
    hold_odds(gm)
    expect(gm.page.locator(".dock")).not_to_contain_text("Ø")
    before = boxes(gm)
    gm.page.evaluate("release()")
    gm.sees("Ø", ".dock").sees(text, ".dock")
    assert boxes(gm) == before


def test_the_gm_keeps_no_old_odds_for_a_player_who_has_connected(links, phone, laptop):
    gm = laptop(links["gm"]).sees("to hit", LINE)
    phone(links["players"]["Jo"]).sees("wear", LINE)
    expect(gm.page.locator(LINE)).to_be_empty()


def test_odds_come_without_a_socket_too(server, links, phone):
    jo = phone("/healthz")
    jo.page.route_web_socket("**/socket/*", lambda _socket: None)
    jo.open(links["players"]["Jo"]).sees("12 % wear", LINE)
