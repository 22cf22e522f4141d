"""Preparing an encounter's scene, and bringing it to the table."""

import pytest

from combat.models import Encounter, Group
from combat.preparation.forms import GroupForm
from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Side
from sns_site.transfer.reading import import_table
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero, sword

pytestmark = pytest.mark.django_db


@pytest.fixture
def camp(sit):
    return sit(Table("mixed", hero("Anna"), field=True))


def pk_of(camp, name):
    return camp.table.enemies.get(data__name=name).pk


def planned(camp, *groups, **scene):
    camp.gm.send("new-encounter", **filled(camp.gm.read("new-encounter"), name="Raid", **scene))
    encounter = camp.table.encounters.get(name="Raid")
    for name, fields in groups:
        data = {"enemy": pk_of(camp, name), "count": 1} | fields
        assert camp.gm.send("add-group", encounter.pk, **data).status_code == 200
    return encounter


def edit(camp, group, **changes):
    form = filled(camp.gm.read("edit-group", group.pk), **changes)
    response = camp.gm.send("edit-group", group.pk, **form)
    group.refresh_from_db()
    return response


@pytest.fixture
def raid(camp):
    return planned(
        camp,
        ("Guard", {"count": 2}),
        ("Sniper", {"distance": 60, "hidden": "on"}),
        ("Captain", {"arrives": 40, "places": "−12, 4"}),
        ("Dock thug", {"count": 3, "waits": "on"}),
        surprised="party",
        opening=25,
        has_cover="",
        notes="They want <b>the key</b>.\r\nThey bargain.",
    )


def test_the_fight_starts_as_it_was_prepared(camp, raid):
    camp.gm.send("encounters", encounter=raid.pk)
    at = {name: camp[name].at for name in ("Anna", "Guard 1", "Sniper", "Captain")}
    assert at == {"Anna": (0, 0), "Guard 1": (25, 0), "Sniper": (60, 0), "Captain": (-12, 4)}
    assert (camp.state.fight.has_cover, camp["Captain"].arrival.at) == (False, 40)
    assert "Surprised: Party" in camp.gm.read("whole-log")
    for page in ("fight", "whole-log", "recap", "gear"):
        text = camp.player("Anna").read(page)
        assert not any(secret in text for secret in ("Sniper", "Captain", "Dock thug", "the key"))
    assert "Bring in: 3 × Dock thug" in camp.gm.read("add")


def test_the_notes_are_text_and_the_search_finds_them(camp, raid):
    page = camp.gm.read("prepare", q="BARGAIN")
    assert ("&lt;b&gt;the key" in page, "Ambush" in page) == (True, False)


def test_all_of_it_survives_export_and_import(camp, raid):
    copy = import_table(camp.gm.read("export").encode()).encounters.get(name="Raid")
    assert (copy.deploy(), copy.notes) == (raid.deploy(), raid.notes)


def test_saving_the_forms_unchanged_changes_nothing(camp, raid):
    before = raid.deploy()
    for group in raid.groups.all():
        assert edit(camp, group).status_code == 200
    camp.gm.send("edit-encounter", raid.pk, **filled(camp.gm.read("edit-encounter", raid.pk)))
    assert Encounter.objects.get(pk=raid.pk).deploy() == before


def test_a_new_distance_moves_the_whole_formation(camp, raid):
    guards = raid.groups.first()
    edit(camp, guards, places="30, 40; 32, 40", enemy=pk_of(camp, "Automaton"))
    edit(camp, guards, distance=5)
    assert (str(guards), guards.points) == ("2 × Automaton", ((3, 4), (5, 4)))
    edit(camp, guards, distance="")
    assert guards.points == ()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"arrives": 5, "waits": "on"}, "not both"),
        ({"places": "9999, 0"}, "2000"),
        ({"places": "here"}, "two whole numbers"),
        ({"distance": -3}, "greater than or equal to 0"),
        ({"count": 0}, "greater than or equal to 1"),
    ],
)
def test_a_bad_group_is_refused_with_its_reason(camp, raid, changes, complaint):
    before = raid.deploy()
    assert complaint in edit(camp, raid.groups.first(), **changes).text
    assert raid.deploy() == before


