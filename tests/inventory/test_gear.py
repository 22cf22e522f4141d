import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from tests.support.forms import filled
from tests.support.table import Table, armour, enemy, gun, hero, sword


@pytest.fixture
def camp(sit):
    found = gun(name="Old gun", equipped=False, wear=7, wear_known=False)
    rounds = Item(name="Shot", kind=Kind.AMMO, count=20)
    anna = hero("Anna", gun(ammo="Shot"), rounds, found, sword(speed=Speed.BASTARD, equipped=False))
    return sit(Table("mixed", anna, hero("Boris"), enemy("Guard", sword())))


def ids(camp, name):
    return camp["Anna"].id, camp.item("Anna", name).id


def test_the_page_shows_magazine_and_spare_rounds(camp):
    page = camp.player("Anna").read("gear")
    assert ("6/6" in page, "20 spare" in page) == (True, True)


def test_unknown_wear_reaches_no_page_of_its_owner(camp):
    anna, (who, item) = camp.player("Anna"), ids(camp, "Old gun")
    pages = anna.read("gear") + anna.read("printable", who) + anna.read("edit-item", who, item)
    assert ("7/10" in pages, 'value="7"' in pages) == (False, False)
    assert "7/10" in camp.gm.read("gear", who)


def test_an_enemys_gear_is_closed_until_the_gm_opens_the_sheet(camp):
    anna, guard = camp.player("Anna"), camp["Guard"].id
    assert anna.get(anna.url("gear", guard)).status_code == 404
    camp.gm.press(c.Set(who=guard, sheet_open=True))
    assert "Sword" in anna.read("gear", guard)


def test_editing_an_item_changes_only_what_was_edited(camp):
    anna, gun_ids = camp.player("Anna"), ids(camp, "Gun")
    data = filled(anna.read("edit-item", *gun_ids), modes=["burst", "normal"])
    anna.send("edit-item", *gun_ids, **data)
    assert camp.item("Anna", "Gun").modes == {Mode.NORMAL, Mode.BURST}
    assert "→ Normal, Burst</small>" in anna.read("log")


def test_a_material_typed_in_german_is_the_rules_own(camp):
    anna, who = camp.player("Anna"), camp["Anna"].id
    data = filled(anna.read("own-item", who), name="Blech", kind="part", material="schrott")
    anna.post(anna.url("own-item", who), data, headers={"Accept-Language": "de"})
    assert camp.item("Anna", "Blech").material == "scrap"


def test_part_of_a_stack_goes_to_the_stash_and_on_to_a_companion(camp):
    camp.player("Anna").send("move-item", *ids(camp, "Shot"), to="stash", count=8)
    shot = camp.item("stash", "Shot").id
    camp.player("Boris").send("move-item", "stash", shot, to=camp["Boris"].id, count=5)
    assert [camp.item(holder, "Shot").count for holder in ("Anna", "stash", "Boris")] == [12, 3, 5]


def test_a_companions_item_cannot_be_taken(camp):
    boris = camp.player("Boris")
    response = boris.send("move-item", *ids(camp, "Gun"), to=camp["Boris"].id, count=1)
    assert (response.status_code, camp.version) == (422, 0)


def test_in_a_fight_the_item_says_what_handling_it_costs(sit):
    anna = hero("Anna", sword(speed=Speed.BASTARD))
    fight = sit(Table("ticks", anna).start())
    dialog = fight.player("Anna").read("item", *ids(fight, "Sword"))
    assert "Grip with both hands</b> <small>7 IP → tick 8</small>" in dialog


def test_a_tap_on_the_gear_page_from_a_past_turn_is_refused(camp):
    camp.gm.press(c.Start())
    who, item = ids(camp, "Sword")
    camp.gm.press(c.Set(who=who, next=0))
    turn = camp["Anna"].turn.id
    assert f"&#34;turn&#34;:&#34;{turn}&#34;" in camp.player("Anna").read("gear")
    camp.gm.press(c.Task(who=who))
    response = camp.player("Anna").press(c.Equip(who=who, item=item, turn=turn))
    assert "The table has moved on" in response.text


def test_an_appraisal_takes_a_modifier(camp):
    who, item = ids(camp, "Old gun")
    camp.player("Anna").send("appraise", who, item, who, modifier=3)
    assert camp.item("Anna", "Old gun").wear_known


def test_using_one_up_leaves_the_rest_of_the_stack(camp):
    camp.player("Anna").send("move-item", *ids(camp, "Shot"), to="nowhere", count=1)
    assert camp.item("Anna", "Shot").count == 19


def test_a_part_written_down_is_what_it_is_called(camp):
    anna, who = camp.player("Anna"), camp["Anna"].id
    anna.send("own-item", who, **filled(anna.read("own-item", who), name="Leather", kind="part"))
    assert camp.item("Anna", "Leather").material == "Leather"


@pytest.mark.parametrize(("typed", "wear"), [("+2", 9), ("−3", 4), ("+50", 10), ("2", 2)])
def test_a_sign_changes_wear_and_a_bare_number_sets_it(camp, typed, wear):
    which = ids(camp, "Old gun")
    camp.gm.send("correct-wear", *which, **filled(camp.gm.read("correct-wear", *which), wear=typed))
    assert camp.item("Anna", "Old gun").wear == wear


def test_the_gm_and_companions_get_gear_off_a_fallen_friend(camp):
    camp.gm.press(c.Set(who=camp["Anna"].id, down=True))
    camp.gm.send("move-item", *ids(camp, "Gun"), to="stash", count=1)
    camp.player("Boris").send("move-item", *ids(camp, "Shot"), to=camp["Boris"].id, count=5)
    assert (camp.item("stash", "Gun").loaded, camp.item("Boris", "Shot").count) == (6, 5)


def test_the_printed_sheet_shows_what_the_screen_does(sit):
    anna = hero(
        "Anna", gun(jammed=True, ammo="9mm"), armour(2, wear=16), Item(name="9 mm", count=7)
    )
    table = sit(Table("rounds", anna).do(c.AddCondition, "Anna", name="Dazed"))
    page = table.player("Anna").read("printable", table["Anna"].id)
    for text in ("jammed", "6/6", "7 spare: 9mm", "protection now 1", "16/20", "Dazed"):
        assert text in page
