import pytest

from combat.models import Encounter, Enemy
from sns_site.rules.fighters import Answers
from sns_site.tables.models import Role
from sns_site.tables.seating import seat_of
from tests.forms import filled
from tests.rules.table import Table, hero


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


def test_a_library_is_copied_only_from_a_table_that_this_browser_runs(camp, sit):
    source = sit(Table("rounds", hero("Jo")))
    camp.gm.get(seat_of(source.pk, Role.PLAYER, source["Jo"].id).get_absolute_url())
    assert camp.gm.send("copy-from", source.pk).status_code == 404
    camp.gm.get(seat_of(source.pk, Role.GM).get_absolute_url())
    for _ in range(2):
        camp.gm.send("copy-from", source.pk)
    assert (len(library(camp)), camp.table.encounters.count()) == (10, 2)
    assert camp.table.catalogue.filter(key="machete").exists()
