from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import allow_real_dice, blade, enemy, fight, hero, rifle, roll

NAMES = ("Anna", "Boris", "Clara")


def actions_left(device, name, count):
    expect(device.lane(name).locator(".pips .filled")).to_have_count(count)


def test_three_phones_act_at_once(server, laptop, phone):
    party = [hero(name, rifle(), die=100) for name in NAMES]
    links = server.demo(fight("rounds", *party, enemy("Raider", health=9999)))
    gm, phones = laptop(links["gm"]), [phone(links["players"][name]) for name in NAMES]
    start = gm.version
    moment = gm.page.evaluate("Date.now()") + 700
    for each in phones:
        each.page.evaluate("t => setTimeout(() => act.click(), t - Date.now())", moment)
    for each in (gm, *phones):
        each.wait_for_version(start + 3)
        each.sees("1", ".clock")
        for name in NAMES:
            actions_left(each, name, 1)
            expect(each.lane(name)).to_contain_text("attacked")
    gm.do("Next round")
    for each in phones:
        each.sees("2", ".clock")
        actions_left(each, "Anna", 2)


def test_a_long_action_shows_its_progress_and_can_be_interrupted(server, laptop, phone):
    steps = [{"do": "next_round"}, {"do": "task", "who": "Anna"}]
    links = server.demo(fight("rounds", hero("Anna"), steps=steps))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    anna.choose("Task").sees("Actions: 1 of 2 now").do("Pick a lock", ".go")
    expect(anna.lane("Anna")).to_contain_text("1/2")
    all_catch_up(anna, gm)
    gm.open_dialog("Anna", "#board").do("Interrupt")
    expect(anna.lane("Anna")).not_to_contain_text("1/2")


def test_an_attack_with_no_action_left_asks_first(server, phone):
    steps = [{"do": "next_round"}, {"do": "task", "who": "Anna", "cost": 2}]
    links = server.demo(fight("rounds", hero("Anna", rifle()), enemy("Raider"), steps=steps))
    anna = phone(links["players"]["Anna"])
    before = anna.version
    anna.sees("No action left", "#act").choose("Attack", ".tabs")
    anna.page.once("dialog", lambda question: question.dismiss())
    anna.tap("Attack with Rifle")
    anna.page.once("dialog", lambda question: question.accept())
    anna.do("Attack with Rifle").sees("with no action left", "#log").sees("Rifle 29/30", "#bar")
    assert anna.version == before + 1


def test_a_jam_shows_with_its_remedy(server, laptop, phone):
    links = server.demo(
        fight("rounds", hero("Anna", rifle(), skills={"ranged": 0}), enemy("Raider"))
    )
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    allow_real_dice(gm, "Anna")
    anna.do("Attack with Rifle")
    roll(anna, 1)
    roll(anna, 6)
    anna.sees("Rifle is jammed").do("Reload", "#alerts").sees("Rifle 30/30", "#bar")
    expect(anna.page.locator("#alerts")).to_be_empty()


def test_the_form_offers_only_what_the_weapon_can_do(server, phone):
    gun = rifle(speed="pistol", modes=["normal", "salvo"])
    raiders = enemy("Raider"), enemy("Warlord")
    links = server.demo(fight("rounds", hero("Anna", gun, blade(modes=["aimed"])), *raiders))
    anna = phone(links["players"]["Anna"]).tap("Rifle", "#panel")
    expect(anna.page.locator("#chips-mode .name")).to_have_text(["Normal", "Salvo", "Throw"])
    expect(anna.page.locator("#chips-aim")).to_have_count(0)
    anna.choose("Long").sees("Minimum: 7", "#act").choose("Salvo").sees("Shot 2".upper())
    anna.choose("Sword").choose("Weak spot").sees("Minimum: 2", "#act")
    expect(anna.page.get_by_label("Distance in m")).to_have_count(0)


def test_the_gm_edits_the_lists_of_actions(server, laptop, phone):
    links = server.demo(fight("rounds", hero("Anna")))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"], locale="de-DE")
    anna.choose("Handlung")
    gm.open(f"/t/{links['table']}/rules/").open_dialog("Listed actions")
    gm.page.locator("[name=name_1]").fill("Hotwire")
    gm.page.locator("[name=number_1]").fill("3")
    gm.do("Save")
    anna.sees("Hotwire", "#chips-listed").sees("3 Aktionen").sees("Sich umsehen", "#chips-listed")


def test_a_crowded_phone_shows_how_an_attack_came_out_and_tells_long_names_apart(server, phone):
    crowd = [enemy(f"Schrottplatzwächterin {number}", die=1) for number in range(1, 14)]
    anna = phone(server.demo(fight("rounds", hero("Anna", blade()), *crowd))["players"]["Anna"])
    name = anna.lane("Schrottplatzwächterin 2").locator(".name")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    anna.do("Attack with")
    expect(anna.page.locator("#log .outcome:visible").first).to_be_in_viewport()


def test_the_gm_is_told_when_the_fight_is_won(server, phone):
    gm = phone(server.demo(fight("rounds", hero("Anna"), enemy("Raider")))["gm"])
    gm.do("Mark down: Raider").sees("The enemies are beaten")
    expect(gm.find("End the fight")).to_be_in_viewport(ratio=1)
