import datetime
import re
import tracemalloc

import pytest

from inventory.spreadsheet.package import MAX_UNPACKED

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
    (item,) = read(workbook(A=[["name", "ammo", "bonus"], [1911, 7.62, 0.1 * 3 * 10]])).items
    assert (item.name, item.ammo, item.bonus) == ("1911", "7.62", 3)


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
    assert "unpacks to more than 35 MB" in message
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
