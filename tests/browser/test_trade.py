from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .devices import all_catch_up
from .tables import blade, hero, rifle

SHOT = {"name": "Shot", "kind": "ammo", "count": 40, "price": 2}


def market(server, *wares):
    jo = hero("Jo", blade(price=40, wear=5), money=200, skills={"trade": 9})
    steps = [{"do": "stock", "items": wares}, {"do": "set_trader", "name": "Mags", "open": True}]
    fighters = [jo, hero("Kim", money=200)]
    return server.demo({"rules": "mixed", "fighters": fighters, "steps": steps})


def test_buying_selling_and_paying_keep_their_budgets(server, phone):
    links = market(server, rifle(price=150))
    jo = phone(links["players"]["Jo"])
    with jo.budget(2):
        jo.tap("Trade: Mags").do("Buy")
    jo.sees("50", ".purses").sees("The shelves are empty.").tap("Fight", "nav")
    with jo.budget(2):
        jo.tap("Trade: Mags").do("Sell")
    jo.sees("Sword", "#wares").sees("60", ".purses")
    assert Axe().run(jo.page).response["violations"] == []
    jo.tap("Fight", "nav")
    with jo.budget(3):
        jo.tap("Gear", "nav").open_dialog("Money").fill("Amount", 25).do("Pay Kim")
    jo.sees("35", ".purses")


def test_a_search_follows_the_table_and_the_slower_buyer_loses_nothing(server, phone):
    blades = [blade(f"Blade {number:03}", price=10) for number in range(500)]
    links = market(server, *blades, SHOT)
    jo, kim = (phone(links["players"][name]).tap("Trade: Mags") for name in ("Jo", "Kim"))
    for buyer in (jo, kim):
        buyer.fill("Search the wares", "blade 432")
        expect(buyer.page.locator("#wares .ware")).to_have_count(1)
    jo.do("Appraise", "#wares")
    kim.sees("Wear", "#wares")
    expect(kim.page.get_by_label("Search the wares")).to_have_value("blade 432")

    held = []
    kim.page.route("**/trader/**", lambda route: held.append(route))
    jo.do("Buy")
    kim.tap("Buy").sees("That is sold out.")
    kim.page.unroute("**/trader/**")
    kim.fill("Search the wares", "shot").sees("Shot × 40").sees("200", ".purses")
    kim.open_dialog("Shot").fill("How many", 7).do("Buy").sees("186", ".purses")


def test_the_gm_stocks_a_trader_whom_players_see_once_it_opens(server, laptop, phone):
    links = server.demo({"rules": "rounds", "fighters": [hero("Jo", skills={"trade": 9})]})
    gm, jo = laptop(links["gm"]), phone(links["players"]["Jo"])
    gm.tap("Gear", "nav").tap("Trader").open_dialog("+ Wares").do("Stock all").tap("Done")
    gm.open_dialog("Machete").fill("Price", 33).do("Save")
    all_catch_up(gm, jo)
    expect(jo.page.locator("#trader-call")).to_be_empty()
    gm.do("Open to players")
    jo.tap("Trade: The trader").do("Appraise all")
    expect(jo.page.locator(".ware", has_text="Machete")).to_contain_text("33")
    expect(jo.page.locator("#wares")).not_to_contain_text("state unknown")


def test_thirteen_items_are_handed_out_ready_to_use_in_eighteen_taps(server, laptop):
    kits = {
        "Jo": ("Revolver", "Padded greatcoat", "Healing tonic", "Rope"),
        "Kim": ("Repeating rifle", "Leather cuirass", "Toolbox"),
        "Lou": ("Sabre", "Buckler", "Leather cuirass"),
        "Max": ("Crossbow", "Padded greatcoat", "Clockwork bomb"),
    }
    links = server.demo({"rules": "mixed", "fighters": [hero(name) for name in kits]})
    gm = laptop(links["gm"]).tap("Gear", "nav")
    with gm.budget(18):
        gm.open_dialog("+ Item", "#pack")
        for name, kit in kits.items():
            if name != "Jo":
                gm.tap(name)
            for item in kit:
                gm.do(item)
        assert Axe().run(gm.page).response["violations"] == []
        gm.tap("Done")
    gm.sees("12 spare: Cartridges", "#held").sees("Padded greatcoat", "#held")
    gm.tap("Lou", "#people")
    expect(gm.page.locator("#held .title b")).to_have_text(kits["Lou"])


def test_a_typed_count_holds_for_one_tap(server, phone):
    gm = phone(server.demo({"rules": "mixed", "fighters": [hero("Jo")]})["gm"]).tap("Gear", "nav")
    gm.open_dialog("+ Item", "#pack").fill("Count", 30).do("Cartridges").do("Rope").tap("Done")
    expect(gm.page.locator("#pack .title b")).to_have_text(["Cartridges × 30", "Rope"])
