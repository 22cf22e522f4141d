import re
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inventory import catalogue
from inventory.models import CatalogueEntry
from sns_site.rules.items import Item
from tests.rules.table import Table, hero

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
    return re.search(r'name="previewed" value="(\w+)"', preview.text)[1]


def test_the_preview_tells_new_from_replaced_and_saves_nothing(table):
    before = stored(table)
    preview = upload(table.gm, GERMAN)
    assert re.findall(r"<dd>(\d+)</dd>", preview.text) == ["4", "1"]
    rows = re.findall(r"<li>.*?<b>(.*?)</b>(.*?)</li>", preview.text)
    assert [name for name, rest in rows if "replaces" in rest] == ["Säbel"]
    assert stored(table) == before


def test_saving_replaces_namesakes_and_keeps_the_rest(table):
    saved = upload(table.gm, GERMAN, previewed=digest(upload(table.gm, GERMAN)))
    assert saved["HX-Refresh"]
    assert set(stored(table)) == {*ITEMS, Item(name="Seil")}
    assert [str(entry) for entry in CatalogueEntry.objects.filter(sample=True)] == ["Seil"]


def test_a_file_that_changed_since_its_preview_is_previewed_again(table):
    response = upload(table.gm, "name\nAxt", previewed=digest(upload(table.gm, GERMAN)))
    assert "Axt" in response.text
    assert len(stored(table)) == 2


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
    assert "previewed" not in response.text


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
