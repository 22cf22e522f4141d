from playwright.sync_api import expect

from tests.support.server import scenario

from .devices import all_catch_up
from .tables import allow_real_dice, blade, enemy, fight, hero, join_path, rifle, roll


def test_three_phones_play_the_texts_fight_as_printed(server, laptop, phone):
    links = server.demo(scenario("ticks-long-example-as-printed", steps=0))
    gm = laptop(links["gm"])
    anna = phone(join_path(gm)).tap("Anna")
    boris, clara = phone(links["players"]["Boris"]), phone(links["players"]["Clara"])
    screens = gm, anna, boris, clara
    allow_real_dice(gm, "Anna", "Boris", "Clara")

    def step(device, button, result=None):
        device.do(button)
        if result is not None:
            roll(device, result)
        all_catch_up(device, *screens)

    def attack(device, target, hint):
        if device.page.locator("details:not([open]) #chips-rare", has_text=target).count():
            device.page.locator("#panel-more summary").click()
        if not device.page.locator(".targets .chip:has(:checked)", has_text=target).count():
            device.choose(target)
        device.sees(hint, "#act")
        step(device, "Attack with", 2)

    step(gm, "Start the fight")
    for device, face in ((anna, 4), (boris, 3), (clara, 5)):
        roll(device, face)
        all_catch_up(device, *screens)
    clara.sees("Anna and Boris are up").sees_ticks(Anna=1, Boris=1, Clara=2)

    attack(anna, "Boris", "7 IP → tick 8")
    boris.sees("Anna attacks you")
    anna.sees("Waiting for Boris")
    step(boris, "Defend", 2)
    step(boris, "Pass")
    clara.tap("Dolch", "#panel").fill("Walk in m", 3)
    attack(clara, "Anna", "8 IP → tick 10 · Walks 3 m")
    attack(boris, "Anna", "11 IP → tick 15")
    step(anna, "Defend", 2)
    step(anna, "Take the hit")
    attack(anna, "Boris", "7 IP → tick 18")
    attack(clara, "Boris", "8 IP → tick 18")
    step(boris, "Defend", 2)
    step(boris, "Defend", 2)
    attack(boris, "Anna", "11 IP → tick 32")

    for device in screens:
        device.sees_ticks(Anna=18, Boris=32, Clara=18)
    anna.sees("14/20", "#bar")
    gm.sees("7 base + 4 Streitaxt = 11 IP → tick 32", "#log")


def test_an_interrupted_reload_with_every_answer(server, laptop, phone):
    links = server.demo(scenario("ticks-interrupted", steps=3))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    allow_real_dice(gm, "Anna", "GM")
    anna.sees("10 IP → tick 20", "#act")
    expect(anna.page.locator(".strip .ghost")).to_have_text("20")
    anna.do("Reload", ".go")
    all_catch_up(anna, gm)
    gm.do("Attack with Axt")
    roll(gm, 2)

    def answer(button, *results):
        all_catch_up(gm, anna)
        anna.sees("reloading until tick 20").do(button)
        for result in results:
            roll(anna, result)
        all_catch_up(anna, gm)

    answer("Take the hit", 2)
    anna.sees_ticks(Anna=22)
    anna.sees("16/20", "#bar").sees("Waffe 6/6", "#bar")
    gm.do("Undo")
    anna.sees("if Dexterity fails: tick 28")
    answer("Defend and carry on", 2, 3)
    anna.sees_ticks(Anna=23)
    gm.do("Undo")
    answer("Defend and carry on", 2, 2)
    anna.sees_ticks(Anna=28)
    gm.do("Undo")
    answer("Abandon and defend", 2)
    anna.sees_ticks(Anna=18)
    anna.sees("Waffe 0/6", "#bar")


def test_a_gm_sets_a_table_up_from_nothing_and_finishes_it_with_every_phone_off(laptop):
    gm = laptop("/").fill("Name of the table", "Docks").tap("Steam’n’Steel").tap("Create")
    gm.open_dialog("+ Fighter").open_dialog("New character").fill("Name", "Anna")
    gm.fill("Reflexes", 12).page.get_by_label("Weapon").select_option(label="Sabre")
    gm.do("Add").open_dialog("+ Fighter").do("Guard")
    gm.do("Start the fight")
    gm.sees_ticks(Anna=1)
    gm.do("Sprint to Guard").sees("Anna sprints 13 m", "#log")
    gm.open_dialog("End the fight").do("Only end it").sees("Between fights")


def test_the_gm_drags_a_marker(server, laptop):
    gm = laptop(server.demo(fight("ticks", hero("Anna"), enemy("Guard")))["gm"])
    track = gm.lane("Guard").locator(".track").bounding_box()
    height = track["y"] + track["height"] / 2
    gm.page.mouse.move(track["x"], height)
    gm.page.mouse.down()
    gm.page.mouse.move(track["x"] + track["width"] / 2, height, steps=4)
    gm.page.mouse.up()
    gm.sees_ticks(Guard=11, Anna=1)
    expect(gm.page.locator("dialog")).to_be_hidden()


def test_a_marker_stops_the_clock_until_it_is_dismissed(server, laptop, phone):
    links = server.demo(fight("ticks", hero("Anna", blade())))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.tap("Other controls").open_dialog("+ Marker").fill("What happens", "The boiler bursts").fill(
        "At tick", 5
    ).do("Add")
    all_catch_up(gm, anna)
    anna.do("Attack with Sword").sees("The boiler bursts", "#headline").sees("5", ".clock")
    all_catch_up(anna, gm)
    gm.do("Dismiss")
    anna.sees("Your turn").sees("10", ".clock")


def test_the_free_second_attack_needs_no_turn(server, phone):
    twin = hero("Anna", blade(), blade("Knife", speed="short"))
    anna = phone(server.demo(fight("mixed", twin, enemy("Guard")))["players"]["Anna"])
    anna.do("Attack with Sword").sees("Free second attack", "#act").do("Attack with Knife")
    anna.sees_ticks(Anna=10)


def test_a_player_takes_back_a_step_without_dice(server, phone):
    anna = phone(server.demo(fight("ticks", hero("Anna"), enemy("Guard")))["players"]["Anna"])
    anna.choose("Wait").choose("5").do("Wait 5 IP")
    anna.sees_ticks(Anna=6)
    anna.do("Take back").sees("Your turn").sees_ticks(Anna=1)


def test_the_keyboard_runs_a_fight(server, laptop):
    table = fight("mixed", enemy("Guard", rifle(), reflexes=9), hero("Anna"), hero("Boris"))
    gm = laptop(server.demo(table)["gm"])
    with gm.page.expect_response(lambda response: "/draft/" in response.url):
        gm.page.keyboard.press("2")
    gm.page.keyboard.press("Enter")
    gm.sees("Guard attacks Boris", "#prompts")
    gm.page.keyboard.press("d")
    gm.sees_ticks(Boris=4)
    gm.page.keyboard.press("z")
    gm.sees_ticks(Boris=1)
    gm.page.keyboard.press("?")
    gm.sees("Undo / redo", "dialog")