def test_an_empty_encounter_starts_no_fight(camp):
    response = camp.gm.send("encounters", encounter=planned(camp).pk)
    assert ("no enemies yet" in response.text, camp.state.fight) == (True, None)


def test_the_samples_shooter_stands_far_back_where_there_is_a_field(camp, sit):
    plain = sit(Table("mixed", hero("Anna")))
    for table in (camp, plain):
        table.gm.send("encounters", encounter=table.table.encounters.get().pk)
    assert camp["Sniper"].at[0] >= 2 * camp["Captain"].at[0]
    assert {fighter.at for fighter in plain.state.fighters.values()} == {None}


def test_a_library_enemy_is_sent_for_in_mid_fight(camp):
    camp.gm.press(c.Start())
    camp.gm.press(c.Set(who=camp["Anna"].id, at=(50, 50)))
    now = camp.state.fight.now
    camp.gm.send("add", enemy=pk_of(camp, "Guard"), count=1, distance=8, arrives="+30")
    assert (camp["Guard"].at, camp["Guard"].arrival.at) == ((58, 50), now + 30)
    late = camp.gm.send("add", enemy=pk_of(camp, "Sniper"), count=1, arrives=now - 1)
    assert "That time has passed" in late.text


def test_the_board_is_saved_as_it_stands(camp, raid):
    camp.gm.send("encounters", encounter=raid.pk)
    for command in (
        c.Join(enemy("Stranger", sword(), health=4, max_health=7, at=(9, 9))),
        c.Join(enemy("Corpse", health=0)),
        c.Set(who=camp["Guard 2"].id, at=(-5, -9), health=1),
        c.Set(who=camp["Anna"].id, at=(1, 1)),
    ):
        assert camp.gm.press(command).status_code == 200

    def scene():
        x, y = camp["Anna"].at
        enemies = (f for f in camp.state.fighters.values() if f.side is Side.ENEMIES and not f.down)
        return {
            f.name: (f.at[0] - x, f.at[1] - y, f.hidden, f.arrival and f.arrival.at, f.max_health)
            for f in enemies
        }

    before, library = scene(), camp.table.enemies.count()
    camp.gm.send("save-board", **filled(camp.gm.read("save-board"), name="Again"))
    assert camp.table.enemies.count() == library + 1
    camp.gm.press(c.WrapUp())
    camp.gm.send("encounters", encounter=camp.table.encounters.get(name="Again").pk)
    assert (scene(), camp["Stranger"].health, camp.state.fight.has_cover) == (before, 7, False)


def test_a_board_of_too_many_kinds_saves_nothing(camp):
    for number in range(21):
        camp.gm.press(c.Join(enemy("Rat", health=1 + number)))
    before = camp.table.enemies.count(), Group.objects.count()
    assert "at most 20 groups" in camp.gm.send("save-board", name="Rats").text
    assert (camp.table.enemies.count(), Group.objects.count()) == before


def test_once_the_first_wave_is_down_the_gm_is_offered_the_next(camp):
    waves = planned(camp, ("Guard", {}), ("Captain", {"waits": "on"}))
    camp.gm.send("encounters", encounter=waves.pk)
    assert "Bring in" not in camp.gm.read("fight")
    camp.gm.press(c.Set(who=camp["Guard"].id, down=True))
    assert "Bring in: Captain" in camp.gm.read("fight")


def test_an_encounter_is_read_with_one_query_for_all_its_groups(raid, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert len(raid.deploy().groups) == 4


def test_two_requests_at_once_cannot_both_add_an_encounters_last_group(camp, raid, monkeypatch):
    def overtaken(form, group=GroupForm.group):
        Group.objects.create(encounter=raid, enemy_id=pk_of(camp, "Sniper"))
        return group(form)

    monkeypatch.setattr("combat.preparation.library.MAX_GROUPS", 5)
    monkeypatch.setattr(GroupForm, "group", overtaken)
    response = camp.gm.send("add-group", raid.pk, enemy=pk_of(camp, "Guard"), count=1)
    assert ("at most 5 groups" in response.text, raid.groups.count()) == (True, 5)
