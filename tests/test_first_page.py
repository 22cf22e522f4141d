"""The first page tells tables apart, and lets their GM rename them."""

import re

from sns_site.tables.access.seating import seat_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Checkpoint, Role
from tests.support.table import Table, enemy, hero


def entries(browser):
    return re.findall(r"<li data-setting.*?</li>", browser.get("/").text)


def test_tables_of_one_name_differ_even_if_all_else_is_the_same(sit):
    first, second = (sit(Table("ticks", hero("Anna"))) for _ in range(2))
    assert first.pk[:4] + "<" not in entries(first.gm)[0]
    first.gm.get(seat_of(second.pk, Role.GM).get_absolute_url(), follow=True)
    newer, older = entries(first.gm)
    assert f">{second.pk[:4]}<" in newer
    assert f">{first.pk[:4]}<" in older


def test_an_entry_shows_the_rules_and_the_party_but_no_secret(sit):
    sitting = sit(Table("rounds", hero("Anna"), hero("Mole", hidden=True), enemy("Sniper")))
    (entry,) = entries(sitting.player("Anna"))
    assert all(text in entry for text in ("Wasteland", "Anna", 'data-setting="wasteland"'))
    assert not any(text in entry for text in ("Mole", "Sniper", "/rename/"))


def test_a_table_that_cannot_be_read_is_listed_all_the_same(sit):
    gm = sit(Table("ticks", hero("Anna"))).gm
    for damage in ({"state": b"broken"}, {"format": 99}):
        Checkpoint.objects.update(**damage)
        assert "Docks" in entries(gm)[0]


def test_the_gm_renames_a_table_for_everyone(sit):
    sitting = sit(Table("ticks", hero("Anna")))
    anna, address = sitting.player("Anna"), sitting.gm.url("rename-table")
    assert address in entries(sitting.gm)[0]
    for bad in (" ", "x" * 81):
        assert sitting.gm.post(address, {"name": bad}).status_code == 422
    assert sitting.gm.post(address, {"name": "<Friday>"}).status_code == 302
    assert current(sitting.pk).name == "<Friday>"
    assert "&lt;Friday&gt;" in entries(anna)[0]
