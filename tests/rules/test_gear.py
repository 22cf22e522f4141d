"""Gear (G) and the workshop (W6 to W8)."""

import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.items import Item, Kind, RepairClass, Speed
from sns_site.rules.model.limits import MAX_ITEMS
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, gun, hero, sword

TOOL = Item(name="Tool", kind=Kind.TOOL, level=1)
SCRAP = Item(name="Scrap", kind=Kind.PART, count=2)


def worn(**values):
    return sword(**{"wear": 5, "repair": RepairClass.SIMPLE_WEAPON} | values)


def alone(*items, stash=(), craft=2):
    return Table("mixed", hero("Anna", *items, craft=craft), stash=stash)


def test_reloading_takes_what_the_pack_has():
    table = alone(gun(loaded=1, ammo="9mm"), Item(name="9mm", kind=Kind.AMMO, count=3))
    table.do(c.Reload, "Anna")
    assert (table.item("Anna", "Gun").loaded, table.items("Anna", "9mm")) == (4, [])


def test_reloading_without_ammunition():
    assert alone(gun(loaded=1, ammo="9mm")).refusal(c.Reload, "Anna") is Reason.NO_AMMO


def test_a_jam_is_cleared_without_ammunition():
    weapon = alone(gun(loaded=1, ammo="9mm", jammed=True)).do(c.Reload, "Anna").item("Anna", "Gun")
    assert (weapon.loaded, weapon.jammed) == (1, False)


def test_a_rifle_leaves_no_hand_free():
    table = alone(sword(), gun(speed=Speed.RIFLE, equipped=False))
    table.do(c.Equip, "Anna", item="Gun", beside=True)
    assert [weapon.name for weapon in table["Anna"].weapons] == ["Gun"]


def test_of_two_who_take_the_same_item_one_is_told():
    table = Table("mixed", hero("Anna"), hero("Cleo"), stash=[TOOL])
    late = table.command(c.Take, "Cleo", item="Tool")
    assert table.do(c.Take, "Anna", item="Tool").refusal(late) is Reason.ITEM_GONE


def test_repair_uses_the_pack_before_the_stash():
    table = alone(worn(), SCRAP, stash=[TOOL, SCRAP]).do(c.Repair, "Anna", item="Sword")
    assert table.item("Anna", "Sword").wear == 3
    assert (table.item("Anna", "Scrap").count, table.item("stash", "Scrap").count) == (1, 2)


@pytest.mark.parametrize(
    ("items", "craft", "reason"),
    [
        ((worn(), TOOL, SCRAP), 0, Reason.LACKS_SKILL),
        ((worn(), SCRAP), 1, Reason.LACKS_TOOL),
        ((worn(), TOOL), 1, Reason.LACKS_PART),
        ((worn(wear=0), TOOL, SCRAP), 1, Reason.NOT_WORN),
        ((worn(wear=10), TOOL, SCRAP), 1, Reason.DESTROYED),
        ((worn(repair=None), TOOL, SCRAP), 1, Reason.NO_REPAIR_CLASS),
        ((worn(equipped=False, wear_known=False), TOOL, SCRAP), 1, Reason.WEAR_UNKNOWN),
    ],
)
def test_a_bad_repair_gets_its_reason(items, craft, reason):
    assert alone(*items, craft=craft).refusal(c.Repair, "Anna", item="Sword") is reason


def test_salvage_adds_to_the_stack_of_parts():
    table = alone(worn(), TOOL, SCRAP).do(c.Salvage, "Anna", item="Sword", rolls={"yield": [5]})
    assert [(item.name, item.count) for item in table["Anna"].items] == [("Tool", 1), ("Scrap", 7)]


def test_no_salvage_in_a_fight():
    assert alone(worn(), TOOL).start().refusal(c.Salvage, "Anna", item="Sword") is Reason.IN_FIGHT


@pytest.mark.parametrize(("face", "known"), [(3, False), (4, True)])
def test_appraisal_is_against_four(face, known):
    table = alone(worn(equipped=False, wear_known=False))
    table.do(c.Appraise, "Anna", item="Sword", rolls={"appraisal": [face]})
    assert table.item("Anna", "Sword").wear_known is known


def test_found_wear_is_a_die_less_one():
    found = sword(equipped=False)
    table = alone().do(c.AddItem, "stash", item=found, roll_wear=True, rolls={"wear": [10]})
    assert (table.item("stash", "Sword").wear, table.item("stash", "Sword").wear_known) == (
        9,
        False,
    )


def test_what_is_equipped_has_known_wear():
    assert alone(worn(wear_known=False)).item("Anna", "Sword").wear_known


def test_loot_has_unknown_wear():
    table = Table("mixed", enemy("Boris", worn(), down=True)).do(c.Loot())
    assert not table.item("stash", "Sword").wear_known


def test_an_impossible_value_is_refused():
    changes = {Field.COUNT: 0}
    assert alone(TOOL).refusal(c.SetItem, "Anna", item="Tool", changes=changes) is Reason.BAD_VALUE


def test_a_full_table_takes_no_more_items():
    assert (
        alone(*[TOOL] * MAX_ITEMS).refusal(c.AddItem, "Anna", item=SCRAP) is Reason.TOO_MANY_ITEMS
    )


def test_work_that_ends_on_a_full_table_does_not_hold_the_clock_up():
    table = alone(*[TOOL] * (MAX_ITEMS - 1), stash=[SCRAP]).start()
    assert table.do(c.Take, "Anna", item="Scrap", count=1).now == 8
