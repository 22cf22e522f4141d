"""The field saves taps, and everything on it works by tap, drag, button and key."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.devices import all_catch_up
from tests.browser.tables import allow_real_dice, blade, enemy, fight, hero, rifle, roll

BOMB = {"name": "Bomb", "kind": "grenade", "damage": 2, "count": 2}
COVER = {"do": "add_effect", "who": "Sniper", "name": "Wall", "cover": 2}


def dock(rules="mixed", *gear, sniper=(26, 0), more=(), steps=()):
    """Anna is due, alone."""
    others = (
        hero("Boris", at=(3, 5), health=4, max_health=20),
        enemy("Guard", blade(), at=(8, 0)),
        enemy("Thug", blade(), at=(8, -3)),
        enemy("Sniper", rifle(), at=sniper),
        *more,
    )
    anna = hero("Anna", *(gear or (blade(), BOMB)), at=(0, 0), skills={"medicine": 3})
    later = [{"do": "set", "who": each["name"], "next": 30} for each in others]
    return fight(rules, anna, *others, steps=[*(later if rules != "rounds" else ()), *steps])


def piece(device, name):
    return device.page.locator(f'.ground .piece[data-label^="{name}"]')


def pixel(device, x, y):
    """Where a point of the field is on the screen."""
    expect(device.page.locator(".ground .piece").first).to_be_visible()
    script = """async ([x, y]) => {
        // A new form leaves the field another size, to which the next frame fits it.
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const { left, top } = battlefield.ground.getBoundingClientRect();
        const px = (name) => parseFloat(battlefield.ground.style.getPropertyValue(name));
        return [left + px("--origin-x") + x * px("--metre"), top + px("--origin-y") + y * px("--metre")];
    }"""  # noqa: E501
    return device.page.evaluate(script, [x, y])


def tap_at(device, x, y):
    with device.page.expect_response(lambda response: "/draft/" in response.url):
        device.page.mouse.click(*pixel(device, x, y))
    device.taps += 1
    return device


def stands_at(device, name, x, y):
    expect(device.lane(name)).to_have_attribute("data-place", f"{x},{y}")


def test_shooting_a_new_target_at_its_own_distance_through_its_cover(server, phone):
    anna = phone(server.demo(dock("mixed", rifle(), steps=[COVER]))["players"]["Anna"])
    anna.sees("26 m · in cover", "#chips-targets")
    with anna.budget(2):
        anna.choose("Sniper").sees("d6 +18 · Minimum: 4", "#act").do("Attack with Rifle")
    anna.sees("− 2 Wall", "#log")


def test_walking_up_to_strike(server, phone):
    anna = phone(server.demo(dock())["players"]["Anna"])
    anna.sees("8 m · walk 6 m", "#chips-targets").sees("26 m · sprint first", "#chips-targets")
    with anna.budget(2):
        anna.choose("Thug").do("Walk up and strike Thug")
    stands_at(anna, "Anna", 6, -2)


def test_sprinting_at_someone_away_and_to_a_point(server, laptop, phone):
    links = server.demo(dock(steps=[{"do": "set", "who": "Boris", "next": 13}]))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])

    def undo():
        all_catch_up(anna, gm)
        all_catch_up(gm.do("Undo"), anna)
        stands_at(anna, "Anna", 0, 0)

    with anna.budget(2):
        anna.choose("Sniper").sees("24 IP → tick 25", "#act").do("Sprint to Sniper")
    stands_at(anna, "Anna", 12, 0)
    expect(anna.lane("Anna")).to_have_attribute("data-run", "24,0")
    expect(anna.page.locator(".busy"), "a busy fighter is no tap under way").to_have_count(0)
    undo()
    with anna.budget(2):
        anna.choose("Sprint", ".tabs").do("Away")
    stands_at(anna, "Anna", -10, 0)
    undo()
    with anna.budget(3):
        tap_at(anna.choose("Sprint", ".tabs"), 11, 4).do("Sprint 12 m")
    stands_at(anna, "Anna", 11, 4)


def test_a_tap_on_the_ground_walks_and_one_beyond_the_circle_offers_the_sprint(server, phone):
    anna = phone(server.demo(dock("ticks", rifle()))["players"]["Anna"])
    expect(anna.page.locator(".ground .within")).to_be_visible()
    tap_at(anna, 16, 3).sees("Sprint 16 m", "#act")
    expect(anna.page.locator(".strip .ghost")).to_have_text("17")
    tap_at(anna, 3, -2).sees("walk 4 m", "#panel-more").sees("Attack with Rifle", "#act")
    anna.do("Take cover")
    stands_at(anna, "Anna", 3, -2)
    anna.sees("In cover", "#board")


def test_taking_cover_and_first_aid(server, phone):
    anna = phone(server.demo(dock())["players"]["Anna"])
    with anna.budget(1):
        anna.do("Take cover")
    with anna.budget(3):
        anna.choose("First aid").do("First aid for Boris")
    anna.sees("7/20", "#board")
    expect(anna.lane("Anna")).not_to_contain_text("In cover")


def test_a_grenade_shows_whom_it_will_meet_and_nobody_hidden(server, laptop, phone):
    lurker = enemy("Lurker", at=(5, 6), hidden=True, answers="take")
    links = server.demo(dock(more=[lurker]))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    with anna.budget(4):
        anna.tap("Sword", "#panel").choose("Bomb").sees("The blast meets: Guard, Thug")
        tap_at(anna, 6, 3).sees("The blast meets: nobody in sight")
        anna.do("Throw Bomb")
    gm.sees("Anna attacks Lurker", "#log")
    assert "Lurker" not in anna.page.content()


def test_on_a_small_phone_a_blasts_warning_stands_by_the_button(server, phone):
    crowd = [enemy(f"Rat {n}", at=(4 + n, 6), reflexes=1) for n in range(6)]
    links = server.demo(dock(more=crowd))
    anna = phone(links["players"]["Anna"], viewport={"width": 360, "height": 640})
    anna.tap("Sword", "#panel").choose("Bomb").choose("Rat 0")
    warning = anna.page.locator(".note.problem", has_text="The blast meets: Boris")
    expect(warning).to_be_in_viewport(ratio=1)
    expect(anna.page.locator("#act")).to_be_in_viewport(ratio=1)


def test_a_hidden_fighter_leaves_the_players_picture_as_it_is(server, phone):
    def picture(*more):
        anna = phone(server.demo(dock(more=more))["players"]["Anna"])
        pixel(anna, 0, 0)
        return anna.page.locator(".battlefield").evaluate("each => each.outerHTML")

    assert picture(enemy("Lurker", at=(-70, 40), hidden=True)) == picture()


def test_in_rounds_the_button_moves_first(server, phone):
    anna = phone(server.demo(dock("rounds", steps=[{"do": "next_round"}]))["players"]["Anna"])
    anna.sees("8 m · move first").sees("1 action", "#act").do("Move towards Guard")
    anna.do("Attack with Sword").sees("Anna attacks Guard", "#log")


def test_the_gm_drags_anyone_and_overrules_a_distance(server, laptop, phone):
    links = server.demo(dock())
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.page.mouse.move(*pixel(gm, 8, 0))
    gm.page.mouse.down()
    gm.page.mouse.move(*pixel(gm, 15, 4), steps=4)
    gm.page.mouse.up()
    stands_at(anna, "Guard", 15, 4)
    expect(gm.page.locator("dialog")).to_be_hidden()
    with gm.page.expect_response(lambda response: "/draft/" in response.url):
        piece(gm, "Sniper").click()
    gm.sees("Sprint to Sniper").tap("Sword", "#panel").fill("Overrule the distance", 0)
    gm.sees("Attack with Sword", "#act").do("Attack with").sees("Distance as typed", "#log")


def test_the_keyboard_chooses_a_point_and_real_dice_shorten_the_sprint(server, laptop):
    table = dock()
    table["fighters"][0]["skills"]["athletics"] = 4
    gm = laptop(server.demo(table)["gm"])
    allow_real_dice(gm, "GM")
    gm.choose("Sprint", ".tabs").sees("Sprint 6 m", "#act").page.locator(".ground").focus()
    for _ in range(2):
        gm.page.keyboard.press("ArrowRight")
    gm.sees("Sprint 8 m", "#act").do("Sprint 8 m")
    roll(gm, 3)
    gm.sees_ticks(Anna=6)


@pytest.mark.parametrize("seat", ["Anna", "screen"])
def test_a_melee_stays_readable_beside_a_far_sniper(server, phone, laptop, seat):
    heap = [enemy(f"Rat {number}", at=(8, 0)) for number in range(1, 5)]
    links = server.demo(dock(sniper=(100, 0), more=heap))
    device = laptop(links["screen"]) if seat == "screen" else phone(links["players"][seat])
    expect(device.page.locator(".ground .far")).to_have_count(1)
    assert pixel(device, 8, 0)[0] - pixel(device, 0, 0)[0] > 50
    device.page.emulate_media(reduced_motion="reduce")
    boxes = [each.bounding_box() for each in device.page.locator(".ground .piece").all()]
    assert len(boxes) == 9
    for one, other in combinations(boxes, 2):
        assert max(abs(one[axis] - other[axis]) for axis in "xy") >= one["width"]
