"""Scenarios for the browser tests, and a few things that a GM does in most of them."""

from playwright.sync_api import expect


def blade(name="Sword", **values):
    return {"name": name, "kind": "melee", "equipped": True, "damage": 2} | values


def rifle(**values):
    modes = ["normal", "aimed", "burst", "salvo", "hail", "double", "triple"]
    usual = {"name": "Rifle", "kind": "ranged", "speed": "rifle", "bonus": 3, "magazine": 30}
    return usual | {"equipped": True, "modes": modes, "repair": "complex_weapon"} | values


def hero(name, *items, **sheet):
    skills = {"melee": 20, "unarmed": 20, "ranged": 20} | sheet.pop("skills", {})
    return {"name": name, "health": 500, "skills": skills, "items": items} | sheet


def enemy(name, *items, **sheet):
    return hero(name, *items, **{"side": "enemies", "answers": "defend"} | sheet)


def fight(rules, *fighters, steps=(), **more):
    """A fight in which everyone starts on tick 1."""
    start = {"do": "start", "rolls": {fighter["name"]: [1] for fighter in fighters}}
    return {"rules": rules, "fighters": fighters, "steps": [start, *steps]} | more


def allow_real_dice(gm, *names):
    gm.tap("Invite")
    for name in names:
        switch = gm.page.locator("#seats li", has_text=name).get_by_role("button", name="Real dice")
        switch.click()
        expect(switch).to_have_attribute("aria-pressed", "true")
    gm.tap("Fight", "nav")
    expect(gm.page.locator("#board")).to_be_visible()


def roll(device, result):
    before = device.version
    device.page.locator(".faces").get_by_role("button", name=str(result), exact=True).click()
    device.taps += 1
    device.wait_for_version(before + 1)


def join_path(gm):
    gm.tap("Invite")
    path = gm.page.get_by_label("Link", exact=True).input_value().removeprefix(gm.origin)
    gm.tap("Fight", "nav")
    expect(gm.page.locator("#board")).to_be_visible()
    return path
