"""`python -m tests.browser.screenshots` takes the pictures in docs/images/ anew."""

import tempfile
from pathlib import Path

from tests.support.server import Server

from .devices import LAPTOP, PHONE, Device, chromium
from .tables import blade, enemy, hero, rifle

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SKILLS = {"melee": 3, "unarmed": 2, "ranged": 3, "dodge": 2, "dexterity": 8, "discipline": 6}


def person(make, name, health, reflexes, *items, **skills):
    return make(name, *items, health=health, reflexes=reflexes, die=8, skills=SKILLS | skills)


def ambush():
    sabre = blade("Sabre", bonus=2, damage=0, modes=["normal", "aimed"])
    revolver = rifle(name="Revolver", speed="pistol", bonus=2, magazine=6, wear=4)
    revolver |= {"modes": ["normal", "aimed"], "ammo": "Cartridges"}
    coat = {"name": "Leather cuirass", "kind": "armour", "protection": 2, "equipped": True}
    pack = [
        coat | {"wear": 4, "repair": "armour"},
        {"name": "Cartridges", "kind": "ammo", "count": 18},
        {"name": "Toolbox", "kind": "tool", "level": 2},
        {"name": "Weapon parts A", "kind": "part", "material": "parts_a", "count": 2},
    ]
    axe = blade("Boarding axe", speed="two_handed", bonus=2)
    fighters = [
        person(hero, "Anna", 20, 10, sabre),
        person(hero, "Boris", 24, 6, axe, craft=2),
        person(hero, "Clara", 18, 8, revolver, *pack, tech=3),
        *(person(enemy, f"Guard {number}", 12, 6, sabre, melee=2) for number in (1, 2)),
        person(enemy, "Captain", 26, 9, sabre, coat),
        person(enemy, "Sniper", 8, 7, rifle()),
    ]
    places = (0, 0), (0, 6), (-3, -5), (8, -2), (14, 4), (18, -2), (23, -8)
    fighters = [each | {"at": at} for each, at in zip(fighters, places, strict=True)]
    ticks = {"Anna": 8, "Clara": 7, "Guard 1": 11, "Guard 2": 15, "Captain": 13, "Sniper": 18}
    shot = {"weapon": "Revolver", "targets": ["Sniper"], "rolls": {"attack": [7], "defence": [4]}}
    steps = [
        {"do": "start", "rolls": {each["name"]: [1] for each in fighters}},
        *(
            {"do": "set", "who": name, "next": tick}
            for name, tick in ticks.items()
            if name != "Sniper"
        ),
        {"do": "take_cover", "who": "Sniper"},
        {"do": "set", "who": "Sniper", "next": ticks["Sniper"]},
        {"do": "sprint", "who": "Boris", "to": (12, 4)},
        {"do": "attack", "who": "Clara", **shot},
    ]
    return {"rules": "mixed", "fighters": fighters, "steps": steps}


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        links = server.demo(ambush(), name="Ambush at the airship dock")

        def device(kind, path):
            return Device(browser, server, kind, color_scheme="dark").open(path)

        def shoot(device, name):
            device.page.wait_for_timeout(800)
            device.page.screenshot(path=IMAGES / f"{name}.png")

        anna, clara = (device(PHONE, links["players"][name]) for name in ("Anna", "Clara"))
        gm = device(LAPTOP, links["gm"])
        shoot(anna, "turn")
        shoot(clara, "result")
        shoot(device(LAPTOP, links["screen"]), "screen")
        shoot(gm.choose("Captain", "#chips-targets").choose("Guard 1", "#chips-targets"), "gm")
        gm.do("Take cover").choose("Anna", "#chips-targets").do("Walk up and strike Anna")
        shoot(anna.sees("attacks you"), "answer")
        gm.open_dialog("End the fight").do("Only end it")
        shoot(clara.tap("Gear", "nav"), "gear")
        shoot(gm.tap("Invite"), "invite")


if __name__ == "__main__":
    main()
