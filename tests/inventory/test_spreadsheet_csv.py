import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from inventory.models import MAX_ENTRIES
from inventory.spreadsheet.sheets import MAX_BYTES, MAX_CELLS, MAX_ROWS
from sns_site.rules.model.items import Kind, Mode, RepairClass
from sns_site.text import CODE_PAGES, text_and_encoding

from .spreadsheets import ENGLISH, GERMAN, ITEMS, read, refusal

ALIKE = {
    "English": ENGLISH,
    "German": GERMAN,
    "tabs": GERMAN.replace(";", "\t"),
    "bars": GERMAN.replace(";", "|"),
    "sep line": "sep=:\r\n" + GERMAN.replace(";", ":"),
    "Windows-1252": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old line ends": GERMAN.replace("\n", "\r"),
    "BOM": GERMAN.encode("utf-8-sig"),
    "UTF-16": GERMAN.replace(";", "\t").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + GERMAN).encode("utf-16-be"),
    "titles": "Waffen, Rüstungen, Kram, Stand Mai\nName:;Unsere Runde\n;;;\n" + GERMAN,
    "empty rows": "\n\n" + GERMAN.replace("\n", "\n;;;;\n \n"),
    "empty columns": "".join(f";;{line};;\n" for line in GERMAN.splitlines()),
    "short rows": "\n".join(line.rstrip(";") for line in GERMAN.splitlines()),
    "padding": GERMAN.replace(";", " \N{NO-BREAK SPACE}; "),
    "repeated header and rows": GERMAN + GERMAN,
    "separate accents": GERMAN.replace("ü", "u\N{COMBINING DIAERESIS}"),
    "dashes for nothing": GERMAN.replace("Patronen;Munition;;;;", "Patronen;Munition;-;–;-;-"),
    "sums and rules": "```\n" + GERMAN + "-----\nSumme;;;9;8\n",
}


def only(column, text):
    (item,) = read(f'name;{column}\nThing;"{text}"').items
    return getattr(item, column)


@pytest.mark.parametrize("content", ALIKE.values(), ids=ALIKE)
def test_reads_like_the_clean_file(content):
    assert read(content).items == ITEMS


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aäßÄ€°½§–×µ;\n🗡"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_messy_text_is_not_taken_for_another_encoding(text, encoding):
    content = f"name\n{text}".encode(encoding)
    assert {str(text_and_encoding(content, each)) for each in CODE_PAGES} == {f"name\n{text}"}


def test_a_spelling_that_depends_on_the_encoding_is_pointed_out():
    (remark,) = read("name\nSeil\nSäbel".encode("mac_roman")).remarks
    assert "read as Windows-1252. If “SŠbel” is misspelt" in remark
    assert read("name\nSäbel").remarks == read(b"name\nSeil").remarks == []


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ('"Alte" Axt\t1\nRohr 5"\t2', ['"Alte" Axt', 'Rohr 5"']),
        ('"Alte Axt\t1\nRohr 5"\t2', ['"Alte Axt', 'Rohr 5"']),
        ('"""Alte"" Axt"\t1\n"Seil"\t2', ['"Alte" Axt', "Seil"]),
    ],
)
def test_quotation_marks_between_tabs(rows, names):
    assert [item.name for item in read(f"name\tbonus\n{rows}").items] == names


def test_terms_ignore_case_and_punctuation():
    (item,) = read("NAME,ART,Repair Class,max-wear\nX,RUESTUNG,hightech rüstung,3").items
    assert (item.kind, item.repair, item.max_wear) == (Kind.ARMOUR, RepairClass.HIGHTECH_ARMOUR, 3)


