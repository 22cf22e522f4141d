import pytest
from msgspec.structs import replace

from combat.models import Encounter, Enemy
from sns_site.rules.model.fighters import Answers, Fighter, Skills
from sns_site.rules.model.items import Item, Kind
from tests.support.forms import filled
from tests.support.table import Table, hero


@pytest.fixture
def camp(sit):
    return sit(Table("mixed", hero("Anna")))


def library(camp):
    return {enemy.sheet.name: enemy for enemy in Enemy.objects.filter(table=camp.pk)}


def new_enemy(camp, **fields):
    return camp.gm.send("new-enemy", **filled(camp.gm.read("new-enemy"), **fields))


@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_a_simple_enemy_needs_six_fields_at_most(sit, rules):
    unfolded = sit(Table(rules)).gm.read("new-enemy").split("<details")[0]
    assert 4 <= len(filled(unfolded)) <= 6


def test_a_new_enemy_comes_armed_with_spare_rounds_and_always_defends(camp):
    revolver = camp.table.catalogue.get(key="revolver").pk
    new_enemy(camp, name="Thug", fighting=3, dodge=1, weapon=revolver)
    sheet = library(camp)["Thug"].sheet
    assert [(item.name, item.count) for item in sheet.items] == [
        ("Revolver", 1),
        ("Cartridges", 12),
    ]
    assert (sheet.skills.ranged, sheet.skills.dodge, sheet.answers) == (3, 1, Answers.DEFEND)


def test_saving_a_sample_unchanged_loses_nothing(camp):
    for enemy in library(camp).values():
        camp.gm.send("edit-enemy", enemy.pk, **filled(camp.gm.read("edit-enemy", enemy.pk)))
        assert library(camp)[enemy.sheet.name].sheet == enemy.sheet


def test_an_encounter_starts_the_fight_with_its_reinforcements_hidden(camp):
    camp.gm.send("new-encounter", name="Night watch")
    encounter = Encounter.objects.get(name="Night watch").pk
    guard = library(camp)["Guard"].pk
    camp.gm.send("add-group", encounter, enemy=guard, count=2, hidden="on")
    camp.gm.send("add-group", encounter, enemy=guard, count=2)
    camp.gm.send("encounters", encounter=encounter)
    shown = {fighter.name: not fighter.hidden for fighter in camp.state.fighters.values()}
    assert shown == {"Anna": 1, "Guard 1": 1, "Guard 2": 1, "Guard A": 0, "Guard B": 0}
    assert (camp.version, camp.state.fight is not None) == (1, True)


def test_an_enemy_in_an_encounter_cannot_be_deleted(camp):
    response = camp.gm.send("delete-enemy", library(camp)["Guard"].pk)
    assert (response.status_code, "Guard" in library(camp)) == (422, True)


def test_another_tables_enemy_cannot_be_summoned(camp, sit):
    foreign = library(sit(Table("rounds")))["Raider"].pk
    assert camp.gm.send("add", enemy=foreign, count=1).status_code == 422


def edit(camp, enemy, **changes):
    form = filled(camp.gm.read("edit-enemy", enemy.pk), **changes)
    assert camp.gm.send("edit-enemy", enemy.pk, **form).status_code == 200
    enemy.refresh_from_db()
    return enemy.sheet


def test_fighting_skills_are_the_level_that_most_share(camp):
    new_enemy(camp, name="Thug", fighting=3, ranged=6)
    thug = library(camp)["Thug"]
    form = filled(camp.gm.read("edit-enemy", thug.pk))
    assert (form["fighting"], form["melee"], form["ranged"]) == ("3", "", "6")
    assert edit(camp, thug, fighting=4).skills == Skills(melee=4, unarmed=4, dodge=4, ranged=6)


PISTOL = Item(name="Pistol", kind=Kind.RANGED, magazine=6, ammo="Lead", equipped=True, wear=3)
KNIFE = Item(name="Knife", kind=Kind.MELEE, equipped=True)
LOOT = (Item(name="Lead", kind=Kind.AMMO, count=7), Item(name="Key"))


@pytest.fixture
def veteran(camp):
    skills = Skills(melee=2, craft=4, discipline=5)
    sheet = Fighter(
        name="Veteran", health=5, max_health=9, skills=skills, items=(PISTOL, KNIFE, *LOOT)
    )
    enemy = Enemy.of(camp.pk, sheet)
    enemy.save()
    return enemy


@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_saving_keeps_all_that_the_form_does_not_show(sit, veteran, rules):
    elsewhere, before = sit(Table(rules)), veteran.sheet
    Enemy.objects.filter(pk=veteran.pk).update(table=elsewhere.pk)
    assert edit(elsewhere, veteran, name="Old hand") == replace(before, name="Old hand")


def test_another_weapon_leaves_the_other_gear(camp, veteran):
    sheet = edit(camp, veteran, weapon=camp.table.catalogue.get(key="boarding axe").pk)
    assert sheet.items[0].name == "Boarding axe"
    assert sheet.items[1:] == (replace(KNIFE, equipped=False), *LOOT)
    assert camp.gm.send("add", enemy=veteran.pk, count=1).status_code == 200


def test_spare_rounds_go_with_their_gun(camp):
    sheet = edit(camp, library(camp)["Sniper"], weapon=camp.table.catalogue.get(key="sabre").pk)
    assert [item.name for item in sheet.items] == ["Sabre"]
