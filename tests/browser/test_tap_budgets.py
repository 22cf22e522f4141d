"""Every common job within its number of taps. Typing is not counted."""

from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import allow_real_dice, blade, enemy, fight, hero, join_path, rifle, roll
from .test_gear import PARTS, TOOLS

RAIDERS = [enemy(f"Raider {number}", blade(), health=9999) for number in (1, 2, 3)]


def test_starting_and_coming_back(laptop, phone):
    gm = laptop("/")
    with gm.budget(1):
        gm.tap("Demo").sees("Walk up and strike")
    anna = phone(join_path(gm))
    with anna.budget(1):
        anna.tap("Anna").sees("Your turn")
    anna.do("Walk up and strike").open("/")
    with anna.budget(1):
        anna.tap("Ambush at the airship dock").sees_ticks(Anna=8)


def test_preparing(server, phone):
    gm = phone(server.demo({"rules": "ticks", "fighters": [hero("Anna")], "steps": []})["gm"])
    with gm.budget(3):
        gm.open_dialog("+ Fighter").tap("× 6").do("Dock thug")
    expect(gm.page.locator('[data-fighter^="Dock thug"] .name')).to_have_text(
        [f"Dock thug {number}" for number in range(1, 7)]
    )
    with gm.budget(2):
        gm.open_dialog("Encounter").do("Ambush")
    expect(gm.page.locator("[data-next]")).to_have_count(11)


def test_attacking(server, laptop, phone):
    # Dice this large all but never show the 1 that could jam the rifle or fell a raider.
    elusive = [raider | {"die": 9999, "skills": {"dodge": 9999}} for raider in RAIDERS]
    links = server.demo(fight("rounds", hero("Anna", rifle(), die=9000), *elusive))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])

    def attack(budget, logged, *taps):
        all_catch_up(anna, gm)
        with gm.budget(1):
            gm.do("Next round" if "–" not in gm.page.inner_text(".clock") else "Begin round")
        all_catch_up(gm, anna)
        with anna.budget(budget):
            for tap in taps:
                tap()
            anna.do("Attack with")
        expect(anna.page.locator("#log li").first).to_contain_text(logged)

    attack(2, "Anna attacks Raider 2", lambda: anna.choose("Raider 2"))
    attack(1, "Anna attacks Raider 2")
    attack(3, "Burst", lambda: anna.choose("Burst"))
    attack(1, "Burst")
    attack(3, "Weak spot", lambda: anna.tap("Rifle", "#panel"), lambda: anna.choose("Weak spot"))
    attack(
        5,
        "Anna attacks Raider 1, Raider 2, Raider 3",
        lambda: anna.choose("Hail"),
        lambda: anna.choose("Raider 1"),
        lambda: anna.choose("Raider 2", "#chips-shot_2"),
        lambda: anna.choose("Raider 3", "#chips-shot_3"),
    )


def test_answering_and_running_many_enemies(server, laptop, phone):
    party = hero("Anna", rifle(speed="pistol", loaded=0)), hero("Boris")
    steps = [{"do": "reload", "who": "Anna"}, {"do": "wait", "who": "Boris", "cost": 1}]
    links = server.demo(fight("mixed", *party, *RAIDERS, steps=steps))
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.choose("Boris", "#chips-targets")
    with gm.budget(2):
        gm.choose("Anna", "#chips-targets").do("All 3 attack Anna")
    all_catch_up(gm, anna)
    with anna.budget(1):
        anna.sees("reloading").do("Take the hit")
    allow_real_dice(gm, "Anna")
    with anna.budget(2):
        anna.do("Abandon and defend")
        roll(anna, 4)
    anna.sees("Defence: 4 (d6)", "#log")


def test_a_standing_answer_needs_no_tap(server, phone):
    anna = phone(server.demo(fight("mixed", hero("Anna"), *RAIDERS))["players"]["Anna"])
    anna.do("Attack unarmed").sees("Raider 1 defends", "#log")
    anna.sees_ticks(**{"Raider 1": 4})


def test_a_task_with_a_modifier(server, phone):
    anna = phone(server.demo(fight("ticks", hero("Anna")))["players"]["Anna"])
    with anna.budget(3):
        anna.choose("Task").choose("Defuse a bomb").do("Defuse a bomb", ".go")
    anna.sees_ticks(Anna=13)


def test_the_gms_corrections(server, phone):
    lurker = enemy("Lurker", hidden=True)
    gm = phone(server.demo(fight("mixed", hero("Anna", blade()), lurker))["gm"])
    for button in ("Reveal: Lurker", "Mark down: Lurker", "Undo", "Redo"):
        with gm.budget(1):
            gm.do(button)
    expect(gm.lane("Lurker")).to_contain_text("down")
    with gm.budget(2):
        gm.open_dialog("Next tick: Anna").fill("Next tick", 9).do("Save").sees_ticks(Anna=9)
    with gm.budget(2):
        gm.open_dialog("Health: Anna").fill("Health", 7).do("Save").sees("7/500")
    gm.tap("Gear", "nav")
    with gm.budget(2):
        gm.open_dialog("Wear").fill("Wear", 4).do("Save").sees("4/10")


def test_between_fights(server, laptop, phone):
    anna = hero("Anna", rifle(wear=7), TOOLS, PARTS, health=3, max_health=20, skills={"tech": 3})
    fighters = [anna, hero("Boris"), enemy("Raider", blade("Club"), health=0, max_health=5)]
    links = server.demo({"rules": "mixed", "fighters": fighters, "steps": []})
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"]).tap("Gear", "nav")
    with gm.budget(1):
        gm.do("Pool the loot")
    all_catch_up(gm, anna)
    with anna.budget(1):
        anna.do("Take", "#stash")
    with anna.budget(3):
        anna.open_dialog("Club").do("Give to Boris")
    for preview in ("7 → 4", "4 → 1"):
        with anna.budget(1):
            anna.sees(preview).do("Repair")
    with anna.budget(2):
        anna.open_dialog("Rifle").do("Salvage")
    all_catch_up(anna, gm)
    with gm.budget(3):
        gm.open_dialog("Rest").do("Heal the party")
    anna.sees("20/20", "#bar")
