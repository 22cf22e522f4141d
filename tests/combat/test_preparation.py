import pytest
from msgspec.structs import replace

from combat.models import Encounter, Enemy
from inventory import catalogue
from sns_site.rules.model.fighters import Answers, Fighter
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


@pytest.mark.parametrize("route", ["new-enemy", "add-enemy"])
def test_an_enemy_with_no_health_is_refused(camp, route):
    response = camp.gm.send(route, **filled(camp.gm.read(route), name="Husk", health=0))
    assert (response.status_code, "Husk" in library(camp), camp.version) == (422, False, 0)


def test_one_that_was_stored_with_no_health_comes_to_no_table(camp):
    guard = library(camp)["Guard"]
    guard.sheet = replace(guard.sheet, health=0)
    guard.save()
    encounter = camp.table.encounters.get().pk
    for response in (
        camp.gm.send("add", enemy=guard.pk, count=1),
        camp.gm.send("encounters", encounter=encounter),
        camp.gm.send("add-group", encounter, enemy=guard.pk, count=1),
    ):
        assert "Guard has no health" in response.text
    assert camp.version == 0


def test_the_last_weapon_of_a_long_catalogue_is_found_by_its_name(camp):
    catalogue.store(camp.pk, (Item(name=f"Zweihänder {n}", kind=Kind.MELEE) for n in range(400)))
    assert '<option value="Zweihänder 399">' in camp.gm.read("new-enemy")
    assert "no such item" in new_enemy(camp, name="Thug", weapon="Zweihänder").text
    new_enemy(camp, name="Thug", weapon=" ZWEIHÄNDER 399")
    assert [item.name for item in library(camp)["Thug"].sheet.weapons] == ["Zweihänder 399"]


def test_a_full_library_is_listed_whole_and_searched(camp):
    Enemy.objects.bulk_create(Enemy.of(camp.pk, Fighter(name=f"Ork {n}")) for n in range(495))
    encounter = camp.table.encounters.get().pk
    for route in (["prepare"], ["add"], ["add-group", encounter]):
        assert camp.gm.read(*route).count("<b>Ork ") == 495
        assert camp.gm.read(*route, q="494 oRK").count("<b>Ork ") == 1


def test_namesakes_are_numbered_and_say_how_they_differ(camp):
    first = library(camp)["Guard"].sheet
    second = Enemy.of(camp.pk, replace(first, reflexes=11))
    second.save()
    camp.gm.send("add-group", camp.table.encounters.get().pk, enemy=second.pk, count=4)
    page = camp.gm.read("prepare")
    assert all(each in page for each in ("2 × Guard (1)", "4 × Guard (2)", "· Reflexes 11"))
    camp.gm.send("add", enemy=second.pk, count=1)
    assert camp["Guard"].reflexes == 11
