from playwright.sync_api import expect

from .tables import hero, join_path

CAMP = {"rules": "ticks", "fighters": [hero("Anna"), hero("Boris")], "steps": []}


def test_one_phone_types_the_code_makes_a_character_and_takes_another(server, laptop, phone):
    gm = laptop(server.demo(CAMP)["gm"])
    code = gm.page.locator(".invite small").inner_text()
    player = phone("/").fill("The code that the GM's screen shows", code.lower()).tap("Join")
    player.fill("Name", "Dora").tap("Play as Dora").sees("Sabre", "#bar")
    expect(gm.lane("Dora")).to_contain_text("connected")
    player.open_dialog("More").tap("Another character").tap("Boris")
    expect(player.page.locator(".own-strip h1")).to_have_text(["Boris", "Dora"])
    player.context.close()
    expect(gm.lane("Dora")).to_contain_text("offline")


def test_a_borrowed_phone_takes_over_once_the_gm_approves(server, laptop, phone):
    links = server.demo(CAMP)
    gm, old = laptop(links["gm"]), phone(links["players"]["Anna"])
    new = phone(join_path(gm)).tap("Anna").sees("Waiting for the GM")
    new.sees("Device 3")
    gm.sees("asks to play Anna in place of Device 2").tap("Approve")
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


def test_a_removed_phone_comes_back_only_by_the_gms_approval(server, laptop, phone):
    gm = laptop(server.demo(CAMP)["gm"])
    code = join_path(gm)
    anna = phone(code).tap("Anna").sees("500/500", "#bar")
    gm.tap("Invite").sees("connected", "#device-2").sees("Anna", "#device-2")
    gm.page.once("dialog", lambda question: question.dismiss())
    gm.tap("Remove Device 2")
    anna.page.reload()
    anna.sees("500/500", "#bar")
    gm.page.once("dialog", lambda question: question.accept())
    gm.tap("Remove Device 2")
    anna.sees("Nothing here for you").open(code).tap("Anna").sees("Waiting for the GM")
    gm.sees("You removed it earlier.").tap("Approve")
    anna.sees("500/500", "#bar")


def test_a_wrong_character_is_given_back_and_the_waiting_phone_takes_it(server, laptop, phone):
    code = join_path(laptop(server.demo(CAMP)["gm"]))
    wrong = phone(code).tap("Anna").sees("500/500", "#bar")
    right = phone(code).tap("Anna").sees("Waiting for the GM")
    wrong.page.once("dialog", lambda question: question.accept())
    wrong.open_dialog("More").tap("Give Anna back").sees("Who are you?").tap("Boris")
    wrong.sees("Boris", "#bar")
    right.sees("Anna is free now").tap("Play Anna").sees("Anna", "#bar")


def test_renewing_a_link_keeps_the_ticked_devices(server, laptop, phone):
    links = server.demo(CAMP)
    gm = laptop(links["gm"]).tap("Invite")
    anna, stranger = phone(links["players"]["Anna"]), phone(links["players"]["Anna"])
    gm.sees("Device 3", "#seats").open_dialog("Link", "#seats").tap("Renew the link")
    stranger.sees("Nothing here for you")
    anna.page.reload()
    anna.sees("500/500", "#bar")


def test_a_second_invite_tab_follows_the_code(server, laptop):
    gm = laptop(server.demo(CAMP)["gm"]).tap("Invite").sees("this device")
    second = gm.context.new_page()
    second.goto(gm.page.url)
    old = second.locator(".join-code").inner_text()
    gm.tap("New code")
    expect(second.locator(".join-code")).not_to_have_text(old)
    new = second.locator(".join-code").inner_text().replace("-", "")
    expect(second.locator("input.link")).to_have_value(f"{gm.origin}/j/{new}/")
    gm.tap("Close joining")
    expect(second.locator("#invitation")).to_contain_text("Joining is closed")
