import re
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from inventory import catalogue
from inventory.models import CatalogueEntry
from sns_site.rules.model.items import Item
from tests.support.table import Table, hero

from .spreadsheets import GERMAN, GERMAN_ROWS, ITEMS, packed, parts_of, read, workbook

PARTS = parts_of(workbook(Waffen=GERMAN_ROWS))


@pytest.fixture
def table(sit):
    table = sit(Table("ticks", hero("Anna")))
    CatalogueEntry.objects.all().delete()
    catalogue.store(table.pk, [Item(name="SÄBEL"), Item(name="Seil")], sample=True)
    return table


def stored(table):
    return [entry.item for entry in catalogue.search(table.pk, "")]


def upload(browser, content, **data):
    content = content.encode() if isinstance(content, str) else content
    return browser.send("import-catalogue", file=SimpleUploadedFile("a.csv", content), **data)


def digest(preview):
    return re.search(r'data-previewed="(\w+)"', preview.text)[1]


def test_the_preview_tells_new_from_replaced_and_saves_nothing(table):
    before = stored(table)
    preview = upload(table.gm, GERMAN)
    assert "New: 4 · Changed: 1 · Already the same: 0" in preview.text
    rows = re.findall(r"<li>.*?<b>(.*?)</b>(.*?)</li>", preview.text, re.DOTALL)
    assert [name for name, rest in rows if "changed" in rest] == ["Säbel"]
    assert stored(table) == before


def test_saving_replaces_namesakes_and_keeps_the_rest(table):
    saved = upload(table.gm, GERMAN, previewed=digest(upload(table.gm, GERMAN)))
    assert "Imported. New: 4 · Changed: 1" in saved.text
    assert set(stored(table)) == {*ITEMS, Item(name="Seil")}
    assert [str(entry) for entry in CatalogueEntry.objects.filter(sample=True)] == ["Seil"]


def test_a_file_that_changed_since_its_preview_is_previewed_again(table):
    response = upload(table.gm, "name\nAxt", previewed=digest(upload(table.gm, GERMAN)))
    assert "Axt" in response.text
    assert "has changed since the preview" in response.text
    assert len(stored(table)) == 2


def save(table, content, **data):
    return upload(table.gm, content, previewed=digest(upload(table.gm, content, **data)), **data)


def differences(preview):
    return [strip_tags(each) for each in re.findall(r"<small>(.*?→.*?)</small>", preview.text)]


def test_an_absent_column_changes_nothing_and_an_empty_cell_is_the_usual_value(table):
    catalogue.store(table.pk, ITEMS)
    sabre, rifle, *_others = ITEMS
    content = "name;bonus;magazine\nSäbel;;0\nGroßes Gewehr;3;20\nPatronen"
    preview = upload(table.gm, content)
    assert "New: 0 · Changed: 2 · Already the same: 1" in preview.text
    assert differences(preview) == ["Bonus: 2 → 0", "Magazine: 12 → 20"]
    save(table, content)
    changed = {replace(sabre, bonus=0), replace(rifle, magazine=20, loaded=20)}
    assert set(stored(table)) == {*changed, *ITEMS[2:], Item(name="Seil")}


def test_each_sheet_changes_only_its_own_columns(table):
    catalogue.store(table.pk, ITEMS)
    book = workbook(
        A=[["name", "bonus"], ["Säbel", 5]], B=[["name", "note"], ["Würfelgranate", "!"]]
    )
    assert differences(upload(table.gm, book)) == ["Bonus: 2 → 5", "Note: – → !"]


@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_an_export_changes_nothing_and_later_restores_what_was_edited(sit, rules):
    table = sit(Table(rules))
    before, export = stored(table), table.gm.get(table.gm.url("export-catalogue")).content
    assert "already has all of this" in upload(table.gm, export).text
    catalogue.store(table.pk, [replace(item, bonus=9, note="Edited") for item in before])
    save(table, export)
    assert stored(table) == before


def test_an_entry_edited_since_the_preview_is_not_overwritten(table):
    previewed = digest(upload(table.gm, GERMAN))
    catalogue.store(table.pk, [Item(name="Säbel", damage=9)])
    assert "Damage: 9 → 2" in differences(upload(table.gm, GERMAN, previewed=previewed))
    assert len(stored(table)) == 2