@pytest.mark.parametrize(
    ("text", "modes"),
    [
        ("Hail of bullets double shot", {Mode.HAIL, Mode.DOUBLE}),
        ("Grenade throw", {Mode.GRENADE}),
        ("grenade, throw", {Mode.GRENADE, Mode.THROW}),
        ("FEUERSTOSS / salvo; Kugelhagel", {Mode.BURST, Mode.SALVO, Mode.HAIL}),
        ("", {Mode.NORMAL}),
        ("keine", set()),
    ],
)
def test_modes(text, modes):
    assert only("modes", text) == modes


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(("2,0", 2), ("2.00", 2), ("+2", 2), ("−2", -2), ("– 2", -2), ("'+2", 2), ("0,000", 0)),
        *(("1 200", 1200), ("1.200,00", 1200), ("1,200.0", 1200), ("1,20E+01", 12)),
    ],
)
def test_numbers(text, number):
    assert only("bonus", text) == number


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("bonus", "2,5", "whole number"),
        ("bonus", "1 2", "whole number"),
        ("bonus", "1W6", "whole number"),
        ("bonus", "1.000", "fraction or thousands"),
        ("bonus", "10000", "9999"),
        ("magazine", "-1", "greater than or equal to 0"),
        ("kind", "wand", "Melee weapon, Knuckles"),
        ("modes", "aimed abnormal", "Normal, Aimed"),
        ("modes", "?", "Normal, Aimed"),
        ("ammo", "#NAME?", "error of a formula"),
    ],
)
def test_a_bad_cell_is_named(column, text, cause):
    message = refusal(f"Title\n\nname;{column}\nGood;\nBad;{text}")
    assert message.startswith(f"Row 5, column B ({column}), “{text}”: ")
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no row of column names"),
        ("Titel;Art\nSeil;Sonstiges", "no row of column names"),
        ("name;kind\n;tool", "Row 2, column A (name): The item needs a name."),
        ("name;kind;Art\nSeil", "Row 1, column C (Art), “Art”: An earlier column"),
        ("name;level\nSeil;1\nSEIL;2", "“SEIL”: Another item has this name. See: Row 2."),
        ("name,note\nSeil,lang, dünn", "Row 2, column C, “dünn”: The row has more cells"),
        ('name;note\nSeil;"lang\nAxt;"scharf"', "Row 2: a quotation mark"),
        ("sep=;\nname;level\nSeil;x", "Row 2, column B"),
        ("name\n" + "x" * 81, "at most 80 characters"),
        ("name\nbell\a", "one line of plain text"),
        (b"name\n\x81\x8d", "neither XLSX nor CSV"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "null bytes"),
    ],
)
def test_a_bad_file_gets_its_cause(content, cause):
    assert cause in refusal(content)


def test_the_first_problems_are_listed_together_in_the_readers_language():
    with translation.override("de"):
        lines = refusal("Name;Bonus\n" + "Axt;viel\n" * 30).splitlines()
    assert lines[9].startswith("Zeile 11, Spalte B (Bonus), „viel“")
    assert len(lines) == 11


def test_what_is_left_out_is_named():
    assert read("name;Gewicht;level\nSeil;3;1\nAxt;4;2\nTotal;7;3").remarks == [
        "Unknown columns, left out: B (Gewicht)",
        "Rows that are no items, left out: Total",
    ]


def test_a_list_of_names_is_enough():
    assert [item.name for item in read("Name\nSeil, 10 m\n't Mes").items] == [
        "Seil, 10 m",
        "'t Mes",
    ]


def test_a_line_break_in_a_cell_becomes_a_space():
    assert only("note", "long\r\nand thin") == "long and thin"


def test_a_part_without_a_material_is_made_of_itself():
    items = read("name;kind;material\nLeder;part\nWaffenteile A;part\nBlech;part;Schrott").items
    assert [item.material for item in items] == ["Leder", "parts_a", "scrap"]


def test_limits():
    names = "name\n" + "".join(f"Item {number}\n" for number in range(MAX_ROWS))
    assert len(read(names).items) == MAX_ENTRIES
    assert "more than 10000 items" in refusal(names + "One more")
    assert "larger than 40 MB" in refusal(b" " * (MAX_BYTES + 1))
    assert "cells" in refusal("name;kind\n" + ";" * MAX_CELLS)
