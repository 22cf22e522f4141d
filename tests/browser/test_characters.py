"""From the QR code to the first fight, and the Sheet page, within their tap budgets."""

from playwright.sync_api import expect

from .tables import allow_real_dice, hero, roll

CAMP = {"rules": "ticks", "fighters": [hero("Anna"), hero("Boris")], "steps": []}


def test_four_strangers_reach_their_first_fight(laptop, phone):
    gm = laptop("/")
    with gm.budget(3):
        gm.tap("Create the table").tap("Invite")
        path = gm.page.get_by_label("Link", exact=True).input_value().removeprefix(gm.origin)
        chosen = {"Ada": "Bruiser", "Ben": "Gunslinger", "Cem": "Engineer", "Dora": "Duellist"}
        for name, kind in chosen.items():
            player = phone(path)
            with player.budget(2):
                player.tap(kind).fill("Name", name).tap(f"Play as {name}").sees(name, "#bar")
        gm.tap("Start: Ambush")
    expect(gm.page.locator("[data-next]")).to_have_count(8)
    player.sees("Sabre", "#bar")
    expect(player.lane("Captain")).to_be_attached()


def test_checks(server, laptop, phone):
    links = server.demo(CAMP)
    gm, (anna, boris) = laptop(links["gm"]), map(phone, links["players"].values())
    with anna.budget(2):
        anna.tap("Sheet", "nav").sees("Tap a skill").do("Melee").sees("Anna rolls Melee", "#log")

    allow_real_dice(gm, "Boris")
    with gm.budget(3):
        gm.tap("Sheet", "nav").open_dialog("Ask for a check").fill("Needed", 3).do("Melee")
    anna.sees("The GM asks for Melee").do("Roll", "#checks")
    boris.sees("The GM asks for Melee").do("Roll", "#checks").sees("Roll 20d6")
    roll(boris, 2)
    gm.sees("Boris: 2, failed", "#checks").do("Close", "#checks")
    for device in (gm, anna, boris):
        expect(device.page.locator("#checks")).to_be_hidden()


def test_notes_follow_every_change(server, laptop, phone):
    links = server.demo(CAMP)
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.tap("Sheet", "nav").open_dialog("Write: GM's notes on Anna")
    gm.fill("Notes for the GM alone", "A spy").do("Save").sees("A spy", "#notes")
    anna.tap("Sheet", "nav")
    for text in ("Owes Jo <b>5</b>", "Paid\nin full"):
        anna.open_dialog("Write").fill("Notes, for all who can see this sheet", text).do("Save")
        expect(gm.page.locator(".note")).to_have_text([text, "A spy"])
    gm.do("Undo")
    anna.do("Dodge")
    expect(anna.page.locator(".note")).to_have_text(["Owes Jo <b>5</b>"])
