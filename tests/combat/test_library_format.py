"""Library enemies and catalogue items are upgraded when read, as states are."""

import pytest

from inventory import catalogue
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.tables.journal import storage
from tests.support.table import Table


def marked(data):
    return data | {"name": data["name"] + "!"}


@pytest.fixture
def older_table(sit, monkeypatch):
    """A table that was saved one format ago. The upgrade adds a mark to each name."""
    table = sit(Table("mixed")).table
    monkeypatch.setattr(storage, "UPGRADES", [*storage.UPGRADES, {Fighter: marked, Item: marked}])
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    monkeypatch.setattr("sns_site.tables.models.FORMAT", storage.FORMAT)
    return table


def test_an_enemy_is_upgraded_once_however_often_it_is_saved(older_table):
    enemy = older_table.enemies.get(data__name="Guard")
    enemy.sheet = enemy.sheet
    enemy.save()
    assert older_table.enemies.get(pk=enemy.pk).sheet.name == "Guard!"


def test_an_item_is_upgraded_until_it_is_stored_again(older_table):
    assert older_table.catalogue.get(key="revolver").item.name == "Revolver!"
    catalogue.store(older_table.pk, [Item(name="Revolver")])
    assert older_table.catalogue.get(key="revolver").item.name == "Revolver"
