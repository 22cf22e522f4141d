"""Importing lists that were not written for this program."""

import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from inventory import catalogue
from inventory.models import CatalogueEntry
from sns_site.rules.model.items import Kind, Speed
from sns_site.rules.model.limits import MAX_NOTE
from tests.inventory.spreadsheets import read, refusal, workbook
from tests.support.forms import filled
from tests.support.table import Table

FILES = Path(__file__).parent / "catalogues"


class Dialog:
    """The import dialog, which sends its file and all its choices with every change."""

    def __init__(self, table, content):
        self.table, self.content, self.page = table, content, ""
        self.choose({})

    def choose(self, choices, **data):
        """`choices` are by the labels of the fields."""
        names = dict(re.findall(r'<label for="id_([^"]+)">([^<]*)<', self.page))
        chosen = {name: choices.pop(label) for name, label in names.items() if label in choices}
        assert not choices
        data = filled(f"<form>{self.page}</form>") | chosen | data
        file = SimpleUploadedFile("list", self.content)
        self.page = self.table.gm.send("import-catalogue", file=file, **data).text
        return self

    def save(self):
        self.choose({}, previewed=re.search(r'data-previewed="(\w+)"', self.page)[1])
        assert "Imported." in self.page
        return {item.name: item for item in catalogue.items_of(self.table.pk)}


@pytest.fixture
def dialog(sit):
    table = sit(Table("mixed"))
    CatalogueEntry.objects.all().delete()
    return lambda file: Dialog(table, (FILES / file).read_bytes() if type(file) is str else file)


def test_columns_and_kinds_in_other_words_are_guessed(dialog):
    opened = dialog("own-words.csv")
    assert "1.200 Tlr. → 1200, 2,50 Tlr. → 3" in opened.page
    assert "left out: F (Gewicht), G (Herkunft)" in opened.page
    assert [
        (item.kind, item.speed, item.damage, item.magazine, item.price, item.note)
        for item in opened.save().values()
    ] == [
        (Kind.RANGED, Speed.PISTOL, 2, 1, 85, ""),
        (Kind.RANGED, Speed.RIFLE, 4, 3, 1200, ""),
        (Kind.OTHER, Speed.STANDARD, 0, 0, 3, "Typ: Reisebedarf"),
        (Kind.MELEE, Speed.STANDARD, 2, 0, 40, ""),
    ]


def test_the_gm_gives_each_value_a_kind_and_keeps_other_columns(dialog):
    choices = {"Klingen": "melee/short", "Reisebedarf": "unwanted"}
    items = dialog("own-words.csv").choose(choices, others_into_note="on").save()
    assert (items["Stoßdegen"].speed, "Laterne" in items) == (Speed.SHORT, False)
    assert items["Stoßdegen"].note == "Gewicht: 1,1 kg · Herkunft: Hafen"


def test_dice_are_refused_until_the_gm_has_them_kept_in_the_note(dialog):
    opened = dialog("other-game.csv")
    assert "Row 2, column D (Damage), “1d4”: Enter a whole number." in opened.page
    items = opened.choose({"F (Properties)": "note"}, unreadable_into_note="on").save()
    assert (items["Arbalest"].kind, items["Arbalest"].price) == (Kind.RANGED, 1050)
    assert items["Pike"].note == "Damage: 1d10 · Properties: Heavy, reach"
    assert items["Relic blade"].note == "Cost (gp): varies · Damage: 2d6"


@pytest.mark.parametrize("separator", "\t;,|")
def test_a_file_without_a_header_loses_no_row(dialog, separator):
    content = (FILES / "bare.tsv").read_text().replace("\t", separator).encode()
    items = dialog(content).choose({"C": "damage", "D": "price"}).save()
    assert [(item.name, item.kind, item.damage, item.price) for item in items.values()] == [
        ("Crowbar", Kind.MELEE, 2, 12),
        ("Flare gun", Kind.RANGED, 1, 55),
        ("Hubcap vest", Kind.ARMOUR, 0, 20),
    ]


def test_a_title_above_a_bare_list_is_left_out_with_a_remark(dialog):
    opened = dialog(b"Loot of the depot\n\n" + (FILES / "bare.tsv").read_bytes())
    assert "above row 3" in opened.page
    assert list(opened.save()) == ["Crowbar", "Flare gun", "Hubcap vest"]


def test_one_kind_serves_a_whole_file_whose_header_the_gm_points_out(dialog):
    opened = dialog(b"Nom;Origine\nMousquet;Paris").choose({}, names_row="first")
    (item,) = opened.choose({}, usual_sort="ranged/rifle").save().values()
    assert (item.name, item.kind, item.speed) == ("Mousquet", Kind.RANGED, Speed.RIFLE)


def test_a_choice_holds_for_the_columns_of_one_name_in_every_sheet(dialog):
    book = workbook(A=[["Item", "Type", "Caps"], ["Rope", "", 3]], B=[["Caps", "Name"], [9, "Saw"]])
    items = dialog(book).choose({"C (Caps)": "price"}).save()
    assert [item.price for item in items.values()] == [3, 9]


def test_choices_do_not_carry_over_to_a_file_with_other_columns(dialog):
    opened = dialog("bare.tsv").choose({"B": ""}, usual_sort="tool")
    opened.content = b"Name;Bonus\nRope;1"
    assert opened.choose({}).save()["Rope"].kind is Kind.OTHER


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"A": ""}, "Say which column holds"),
        ({"C": "price", "D": "price"}, "An earlier column means the same"),
        ({"C": "id"}, "unreadable"),
    ],
)
def test_impossible_choices_are_refused_and_can_be_changed(dialog, choices, cause):
    page = dialog("bare.tsv").choose(choices).page
    assert (cause in page, "Which column is which" in page, "data-previewed" in page) == (
        True,
        True,
        False,
    )


def test_an_unreadable_value_leaves_the_present_one(dialog):
    dialog(b"Name;Price\nRope;7").save()
    assert dialog(b"Name;Cost\nRope;varies").save()["Rope"].price == 7


def test_a_long_note_is_cut_with_a_remark(dialog):
    opened = dialog(b"Name;Lore\nRope;" + b"x" * 900).choose({}, others_into_note="on")
    assert "cut short: Rope" in opened.page
    assert len(opened.save()["Rope"].note) == MAX_NOTE


@pytest.mark.parametrize(
    ("text", "price"),
    [
        *(("120 Kr.", 120), ("Kr. 120", 120), ("$1,500", 1500), ("1 200 €", 1200), ("30,-", 30)),
        *(("1.200,00", 1200), ("1,234,567", 1234567), ("0,5", 1), ("15gp", 15), ("–", 0)),
    ],
)
def test_prices(text, price):
    assert read(f"name;price\nRope;{text}").items[0].price == price


@pytest.mark.parametrize("text", ["-5", "5-10", "2 gp 5 sp", "1.5k", "1d6", "$.50", "9999999999"])
def test_what_is_no_single_price_is_refused(text):
    assert "price" in refusal(f"name;price\nRope;{text}").split(": ", 1)[1]


def test_prices_in_several_units_get_a_remark():
    (remark,) = read("name;cost\nRope;2 gp\nNail;5 cp").remarks
    assert remark.endswith("not converted: gp, cp")
