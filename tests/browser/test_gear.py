from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import blade, enemy, fight, hero, rifle

TOOLS = {"name": "Toolbox", "kind": "tool", "level": 2}
PARTS = {"name": "Gun parts", "kind": "part", "material": "parts_a", "count": 2}


def row(device, region, name):
    return device.page.locator(f"#{region} .item", has_text=name)


def test_from_the_end_of_a_fight_through_the_workshop_into_the_next(server, laptop, phone):
    jo = hero("Jo", blade(), TOOLS, PARTS, skills={"tech": 4, "craft": 1, "trade": 3})
    club = blade("Club", equipped=False, wear=9, repair="simple_weapon")
    links = server.demo(fight("rounds", jo, enemy("Raider", rifle(wear=9), club)))
    gm, jo = laptop(links["gm"]), phone(links["players"]["Jo"]).tap("Gear", "nav")
    gm.do("Mark down: Raider").open_dialog("End the fight").do("End and clear")

    all_catch_up(gm, jo)
    expect(row(jo, "stash", "Rifle")).to_contain_text("state unknown")
    assert "9/10" not in jo.page.content()
    jo.do("Appraise the stash").do("Take", "#stash .item:has-text('Rifle')")
    expect(row(jo, "pack", "Rifle")).to_contain_text("9 → 5, uses 1 Weapon parts A")
    jo.do("Repair", "#pack").do("Repair", "#pack")
    expect(row(jo, "pack", "Rifle")).to_contain_text("1/10")
    expect(row(jo, "pack", "Rifle")).to_contain_text("this is missing: 1 Weapon parts A")
    jo.open_dialog("Club", "#stash").sees("Yields 1 to 1 Scrap").do("Salvage")
    expect(row(jo, "pack", "Scrap")).to_be_visible()
    jo.do("Take in hand", "#pack")

    all_catch_up(jo, gm)
    gm.open_dialog("Encounter").do("Raid on the water tower")
    jo.tap("Your turn").do("Attack with Rifle").sees("Rifle 29/30", "#bar")


def test_a_companion_repairs_what_its_owner_cannot(server, phone):
    fighters = [hero("Jo", rifle(wear=5)), hero("Kim", TOOLS, PARTS, skills={"tech": 2})]
    links = server.demo({"rules": "mixed", "fighters": fighters, "steps": []})
    jo, kim = (phone(links["players"][name]).tap("Gear", "nav") for name in ("Jo", "Kim"))
    jo.sees("Tech 2 (Kim has it), a tool of level 2 (Kim has it), 1 Weapon parts A (Kim has it)")
    kim.tap("Jo", "#people").sees("Rifle").do("Repair")
    jo.sees("3/10", "#held")


def test_the_gm_hands_out_an_item_whose_wear_is_secret_until_revealed(server, laptop, phone):
    links = server.demo({"rules": "mixed", "fighters": [hero("Jo")], "steps": []})
    gm = laptop(links["gm"]).tap("Gear", "nav")
    jo = phone(links["players"]["Jo"]).tap("Gear", "nav")
    gm.open_dialog("+ Item", "#pack").fill("Search the catalogue", "CUIRASS")
    expect(gm.page.locator("#matches button")).to_have_count(1)
    gm.tap("How it is handed out").tap("Found or bought").do("Leather cuirass").tap("Done")
    jo.sees("state unknown", "#pack")
    gm.do("Reveal")
    expect(jo.page.locator("#pack")).not_to_contain_text("state unknown")


def test_a_player_writes_an_item_down_and_splits_its_stack(server, phone):
    links = server.demo({"rules": "ticks", "fighters": [hero("Jo")], "steps": []})
    jo = phone(links["players"]["Jo"]).tap("Gear", "nav").open_dialog("+ Item")
    expect(jo.page.get_by_label("Magazine")).to_be_hidden()
    jo.fill("Name", "Coins").fill("Count", 30).do("Add")
    jo.open_dialog("Coins").fill("How many", 12).do("Split off")
    expect(jo.page.locator("#pack .title b")).to_have_text(["Coins × 18", "Coins × 12"])


def test_a_pack_of_300_items_follows_a_change(server, phone):
    junk = [blade(f"Blade {number:03}", equipped=False, wear=number % 9) for number in range(300)]
    links = server.demo({"rules": "mixed", "fighters": [hero("Jo", *junk)], "steps": []})
    jo = phone(links["players"]["Jo"]).tap("Gear", "nav")
    expect(jo.page.locator("#pack .item")).to_have_count(300)
    row(jo, "pack", "Blade 299").get_by_role("button", name="Take in hand").click()
    expect(row(jo, "held", "Blade 299")).to_have_count(1)
    expect(jo.page.locator("#pack .item")).to_have_count(299)
    pushed = jo.page.locator("#pack").inner_html()
    jo.page.reload()
    assert pushed == jo.page.locator("#pack").inner_html()
