"""Catalogues that LibreOffice Calc has opened and saved."""

import subprocess

import pytest
from django.utils import translation

from inventory.spreadsheet.writer import write_items
from sns_site.rules.model.items import Item
from tests.inventory.spreadsheets import GERMAN_ROWS, ITEMS, read, workbook
from tests.inventory.test_spreadsheet_export import AT_RISK, HARMLESS

# A CSV filter's options are separator, quote, encoding (1 Windows, 76 UTF-8, 65535 UTF-16), first
# line, column types, language, whether quotes mean text, and whether to look for dates.
CSV = "Text - txt - csv (StarCalc)"
FORMATS = {
    "xlsx": "xlsx",
    "commas": f"csv:{CSV}:44,34,76",
    "semicolons in Windows-1252": f"csv:{CSV}:59,34,1",
    "tabs in UTF-16": f"csv:{CSV}:9,34,65535",
}
GERMAN_CSV = f"--infilter={CSV}:59,34,76,1,,1031,false,true"


@pytest.fixture(scope="module")
def save_as(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def save_as(file, target, *options):
        folder = tmp_path_factory.mktemp("saved")
        command = ["soffice", profile, "--headless", *options, "--convert-to", FORMATS[target]]
        subprocess.run([*command, "--outdir", folder, file], check=True, capture_output=True)
        return next(folder.iterdir()).read_bytes()

    return save_as


@pytest.mark.parametrize("target", FORMATS)
def test_a_sheet_with_formulas_is_read_as_calc_shows_it(save_as, tmp_path, target):
    rows = [[f"={cell}*1" if cell.isdecimal() else cell for cell in row] for row in GERMAN_ROWS]
    (tmp_path / "items.xlsx").write_bytes(workbook(Waffen=rows))
    assert read(save_as(tmp_path / "items.xlsx", target)).items == ITEMS


@pytest.mark.parametrize("target", ["xlsx", "commas"])
def test_an_export_passes_through_calc_and_no_name_becomes_a_date(save_as, tmp_path, target):
    catalogue = [*ITEMS, *(Item(name=name, note=name) for name in AT_RISK + HARMLESS)]
    with translation.override("de"):
        (tmp_path / "items.csv").write_bytes(write_items(catalogue))
    assert read(save_as(tmp_path / "items.csv", target, GERMAN_CSV)).items == catalogue
