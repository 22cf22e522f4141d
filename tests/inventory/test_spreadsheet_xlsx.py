import datetime
import re
import tracemalloc

import pytest

from inventory.spreadsheet.package import MAX_UNPACKED
from sns_site.rules.model.items import Item

from .spreadsheets import FIRST_SHEET, GERMAN_ROWS, ITEMS, packed, parts_of, read, refusal, workbook

HEADER, *ROWS = GERMAN_ROWS
CLEAN = parts_of(workbook(Waffen=GERMAN_ROWS))


def with_rows(xml, **parts):
    sheet = CLEAN[FIRST_SHEET].replace(b"</sheetData>", xml.encode() + b"</sheetData>")
    return packed(CLEAN | {FIRST_SHEET: sheet} | {f"xl/{k}.xml": v for k, v in parts.items()})


def test_typed_numbers_below_a_title():
    rows = [[None, *(float(c) if c.isdigit() else c or None for c in row)] for row in GERMAN_ROWS]
    assert read(workbook(Waffen=[[], ["Katalog", datetime.date(2020, 1, 2)], *rows])).items == ITEMS


def test_every_visible_sheet_with_names_is_read():
    contents = read(
        workbook(
            Hinweise=[["Bitte nichts löschen"]],
            Waffen=[HEADER, *ROWS[:3]],
            Alt=[["Name"], ["Keule"]],
            Rest=[row[::-1] for row in (HEADER, *ROWS[3:])],
            hidden=["Alt"],
        )
    )
    assert contents.items == ITEMS
    assert contents.remarks[0].endswith("left out: Hinweise, Alt")


def test_a_name_on_two_sheets_is_ambiguous():
    message = refusal(workbook(A=[["name"], ["Axt"]], B=[["name", "bonus"], [], ["Axt", 1]]))
    assert message.startswith("Sheet “B”, row 3, column A")
    assert "Sheet “A”, row 2" in message


def test_numbers_read_as_they_are_shown():
    (item,) = read(workbook(A=[["name", "note", "bonus"], [1911, 7.62, 0.1 * 3 * 10]])).items
    assert (item.name, item.note, item.bonus) == ("1911", "7.62", 3)


@pytest.mark.parametrize(
    ("value", "cause"),
    [(datetime.date(2020, 2, 1), "a date"), (True, "truth value"), ("#REF!", "of a formula")],
)
def test_what_a_spreadsheet_made_of_a_name_is_refused(value, cause):
    message = refusal(workbook(A=[["name"], [value]]))
    assert message.startswith("Sheet “A”, row 2, column A (name)")
    assert cause in message


def test_a_date_beyond_every_calendar_is_refused():
    parts = parts_of(workbook(A=[["name"], [datetime.date(2020, 1, 1)]]))
    parts[FIRST_SHEET] = parts[FIRST_SHEET].replace(b"43831", b"-1e308")
    assert "damaged" in refusal(packed(parts))


def test_a_formula_gives_its_saved_result():
    row = '<row r="7"><c r="A7" t="str"><f>"A"&amp;"xt"</f><v>Axt</v></c></row>'
    assert read(with_rows(row)).items[-1].name == "Axt"


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="B7"><f>1+1</f><v></v></c>',
        '<c r="B7"><f>1+1</f></c>',
        '<c><f t="shared" si="0"/>\n<v/></c>',
        '<c r="B7"><f>1+1</f><v>0</v></c>',
    ],
    ids=["empty", "absent", "shared", "0 in a workbook that asks to be calculated"],
)
def test_a_formula_without_a_result_is_named(cell):
    message = refusal(with_rows(f'<row r="7"><c r="A7" t="str"><v>Äxte</v></c>{cell}</row>'))
    assert message.startswith("Sheet “Waffen”, row 7, column B (Art)")
    assert "no saved result" in message


def test_a_formula_may_give_0_or_an_empty_text():
    parts = parts_of(workbook(A=[["name", "bonus", "note"], ["Axt", "=1-1", '=""']]))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', b"")
    sheet = re.sub(rb"1-1</f><v ?(/>|></v>)", b"1-1</f><v>0</v>", parts[FIRST_SHEET])
    parts[FIRST_SHEET] = sheet.replace(b'r="C2"', b'r="C2" t="str"')
    assert read(packed(parts)).items == [Item(name="Axt")]


def test_a_formula_in_a_column_that_is_left_out_needs_no_result():
    assert read(workbook(A=[["name", "Gewicht"], ["Axt", "=1+1"]])).items == [Item(name="Axt")]


@pytest.mark.parametrize("column", ["name", "ammo", "material"])
def test_a_calibre_that_became_a_number_is_refused(column):
    row = {"name": "Gewehr", column: 5.56}
    assert "loses its comma or point" in refusal(workbook(A=[list(row), list(row.values())]))
    assert read(workbook(A=[["name"], ["5,56"]])).items == read("name;level\n5,56;0").items


def test_a_huge_area_without_values_does_no_harm():
    parts = parts_of(with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))
    parts[FIRST_SHEET] = re.sub(rb'ref="A1:\w+"', b'ref="A1:XFD1048576"', parts[FIRST_SHEET])
    assert read(packed(parts)).items == ITEMS


@pytest.mark.parametrize(
    "rows",
    [
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        '<row r="7"><c r="xfd1048576"><v>1</v></c></row>',
        '<row r="1048576">' + "<c/>" * 16000 + "<c><v>1</v></c></row>",
    ],
    ids=["far corner", "cell outside its row", "places left implicit"],
)
def test_a_small_file_with_a_huge_sheet_is_refused(rows):
    assert "spans more than" in refusal(with_rows(rows))


def test_a_huge_count_of_shared_texts_is_refused():
    assert "spans more than" in refusal(with_rows("", sharedStrings='<sst uniqueCount="9999999"/>'))


def test_a_long_text_shared_by_many_cells_is_refused():
    rows = '<row><c t="s"><v>0</v></c></row>' * 5000
    texts = f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>"
    assert "unpacks to more" in refusal(with_rows(rows, sharedStrings=texts))


def test_a_bomb_is_refused_unpacked():
    bomb = with_rows(" " * MAX_UNPACKED)
    tracemalloc.start()
    message = refusal(bomb)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "unpacks to more than 40 MB" in message
    assert peak < 2_000_000


@pytest.mark.parametrize(
    "content",
    [
        packed(CLEAN)[:-100],
        packed({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
        b"\xd0\xcf\x11\xe0" + bytes(600),
        with_rows("<row>"),
        with_rows("", sharedStrings='<!DOCTYPE sst [<!ENTITY a "b">]><sst/>'),
    ],
    ids=["cut off", "ODS", "XLS", "bad XML", "entities"],
)
def test_other_containers_are_refused(content):
    assert "Save it as XLSX or CSV" in refusal(content)
