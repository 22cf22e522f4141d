from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .tables import blade, hero


def at_prepare(gm):
    gm.page.goto(gm.page.url + "prepare/")
    return gm


def saved(gm, button="Save"):
    with gm.page.expect_navigation():
        gm.tap(button)
    return gm


def is_sound(device):
    wide = "[...document.querySelectorAll('main, dialog')].some(e => e.scrollWidth > e.clientWidth)"
    return (Axe().run(device.page).response["violations"], device.page.evaluate(wide)) == (
        [],
        False,
    )


def test_an_encounter_is_prepared_and_its_reserve_brought_in_by_hand(laptop, phone, server):
    links = server.demo({"rules": "mixed", "fighters": [hero("Anna", blade())], "steps": []})
    gm, anna = at_prepare(laptop(links["gm"])), phone(links["players"]["Anna"])
    gm.open_dialog("Ambush").fill("Notes", "They want the key.")
    gm.page.get_by_label("Field", exact=True).select_option(label="With a field")
    saved(gm).open_dialog("1 × Sniper").fill("Metres from the party", 62)
    saved(gm).sees("62 m").open_dialog("+ Enemies").fill("How many", 3)
    gm.page.get_by_label("Waits until you bring it in").check()
    assert is_sound(gm)
    saved(gm, "Dock thug").sees("3 × Dock thug comes by hand").sees("They want the key.")
    assert is_sound(gm)

    gm.tap("Fight", "nav").open_dialog("Encounter").do("Ambush")
    expect(anna.lane("Captain")).to_be_attached()
    assert not any(secret in anna.page.content() for secret in ("Dock thug", "Sniper", "the key"))
    gm.open_dialog("+ Fighter").do("Bring in: 3 × Dock thug")
    expect(anna.lane("Dock thug 3")).to_be_attached()


def test_a_library_enemy_gets_a_kit_on_a_phone_and_follows_a_correction(phone, server):
    gm = at_prepare(phone(server.demo()["gm"]))
    version = gm.version
    gm.tap("Dock thug").open_dialog("+ Item").fill("Search the catalogue", "revol")
    expect(gm.page.locator("#matches button")).to_have_count(1)
    gm.tap("Revolver").sees("+ Revolver", "dialog").tap("Done").sees("Cartridges × 12", "main")
    gm.open_dialog("Revolver").tap("Put away").sees("Take in hand", "main")
    gm.open_dialog("Edit").fill("Full health", 15).tap("Save").sees("15/15", "main")
    gm.open_dialog("Write").page.locator("dialog textarea").fill("Afraid of fire.")
    gm.tap("Save").sees("Afraid of fire.", "main")
    assert is_sound(gm)
    gm.page.keyboard.press("Control+z")

    gm.tap("← Enemy library").sees("Health 15").tap("Item catalogue").open_dialog("Revolver")
    gm.fill("Magazine", 8).tap("Save").sees("Revolver · Magazine: 6 → 8", "dialog")
    assert is_sound(gm)
    saved(gm, "Correct them").page.go_back()
    gm.tap("Dock thug").sees("8/8", "main")
    assert gm.version == version


def test_a_fighter_is_saved_from_the_board_and_found_by_searching(laptop, server):
    gm = laptop(server.demo()["gm"])
    for name in ("Ada", "Bert", "Cleo", "Dora"):
        gm.open_dialog("Captain", '[data-fighter="Captain"]').tap("Keep in the library")
        gm.sees("As a new enemy", "dialog").fill("Name", f"Captain {name}").tap("Save")
        gm.sees("It is in the enemy library now.", "dialog").tap("Close")
    gm.open_dialog("+ Fighter").fill("Search", "cleo")
    expect(gm.page.locator("#found-enemies button")).to_have_count(1)
    gm.do("Captain Cleo")
    expect(gm.lane("Captain Cleo")).to_be_attached()
