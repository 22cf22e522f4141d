from playwright.sync_api import expect

from .tables import hero, join_path

CAMP = {"rules": "ticks", "fighters": [hero("Anna"), hero("Boris")], "steps": []}


def test_one_phone_types_the_code_makes_a_character_and_takes_another(server, laptop, phone):
    gm = laptop(server.demo(CAMP)["gm"])
    code = gm.page.locator(".invite small").inner_text()
    player = phone("/").fill("The code that the GM's screen shows", code.lower()).tap("Join")
    player.fill("Name", "Dora").tap("Create and join").sees("Your sheet has no skills yet.")
    expect(gm.lane("Dora")).to_contain_text("connected")
    player.open_dialog("More").tap("Another character").tap("Boris")
    expect(player.page.locator(".own-strip h1")).to_have_text(["Boris", "Dora"])
    player.context.close()
    expect(gm.lane("Dora")).to_contain_text("offline")


def test_a_borrowed_phone_takes_over_once_the_gm_approves(server, laptop, phone):
    links = server.demo(CAMP)
    gm, old = laptop(links["gm"]), phone(links["players"]["Anna"])
    new = phone(join_path(gm)).tap("Anna").sees("Waiting for the GM")
    gm.sees("Another phone asks to play Anna.").tap("Approve")
    new.sees("500/500", "#bar")
    old.sees("Nothing here for you")


def test_the_language_follows_the_browser_and_can_be_switched(server, phone):
    anna = phone(server.demo(CAMP)["players"]["Anna"], locale="de-AT")
    anna.sees("Zwischen den Kämpfen").open_dialog("Mehr").tap("English").sees("Between fights")
    expect(anna.page.locator("html")).to_have_attribute("lang", "en")


def test_the_screen_in_the_gms_own_browser_shows_no_secret(laptop):
    gm = laptop("/").tap("Demo").sees("Sniper")
    code = gm.page.locator(".invite small").inner_text()
    gm.page.goto(gm.page.url + "screen/")
    gm.sees(code).sees("Guard 1")
    assert gm.page.locator("img.qr").evaluate("image => image.decode().then(() => true)")
    gm.page.wait_for_timeout(300)
    assert "Sniper" not in gm.page.content()
