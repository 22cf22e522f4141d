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
    revolver = rifle(name="Revolver", speed="pistol", bonus=2, magazine=6, loaded=0, wear=7)
    revolver |= {"modes": ["normal", "aimed"], "ammo": "Cartridges"}
    coat = {"name": "Leather cuirass", "kind": "armour", "protection": 2, "equipped": True}
    pack = [
        {"name": "Cartridges", "kind": "ammo", "count": 18},
        {"name": "Toolbox", "kind": "tool", "level": 2},
        {"name": "Weapon parts A", "kind": "part", "material": "parts_a", "count": 2},
    ]
    fighters = [
        person(hero, "Anna", 20, 10, sabre),
        person(hero, "Boris", 24, 6, blade("Boarding axe", speed="two_handed", bonus=2), craft=2),
        person(
            hero, "Clara", 18, 8, revolver, coat | {"wear": 4, "repair": "armour"}, *pack, tech=3
        ),
        *(person(enemy, f"Guard {number}", 12, 6, sabre, melee=2) for number in (1, 2)),
        person(enemy, "Captain", 26, 9, sabre, coat),
        person(enemy, "Sniper", 8, 7, rifle()) | {"hidden": True},
    ]
    faces = dict(zip((each["name"] for each in fighters), (1, 5, 5, 4, 6, 6, 6), strict=True))

    def strike(who, weapon, target, attack, defence):
        rolls = {"attack": [attack], "defence": [defence]}
        return {"do": "attack", "who": who, "weapon": weapon, "targets": [target], "rolls": rolls}

    steps = [
        {"do": "start", "rolls": {name: [face] for name, face in faces.items()}},
        {"do": "set", "who": "Sniper", "next": 21},
        strike("Anna", "Sabre", "Guard 1", 7, 2),
        {"do": "add_effect", "who": "Guard 1", "name": "Bleeding", "duration": 15},
        {"do": "reload", "who": "Clara"},
        {"do": "wait", "who": "Captain", "cost": 7},
        strike("Boris", "Boarding axe", "Captain", 6, 3),
        {"do": "sprint", "who": "Guard 1", "metres": 6, "rolls": {"athletics": [0]}},
        {"do": "wait", "who": "Guard 2", "cost": 2},
    ]
    return {"rules": "mixed", "fighters": fighters, "steps": steps}


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        links = server.demo(ambush(), name="Ambush at the airship dock")
        paths = links["gm"], links["players"]["Anna"], links["players"]["Clara"]
        gm, anna, clara = (
            Device(browser, server, kind, color_scheme="dark").open(path)
            for kind, path in zip((LAPTOP, PHONE, PHONE), paths, strict=True)
        )

        def shoot(device, name):
            device.page.wait_for_timeout(800)
            device.page.screenshot(path=IMAGES / f"{name}.png")

        shoot(anna, "turn")
        shoot(gm.choose("Clara", "#chips-targets"), "gm")
        gm.do("Attack with")
        shoot(clara.sees("attacks you"), "answer")
        gm.open_dialog("End the fight").do("Only end it")
        shoot(clara.tap("Gear", "nav"), "gear")
        shoot(gm.tap("Invite"), "invite")


if __name__ == "__main__":
    main()
