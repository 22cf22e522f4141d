"""Conditions, aid and the end of a fight, each within its taps."""

import pytest
from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import blade, enemy, fight, hero, rifle

RAIDERS = [enemy(f"Raider {number}", blade(), health=20) for number in range(1, 6)]


def test_a_condition_from_the_list_to_the_player(server, laptop, phone):
    links = server.demo(fight("mixed", hero("Anna"), *RAIDERS))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.open(gm.page.url.removeprefix(gm.origin) + "rules/")
    gm.open_dialog("Held", "#conditions").fill("Attack", "−3").do("Save").tap("Fight", "nav")
    with gm.budget(3):
        gm.open_dialog("Anna", "#board").open_dialog("+ Condition").do("Held")
    anna.sees("Held: attack −3, defence −2", "#alerts")


def test_five_fighters_at_once(server, phone):
    gm = phone(server.demo(fight("rounds", hero("Anna"), *RAIDERS))["gm"])
    for amount, button, shown in (("5", "Hurt", "15/20"), ("", "Burning", "Burning")):
        with gm.budget(8):
            gm.open_dialog("+ Effect")
            for raider in RAIDERS:
                gm.tap(raider["name"])
            gm.fill("Health", amount).do(button)
        for raider in RAIDERS:
            expect(gm.lane(raider["name"])).to_contain_text(shown)
    gm.open_dialog("+ Effect").tap("Raider 1").fill("Health", "+2").page.keyboard.press("Enter")
    expect(gm.lane("Raider 1")).to_contain_text("17/20")
    expect(gm.lane("Raider 1")).not_to_contain_text("In cover")


def test_aid_for_a_companion_from_the_gear_page(server, phone):
    doc = hero("Doc", {"name": "Tonic", "heal": 4}, skills={"medicine": 3})
    fighters = [doc, hero("Vera", health=0, max_health=20)]
    doc = phone(
        server.demo({"rules": "mixed", "fighters": fighters, "steps": []})["players"]["Doc"]
    )
    for button, health in (("Use", "4/20"), ("First aid", "7/20")):
        with doc.budget(3):
            doc.tap("Gear", "nav").open_dialog(button).do("Vera")
        expect(doc.tap("Fight", "nav").lane("Vera")).to_contain_text(health)


def test_a_limb_a_flight_and_the_end(server, laptop, phone):
    steps = [{"do": "set", "who": "Anna", "crippled": [""], "gm": True}]
    links = server.demo(fight("mixed", hero("Anna"), *RAIDERS[:2], steps=steps))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    with gm.budget(1):
        gm.do("Leg", "#prompts")
    all_catch_up(gm, anna)
    anna.sees("Crippled leg").open_dialog("Anna", "#bar").do("Flee").do("Return to the fight")
    all_catch_up(anna, gm)
    gm.open_dialog("Raider 1", "#board").do("Surrender")
    with gm.budget(2):
        gm.open_dialog("End the fight").sees("Raider 1, Raider 2", "dialog").do("End and clear")
    expect(gm.page.locator("[data-fighter]")).to_have_count(1)
    anna.tap("Gear", "nav").sees("Sword", "#stash")


def test_the_field_by_keyboard(server, laptop):
    gm = laptop(server.demo(fight("mixed", hero("Anna"), *RAIDERS[:1]))["gm"])
    gm.tap("Other controls").do("Lay out a field").sees("Remove the field")
    gm.page.keyboard.press("Escape")
    gm.open_dialog("Anna", "#board").fill("Position", "4, -3").page.keyboard.press("Enter")
    gm.sees("4, −3", "#log")


@pytest.mark.parametrize("rules", ["mixed", "rounds"])
def test_the_gms_controls_fit_beside_the_headline_in_german(server, laptop, rules):
    links = server.demo(fight(rules, hero("Anna"), *RAIDERS[:1]))
    gm = laptop(links["gm"], locale="de", viewport={"width": 1366, "height": 768})

    def fits():
        row = gm.page.locator(".gm-controls")
        assert row.evaluate("row => row.scrollWidth <= row.clientWidth && row.clientHeight < 60")
        expect(row.locator("button").last).to_be_in_viewport(ratio=1)

    fits()
    gm.open_dialog("Raider 1", "#board").do("Sich ergeben")
    fits()
    gm.open_dialog("Kampf beenden").do("Nur beenden")
    fits()
    gm.open_dialog("Aufräumen").do("Aufräumen")
    fits()


def test_the_question_for_a_limb_stays_in_sight_above_a_long_form(server, phone):
    fighters = hero("Anna", rifle(), at=(0, 0)), enemy("Guard", at=(8, 0), crippled=[""])
    links = server.demo(fight("rounds", *fighters, steps=[{"do": "next_round"}]))
    gm = phone(links["gm"], viewport={"width": 360, "height": 640})
    gm.page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 300))")
    expect(gm.page.get_by_text("Guard is crippled. Where?")).to_be_in_viewport(ratio=1)
