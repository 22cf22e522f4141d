import re

import pytest
from django.utils import translation

from inventory import catalogue
from inventory.models import CatalogueEntry
from inventory.samples import sample_items
from inventory.spreadsheet.writer import write_items
from sns_site.rules.model.items import Item, Kind, Mode, RepairClass, Speed
from sns_site.rules.presets import PRESETS
from tests.support.table import Table, hero

from .spreadsheets import read

FORM = {
    **{"kind": "melee", "speed": "short", "modes": ["normal"], "range_step": 5},
    **dict.fromkeys(["bonus", "damage", "magazine", "protection", "max_wear", "level"], 0),
    "material": "Scrap",
    "heal": 0,
    "price": 0,
}


@pytest.fixture
def table(sit):
    return sit(Table("ticks", hero("Anna")))


def entry(table, name):
    return catalogue.search(table.pk, "").get(key=name.casefold())


def found(table, **query):
    return re.findall(r'aria-label="Delete: ([^"]*)"', table.gm.read("catalogue", **query))


def test_search_wants_every_word_in_any_case(table):
    catalogue.store(table.pk, [Item(name="Großes Öl-Fass"), Item(name="Öllampe")])
    assert found(table, q="öl") == ["Großes Öl-Fass", "Öllampe"]
    assert found(table, q="FASS GROSSES") == ["Großes Öl-Fass"]
    assert found(table, q="%") == []


def test_a_long_catalogue_has_pages(table):
    catalogue.store(table.pk, [Item(name=f"Nail {number:02}") for number in range(52)])
    assert found(table, q="nail", page=2) == ["Nail 50", "Nail 51"]


def test_a_new_item_is_stored(table):
    table.gm.send("new-entry", **FORM | {"name": "Awl", "damage": 2})
    awl = Item(name="Awl", kind=Kind.MELEE, speed=Speed.SHORT, damage=2, range_step=5)
    assert entry(table, "Awl").item == awl


def test_an_edited_sample_is_renamed_and_no_longer_a_sample(table):
    assert "sample values" in table.gm.read("catalogue", q="dagger")
    table.gm.send("edit-entry", entry(table, "Dagger").pk, **FORM, name="Dirk")
    assert found(table, q="dagger") == []
    assert not entry(table, "Dirk").sample


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"name": "SABRE"}, "already has an item"), ({"name": "Dirk", "damage": "x"}, "whole number")],
)
def test_a_refused_edit_changes_nothing(table, changes, cause):
    before = list(CatalogueEntry.objects.values())
    response = table.gm.send("edit-entry", entry(table, "Dagger").pk, **FORM | changes)
    assert response.status_code == 422
    assert cause in response.text
    assert list(CatalogueEntry.objects.values()) == before


def test_editing_and_deleting_leave_what_was_handed_out(table):
    table.gm.send("add-item", table["Anna"].id, entry=entry(table, "Dagger").pk, count=1)
    handed_out = table.item("Anna", "Dagger")
    table.gm.send("edit-entry", entry(table, "Dagger").pk, **FORM | {"name": "Dagger", "damage": 9})
    assert entry(table, "Dagger").item.damage == 9
    assert table.item("Anna", "Dagger") == handed_out
    table.gm.send("delete-entry", entry(table, "Dagger").pk)
    assert found(table, q="dagger") == []
    assert table.item("Anna", "Dagger") == handed_out


def test_players_and_other_tables_cannot_touch_it(table, sit):
    dagger, anna, stranger = entry(table, "Dagger"), table.player("Anna"), sit(Table("ticks")).gm
    assert anna.get(anna.url("catalogue")).status_code == 403
    assert anna.send("edit-entry", dagger.pk, **FORM, name="Mine").status_code == 403
    assert anna.send("delete-entry", dagger.pk).status_code == 403
    assert stranger.send("edit-entry", dagger.pk, **FORM, name="Mine").status_code == 404
    stranger.send("delete-entry", dagger.pk)
    assert entry(table, "Dagger").item == dagger.item


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_starter_set_has_some_of_everything(preset, language):
    with translation.override(language):
        items = list(sample_items(preset).values())
        exported = write_items(items)
    names = {item.name.casefold() for item in items}
    weapons = [item for item in items if item.is_weapon]
    assert 28 <= len(names) == len(items) <= 35
    assert ("rope" in names) == (language == "en")
    assert {item.kind for item in items} == set(Kind)
    assert {weapon.speed for weapon in weapons} == set(Speed)
    assert {mode for weapon in weapons for mode in weapon.modes} == set(Mode)
    assert {item.repair for item in items} >= set(RepairClass)
    assert {weapon.ammo.casefold() for weapon in weapons if weapon.ammo} <= names
    assert read(exported).items == items