def test_every_change_is_shown_however_many(table):
    catalogue.store(table.pk, [Item(name=f"Item {n}") for n in range(300)])
    content = "name;bonus\n" + "".join(f"Item {n};1\n" for n in range(300))
    assert len(differences(upload(table.gm, content))) == 300


@pytest.mark.parametrize("code_page", ["mac_roman", "cp850"])
def test_a_file_from_a_mac_or_dos_is_read_once_its_encoding_is_chosen(table, code_page):
    content = GERMAN.encode(code_page)
    assert "hoose another encoding" in upload(table.gm, content).text
    save(table, content, code_page=code_page)
    assert set(stored(table)) == {*ITEMS, Item(name="Seil")}


def test_a_huge_file_shows_its_first_rows(table):
    text = upload(table.gm, "name\n" + "".join(f"Item {n}\n" for n in range(1, 301))).text
    assert "Item 50<" in text
    assert "Item 51<" not in text
    assert "250 more" in text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_five_thousand_rows_are_quick(table, kind):
    header, *samples = GERMAN_ROWS
    rows = [header, *([f"{name} {n}", *rest] for n in range(1000) for name, *rest in samples)]
    content = workbook(A=rows) if kind == "xlsx" else "\n".join(map(";".join, rows))
    upload(table.gm, GERMAN)
    start = time.process_time()
    previewed = digest(upload(table.gm, content))
    middle = time.process_time()
    upload(table.gm, content, previewed=previewed)
    end = time.process_time()
    print(f"{kind}: preview {middle - start:.2f} s, save {end - middle:.2f} s")
    assert len(stored(table)) == 5002
    assert end - start < 4


def test_one_bad_cell_stops_everything(table):
    response = upload(table.gm, GERMAN + "Axt;<b>")
    assert response.status_code == 422
    assert "Row 7, column B (Art), “&lt;b&gt;”" in response.text
    assert "data-previewed" not in response.text


def test_names_stay_text_in_the_preview(table):
    assert "<img" not in upload(table.gm, "name;note;<img>\n<img>;<img>;1").text


def test_a_catalogue_that_filled_up_since_the_preview_takes_nothing(table, monkeypatch):
    previewed = digest(upload(table.gm, GERMAN))
    monkeypatch.setattr(catalogue, "MAX_ENTRIES", 5)
    assert "at most 5 items" in upload(table.gm, GERMAN, previewed=previewed).text
    assert {item.name for item in stored(table)} == {"SÄBEL", "Seil"}


def test_the_preview_says_when_there_is_no_room(table):
    names = "name\n" + "".join(f"Item {n}\n" for n in range(9999))
    assert "at most 10000 items" in upload(table.gm, names).text


def test_a_file_is_needed(table):
    assert "Choose a file." in table.gm.send("import-catalogue").text


def test_the_export_holds_this_tables_entries(table, sit):
    sit(Table("rounds"))
    response = table.gm.get(table.gm.url("export-catalogue"))
    assert response["Content-Disposition"] == 'attachment; filename="Catalogue.csv"'
    assert read(response.content).items == stored(table)


def test_only_the_gm_imports_and_exports(table):
    for browser, status in ((table.player("Anna"), 403), (table.browser(), 404)):
        assert upload(browser, GERMAN).status_code == status
        assert browser.get(browser.url("export-catalogue")).status_code == status


@st.composite
def damaged(draw, content):
    pieces = st.sampled_from([b'"', b";", b"\n", b"0", b"99999999999", b"-", b"Z", b"\xff"])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        patch = draw(pieces | st.binary(max_size=4))
        content = content[:at] + patch + content[at + draw(st.integers(0, 4)) :]
    return content


@st.composite
def damaged_inside(draw):
    name = draw(st.sampled_from([name for name in PARTS if re.search("book|sheet|styles", name)]))
    return packed(PARTS | {name: draw(damaged(PARTS[name]))})


junk = st.one_of(
    st.binary(),
    st.text().map(lambda text: f"name;bonus;modes;kind\n{text};{text};{text}".encode()),
    damaged(GERMAN.encode()),
    damaged(GERMAN.encode("utf-16")),
    damaged(packed(PARTS)),
    damaged_inside(),
)


@settings(
    derandomize=True,
    max_examples=400,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(junk)
def test_junk_is_answered_and_changes_nothing(table, content):
    before = stored(table)
    assert upload(table.gm, content, previewed="0").status_code in (200, 422)
    assert stored(table) == before
