import re

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from combat.models import Encounter, Enemy, Group
from combat.preparation import library
from inventory import catalogue
from inventory.samples import sample_items
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.rules.presets import PRESETS
from sns_site.tables.access.seating import seat_of
from sns_site.tables.models import Role
from sns_site.tables.sheets.notes import save_text, text_of
from tests.support.table import Table, hero

EVERYTHING = ["enemies", "encounters", "items"]


@pytest.fixture
def camp(sit):
    return sit(Table("mixed"))


@pytest.fixture
def other_table(camp, sit):
    def make(rules="mixed"):
        other = sit(Table(rules))
        camp.gm.get(seat_of(other.pk, Role.GM).get_absolute_url())
        return other

    return make


@pytest.fixture
def source(other_table):
    """Like the camp, with one enemy, encounter and item changed, and one of each added."""
    source = other_table()
    guard = source.table.enemies.get(data__name="Guard")
    guard.sheet = replace(guard.sheet, health=17, gm_note=save_text(source.pk, "Takes bribes."))
    guard.save()
    source.table.encounters.get().groups.filter(enemy=guard).update(count=5, arrives=12)
    source.table.encounters.update(notes="They bargain.", surprised="party", opening=40)
    rat = Enemy.of(source.pk, Fighter(name="<i>Rat"))
    rat.save()
    cellar = Encounter.objects.create(
        table=source.table, name="Cellar", field=True, has_cover=False
    )
    Group.objects.bulk_create(
        Group(encounter=cellar, enemy=each, places=[[4, -2]], waits=True) for each in (rat, guard)
    )
    sabre = source.table.catalogue.get(key="sabre").item
    catalogue.store(source.pk, [replace(sabre, bonus=7), Item(name="Cheese")])
    return source


def contents(table):
    encounters = table.table.encounters.all()
    return (
        [enemy.sheet for enemy in table.table.enemies.all()],
        [(each.name, each.notes, each.deploy()) for each in encounters],
        [(entry.item, entry.sample) for entry in table.table.catalogue.all()],
    )


def fingerprint(camp, source):
    found = re.search(r'name="previewed" value="(\w+)"', camp.gm.read("copy-from", source.pk))
    return found[1] if found else ""


def copy(camp, source, **choices):
    return camp.gm.send("copy-from", source.pk, previewed=fingerprint(camp, source), **choices)


def test_the_preview_shows_what_is_new_and_what_differs(camp, source):
    before, page = contents(camp), camp.gm.read("copy-from", source.pk)
    text = strip_tags(page)
    counts = re.findall(r"New: (\d+) · Different: (\d+) · Already the same: (\d+)", text)
    samples = len(sample_items(PRESETS["mixed"]))
    assert counts == [("1", "1", "4"), ("1", "1", "0"), ("1", "1", str(samples - 1))]
    assert all(each in text for each in ("Health: 10 → 17", "Bonus: 2 → 7", "→ 5 × Guard"))
    assert "Notes: – → Takes bribes." in text
    assert "<i>" not in page
    assert contents(camp) == before


def test_nothing_is_replaced_unasked(camp, source):
    before = contents(camp)
    assert "New: 3 · Replaced: 0 · Kept: 3" in copy(camp, source).text
    for old, new in zip(before, contents(camp), strict=True):
        assert all(each in new for each in old)
        assert len(new) == len(old) + 1
    cellar = camp.table.encounters.get(name="Cellar")
    assert {group.enemy.table_id for group in cellar.groups.all()} == {camp.pk}


def test_replacing_everything_makes_the_tables_alike(camp, source):
    assert "New: 3 · Replaced: 3 · Kept: 0" in copy(camp, source, replace=EVERYTHING).text
    assert contents(camp) == contents(source)
    guard = camp.table.enemies.get(data__name="Guard").sheet
    assert text_of(camp.pk, guard.gm_note) == "Takes bribes."
    assert "nothing new to copy" in camp.gm.read("copy-from", source.pk)


@pytest.mark.parametrize("replacing", [[], *([each] for each in EVERYTHING), EVERYTHING])
def test_twice_equals_once_also_where_names_repeat(camp, source, replacing):
    for health in (3, 4, 3):
        Enemy.of(source.pk, Fighter(name="Guard", health=health)).save()
        Encounter.objects.create(table=source.table, name="Cellar")
    copy(camp, source, replace=replacing)
    once = contents(camp)
    assert [len(each) for each in once] == [len(each) for each in contents(source)]
    copy(camp, source, replace=replacing)
    assert contents(camp) == once


def test_another_scale_is_named_and_replaces_nothing(camp, other_table):
    pools, before = other_table("ticks"), contents(camp)
    catalogue.store(pools.pk, [Item(name="Cheese")])
    page = camp.gm.read("copy-from", pools.pk)
    assert ("another scale" in page, ">kept<" in page, "→" in page) == (True, True, False)
    assert "New: 1 · Replaced: 0" in copy(camp, pools, replace=EVERYTHING).text
    assert contents(camp)[:2] == before[:2]
    assert "another scale" not in camp.gm.read("copy-from", other_table("rounds").pk)


def test_a_change_since_the_preview_is_previewed_first(camp, source):
    previewed = fingerprint(camp, source)
    catalogue.store(camp.pk, [Item(name="Rope", note="Mine")])
    before = contents(camp)
    response = camp.gm.send("copy-from", source.pk, previewed=previewed, replace=EVERYTHING)
    assert "changed since the preview" in response.text
    assert contents(camp) == before


def test_a_library_without_room_takes_nothing(camp, source, monkeypatch):
    before = contents(camp)
    monkeypatch.setattr(library, "MAX_ENEMIES", 5)
    assert "at most 5 library enemies" in copy(camp, source, replace=EVERYTHING).text
    assert contents(camp) == before


def test_only_a_table_that_this_browser_runs_is_copied(camp, sit):
    foreign = sit(Table("rounds", hero("Jo")))
    camp.gm.get(seat_of(foreign.pk, Role.PLAYER, foreign["Jo"].id).get_absolute_url())
    for table in (foreign, camp):
        assert camp.gm.send("copy-from", table.pk).status_code == 404
        assert camp.gm.get(camp.gm.url("copy-from", table.pk)).status_code == 404


def test_under_another_clock_a_timed_group_comes_by_hand(camp, other_table):
    rounds = other_table("rounds")
    rounds.table.encounters.get().groups.update(arrives=3)
    assert "come by hand here" in camp.gm.read("copy-from", rounds.pk)
    copy(camp, rounds)
    assert set(camp.table.encounters.last().groups.values_list("arrives", "waits")) == {
        (None, True)
    }
    assert "nothing new to copy" in camp.gm.read("copy-from", rounds.pk)
