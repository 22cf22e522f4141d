"""Files for the importer."""

import csv
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from inventory.spreadsheet.reader import read_items
from inventory.spreadsheet.sheets import BadFile
from sns_site.rules.model.items import Item, Kind, Mode, RepairClass, Speed

CATALOGUES = Path(__file__).with_name("catalogues")
ENGLISH = (CATALOGUES / "english.csv").read_text(encoding="utf-8")
GERMAN = (CATALOGUES / "german.csv").read_text(encoding="utf-8")
GERMAN_ROWS = list(csv.reader(GERMAN.splitlines(), delimiter=";"))
FIRST_SHEET = "xl/worksheets/sheet1.xml"

ITEMS = [
    Item(
        name="Säbel", kind=Kind.MELEE, bonus=2, damage=2,
        modes=frozenset({Mode.NORMAL, Mode.AIMED}), repair=RepairClass.SIMPLE_WEAPON,
    ),
    Item(
        name="Großes Gewehr", kind=Kind.RANGED, speed=Speed.RIFLE, bonus=3, damage=4,
        modes=frozenset({Mode.NORMAL, Mode.AIMED, Mode.BURST}), magazine=12, ammo="Patronen",
        repair=RepairClass.COMPLEX_WEAPON,
    ),
    Item(
        name="Würfelgranate", kind=Kind.GRENADE, speed=Speed.THROWN, bonus=4, damage=2,
        modes=frozenset({Mode.GRENADE}),
    ),
    Item(
        name="Lederrüstung", kind=Kind.ARMOUR, protection=2, repair=RepairClass.ARMOUR,
        material="Leder",
    ),
    Item(name="Patronen", kind=Kind.AMMO),
]  # fmt: skip


def read(content):
    return read_items(content.encode() if isinstance(content, str) else content)


def refusal(content):
    with pytest.raises(BadFile) as raised:
        read(content)
    return "\n".join(raised.value.args)


def workbook(*, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def parts_of(content):
    with ZipFile(io.BytesIO(content)) as package:
        return {name: package.read(name) for name in package.namelist()}


def packed(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()
