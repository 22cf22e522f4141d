"""Every number of the rules belongs to the table (K)."""

from random import Random

import pytest
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.house_rules import HouseRules, RepairLevels, WeaponIp
from sns_site.rules.model.items import Mode
from sns_site.rules.scenarios.files import parse
from sns_site.rules.simulation.tally import simulate
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.rules.wording.refusals import Reason
from sns_site.tables.wording import say
from tests.support.presets import ALL_PRESETS
from tests.support.strategies import FIGHTING, SUPPLIES, some_command, some_fighter, some_house
from tests.support.table import Table, armour, enemy, gun, hero, sword


def change(table, **numbers):
    return table.attempt(c.SetRules(house=replace(table.state.house, **numbers)))


def test_a_change_is_logged_and_can_be_undone():
    table = Table("mixed", hero("Anna"))
    change(table, defence_ip=2, weapon_ip=WeaponIp(pistol=1), base_ip=((8, 4), (6, 7), (0, 9)))
    assert [say(detail) for detail in table.events[0].details] == [
        "Base cost, removed: 10 → 5",
        "Base cost, added: 8 → 4",
        "IP of weapons, Pistol: 2 → 1",
        "IP for defending: 3 → 2",
    ]
    assert table.do(c.Undo()).state.house == HouseRules()


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ({"base_ip": ((6, 7),)}, "Base cost needs a row that starts at 0, and no start twice."),
        (
            {"minimums": ((0, 1), (0, 2))},
            "Minimums needs a row that starts at 0, and no start twice.",
        ),
        ({"pool_die": 4}, "Lowest success cannot be 5: Die of a pool is 4."),
        ({"weapon_wear": 5}, "That would destroy Sword, whose wear is 7. Lower that first."),
    ],
)
def test_impossible_values_are_refused_with_the_cause(numbers, cause):
    assert str(change(Table("mixed", hero("Anna", sword(wear=7))), **numbers)) == cause


def test_numbers_change_only_outside_a_fight():
    assert change(Table("ticks", hero("Anna")).start(), defence_ip=1).reason is Reason.IN_FIGHT


def test_items_follow_the_rules_on_wear_and_the_destroyed_stay_so():
    table = Table("mixed", hero("Anna", sword(wear=7), armour(2, wear=8), gun(wear=10)))
    change(table, weapon_wear=20, armour_wear=5)
    table.do(c.AddItem, "Anna", item=sword(name="New", equipped=False))
    limits = [table.item("Anna", name).wear_limit for name in ("Sword", "New", "Vest")]
    assert (limits, table.item("Anna", "Vest").present_protection) == ([20, 20, 10], 1)
    assert table.item("Anna", "Gun").destroyed


def test_a_scenarios_items_keep_a_wear_that_only_its_house_allows():
    item = '{"name": "Axe", "kind": "melee", "wear": 15, "equipped": true}'
    text = '{"rules": "rounds", "house": {"weapon_wear": 20}, "fighters": [{"name": "A", "items": '
    (axe,) = parse(text + f"[{item}]}}]}}").state.all_items
    assert (axe.wear, axe.equipped) == (15, True)


def outcomes(house):
    """All that comes of many seeded commands under these rules."""
    chance = Random(3)
    kinds = (
        *FIGHTING,
        c.Reload,
        c.Sprint,
        c.Wait,
        c.Task,
        c.Equip,
        c.Repair,
        c.Salvage,
        *(c.Move, c.TakeCover, c.FirstAid, c.Use, c.AddCondition, c.Cripple, c.Rest),
        *[c.Appraise, c.End] * 2,
    )
    for rules in ("mixed", "rounds", "ticks") * 60:
        cast = [replace(some_fighter(chance), health=30, max_health=40) for _ in range(4)]
        table = Table(
            rules, *cast, stash=SUPPLIES, house=house, field=chance.random() < 0.4, opening=4
        )
        for _ in range(30):
            command, actor = some_command(chance, table.state, kinds)
            yield getattr(table.attempt(command, by=actor), "events", None)
    stall = Table("rounds", hero("Al", sword(price=100), money=500), house=house)
    stall.do(c.SetTrader(open=True)).do(c.Sell, "Al", item="Sword")
    yield stall.do(c.Buy(who=stall.id("Al"), item=stall.state.trader.wares[0].id))["Al"].money
    spread = hero("Al", gun(), at=(0, 0)), enemy("Bo", at=(9, 0)), enemy("Cy", at=(9, 5))
    salvo = {"weapon": "Gun", "mode": Mode.SALVO, "targets": ["Bo", "Cy"]}
    yield type(Table("rounds", *spread, house=house).start().attempt(c.Attack, "Al", **salvo))


@pytest.fixture(scope="module")
def usual():
    return list(outcomes(HouseRules()))


OTHER = {
    "base_ip": ((0, 3),),
    "minimums": ((0, 3),),
    "weapon_ip": WeaponIp(standard=5),
    "repair_skill": RepairLevels(*[9] * 6),
    "repair_tool": RepairLevels(*[9] * 6),
    "margin_damage": False,
    "pool_two_weapons": True,
    "move_actions": 2,
    "adjacent": 9,
    "pay_percent": 20,
    "max_pool": 2,
    "throw_metres": 2,
    "least_ip": 9,
    "walk_metres": 0,
    "lowest_success": 2,
}


@pytest.mark.parametrize("name", HouseRules.__struct_fields__)
def test_every_house_rule_changes_play(name, usual):
    value = OTHER[name] if name in OTHER else getattr(HouseRules(), name) + 1
    changed = outcomes(HouseRules(**{name: value}))
    assert any(one != other for one, other in zip(usual, changed, strict=True))


@pytest.mark.parametrize("rules", ALL_PRESETS)
def test_the_simulator_plays_by_any_house_rules(rules):
    chance = Random(rules)
    for _ in range(15):
        cast = (replace(some_fighter(chance), side=side) for side in (*Side, *Side))
        trial = line_up(Table(rules, *cast, house=some_house(chance)).state, Tactics())
        *_, tally = simulate(trial, 3, seed=1)
        assert (tally.runs, trial.state.house != HouseRules()) == (3, True)
