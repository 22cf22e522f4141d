"""Gear and numbers stay what people meant (G3, G5, G7, W8)."""

import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.events import Stack
from sns_site.rules.model.fighters import Job
from sns_site.rules.model.items import Item, Kind, RepairClass
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, armour, by_hand, enemy, gun, hero, sword

TOOLS = Item(name="Tools", kind=Kind.TOOL, level=3)


def changes(table):
    return {
        detail.values["field"].label: detail.values["new"] for detail in table.events[0].details
    }


@pytest.mark.parametrize("name", ["9mm", "9 mm", " 9\N{NO-BREAK SPACE}MM"])
@pytest.mark.parametrize("holder", ["Anna", "stash"])
def test_ammunition_is_found_by_its_name(name, holder):
    table = Table("rounds", hero("Anna", gun(ammo="9mm", loaded=0)))
    table.do(c.AddItem, holder, item=Item(name=name, count=4)).do(c.Reload, "Anna")
    assert table.item("Anna", "Gun").loaded == 4


def test_in_a_fight_the_stash_fills_no_gun():
    table = Table("rounds", hero("Anna", gun(ammo="9mm", loaded=0)), stash=[Item(name="9mm")])
    assert table.start().refusal(c.Reload, "Anna") is Reason.NO_AMMO


def test_of_two_guns_the_one_that_needs_it_is_reloaded():
    table = Table("rounds", hero("Anna", gun(), gun(name="Other", loaded=2))).do(c.Reload, "Anna")
    assert table.item("Anna", "Other").loaded == 6
    assert table.refusal(c.Reload, "Anna") is Reason.FULLY_LOADED


def test_a_destroyed_gun_gives_its_rounds_back_at_the_cost_of_a_task():
    table = Table("mixed", hero("Anna", gun(ammo="9mm", wear=10))).start()
    table.do(c.Unload, "Anna", item="Gun")
    assert (table.now, table.item("Anna", "9mm").count) == (8, 6)


@pytest.mark.parametrize("name", ["Schrott", "SCRAP", "scrap"])
def test_salvaged_parts_and_those_of_the_catalogue_stack(name):
    table = Table("rounds", hero("Anna", sword(repair=RepairClass.SIMPLE_WEAPON), TOOLS, craft=1))
    table.do(c.Salvage, "Anna", item="Sword", modifier=2, rolls={"yield": [3]})
    table.do(c.AddItem, "Anna", item=Item(name=name, kind=Kind.PART))
    assert [item.count for item in table["Anna"].items if item.kind is Kind.PART] == [6]


def test_companions_take_only_from_a_party_member_who_is_down():
    table = Table("rounds", hero("Anna"), hero("Boris", gun()), enemy("Guard", sword(), health=0))
    anna = {"by": table.player("Anna")}
    for owner, item in (("Boris", "Gun"), ("Guard", "Sword")):
        assert (
            table.refusal(c.Take, "Anna", owner=owner, item=item, **anna)
            is Reason.NOT_YOURS_TO_TAKE
        )
    table.do(c.Set, "Boris", down=True).do(c.Take, "Anna", owner="Boris", item="Gun", **anna)
    assert table.items("Anna", "Gun")


@pytest.mark.parametrize("flag", ["down", "parked", "hidden"])
def test_the_gm_moves_anything_at_no_cost(flag):
    table = Table("mixed", hero("Anna"), hero("Boris", gun(), **{flag: True})).start()
    move = c.MoveItem(
        owner=table.id("Boris"), item=table.item("Boris", "Gun").id, to=table.id("Anna")
    )
    assert (table.do(move).item("Anna", "Gun").loaded, table["Anna"].turn.next) == (6, 1)
    (seen,) = table.log(table.player("Anna"))
    assert ("Boris" in seen.values.values()) == (flag != "hidden")


@pytest.mark.parametrize(("own", "face", "found"), [(0, 8, 7), (5, 2, 5)])
def test_loot_keeps_the_higher_of_its_own_wear_and_a_secret_roll(own, face, found):
    table = Table(
        "rounds", hero("Anna"), enemy("Guard", sword(wear=own), health=0, sheet_open=True)
    )
    table.real_dice = by_hand(table, gm=True)
    item = table.do(c.RemoveFallen(pool=True), rolls={"wear": [face]}).item("stash", "Sword")
    assert (item.wear, item.wear_known, table.names) == (found, False, ["Anna"])


def test_the_log_names_the_gear_that_leaves_and_the_work_that_ends():
    worn = armour(2, wear=3, repair=RepairClass.CLOTHING)
    anna = hero("Anna", worn, TOOLS, Item(name="Scrap", kind=Kind.PART), craft=1)
    table = Table("mixed", anna, hero("Boris"), enemy("Guard", sword(), health=0)).start()
    assert table.do(c.RemoveFallen()).events[0].details[0].values == {"items": (Stack("Sword", 1),)}
    table.do(c.Repair, "Anna", item="Vest").do(c.End())
    assert table.events[1].values == {"who": "Anna", "task": Job.REPAIR.word}


def test_a_value_above_its_maximum_is_refused_by_name():
    table = Table("rounds", hero("Anna", gun()))
    assert str(table.attempt(c.Set, "Anna", health=80)) == "Health cannot be 80: Full health is 10."
    for field in (Field.WEAR, Field.LOADED):
        assert (
            table.refusal(c.SetItem, "Anna", item="Gun", changes={field: 80})
            is Reason.ABOVE_MAXIMUM
        )


def test_the_log_names_what_follows_from_a_maximum():
    table = Table("rounds", hero("Anna", gun()))
    assert changes(table.do(c.Set, "Anna", max_health=8)) == {"Health": 8, "Full health": 8}
    table.do(c.SetItem, "Anna", item="Gun", changes={Field.MAGAZINE: 4})
    assert changes(table) == {"Magazine": 4, "Loaded": 4}


def test_a_discarded_gun_leaves_its_rounds():
    table = Table("rounds", hero("Anna", gun(ammo="9mm"))).do(c.RemoveItem, "Anna", item="Gun")
    assert [(item.name, item.count) for item in table["Anna"].items] == [("9mm", 6)]
