import csv

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from inventory.spreadsheet.sheets import MAX_BYTES, MAX_ROWS
from inventory.spreadsheet.vocabulary import FIELDS, translations
from inventory.spreadsheet.writer import write_items
from sns_site.rules.model.items import Item, Kind, Mode, RepairClass, Speed
from sns_site.rules.model.limits import MAX_MONEY, MAX_NAME, MAX_NOTE, MAX_NUMBER

from .spreadsheets import ITEMS, read, workbook

AT_RISK = [
    *("=1+1", "+3", "-x", "@A1", "'x", "'=1", "007", "1/2", "1e5", "3. Mai", "Jan 5", "5 pm"),
    *("10%", "(5)", "5 €", "WAHR", "#NAME?", "\N{FULLWIDTH EQUALS SIGN}1"),
]
HARMLESS = ["🗡️", "9mm Pistole", 'a;"b", c', "sep=,", "Name", "Summe", "Schrott", "scrap", "Mai"]


def texts(longest):
    letters = st.characters(codec="utf-8", min_codepoint=32, exclude_characters="\x7f")
    free = st.text(letters | st.sampled_from("'\";, =1e\u0301"), max_size=longest)
    return (free | st.sampled_from(AT_RISK + HARMLESS)).map(str.strip)


names = texts(MAX_NAME).filter(bool)
numbers, signed = st.integers(0, MAX_NUMBER), st.integers(-MAX_NUMBER, MAX_NUMBER)
COLUMNS = {
    "price": st.integers(0, MAX_MONEY),
    **dict.fromkeys(["name", "material"], names),
    **dict.fromkeys(["bonus", "damage"], signed),
    **dict.fromkeys(["magazine", "protection", "max_wear", "level", "heal"], numbers),
    "blast": st.none() | numbers,
    "grants": names | st.sampled_from(["", "–", "bleeding", "Bleeding", "Blutend"]),
    "kind": st.sampled_from(Kind),
    "speed": st.sampled_from(Speed),
    "modes": st.frozensets(st.sampled_from(Mode)),
    "range_step": st.integers(1, MAX_NUMBER),
    "ammo": st.none() | names,
    "repair": st.none() | st.sampled_from(RepairClass),
    "note": texts(MAX_NOTE),
}
items = st.fixed_dictionaries({field.value: COLUMNS[field] for field in FIELDS}).map(
    lambda values: Item(**values)
)


def cells(content):
    return list(csv.reader(content.decode("utf-8-sig").split("\r\n")[:-1], delimiter=";"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(items, max_size=4, unique_by=lambda item: item.name.casefold()),
    st.sampled_from(["en", "de"]),
)
def test_what_is_exported_comes_back_unchanged(catalogue, language):
    with translation.override(language):
        content = write_items(catalogue)
    assert read(content).items == catalogue


def test_german_excel_gets_a_byte_order_mark_semicolons_and_german():
    with translation.override("de"):
        content = write_items(ITEMS)
    header, _sabre, rifle, *_others = cells(content)
    assert content.startswith(b"\xef\xbb\xbf")
    assert header[:3] == ["Name", "Art", "Waffentyp"]
    assert rifle[1:6] == ["Fernkampfwaffe", "Gewehr", "3", "4", "Normal, Gezielt, Feuerstoß"]


@pytest.mark.parametrize("name", AT_RISK + HARMLESS)
def test_names_stay_text_also_when_saved_as_a_workbook(name):
    item = Item(name=name, ammo=name, note=name)
    rows = cells(write_items([item]))
    assert rows[1].count(f"'{name}" if name in AT_RISK else name) == 3
    assert read(workbook(Katalog=rows)).items == [item]


def test_the_largest_export_fits_the_upload_limit():
    name = "'" + "🗡" * (MAX_NAME - 1)
    numbers = dict.fromkeys(["range_step", "magazine", "protection", "max_wear", "level"], 9999)
    item = Item(
        **dict.fromkeys(["name", "ammo", "material", "grants"], name) | numbers,
        blast=9999, heal=9999,
        kind=Kind.KNUCKLES, bonus=-9999, damage=-9999, modes=frozenset(Mode),
        repair=RepairClass.CLOTHING, note="🗡" * MAX_NOTE,
    )  # fmt: skip
    with translation.override("de"):
        header = len(write_items([]))
        assert header + (len(write_items([item])) - header) * MAX_ROWS <= MAX_BYTES


def test_an_added_language_is_understood_on_import(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "Français")]
    assert translations("Monday") == ["Monday", "Montag", "lundi"]
