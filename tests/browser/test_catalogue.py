from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.inventory.spreadsheets import GERMAN, ITEMS, read


def choose(gm, text):
    file = {"name": "Waffen.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    gm.page.locator("#file").set_input_files(file)


def test_a_file_is_mended_previewed_saved_and_exported(phone, server):
    gm = phone(server.demo()["gm"], locale="de-DE")
    gm.page.goto(gm.page.url + "catalogue/")
    gm.open_dialog("Datei importieren")
    choose(gm, GERMAN.replace(";12;", ";zwölf;"))
    gm.sees("Zeile 3, Spalte G (Magazin), „zwölf“", "dialog")

    choose(gm, GERMAN + "Toolbox;Werkzeug")
    expect(gm.page.locator("#preview li", has_text="Toolbox")).to_contain_text("ersetzt")
    expect(gm.page.locator("#preview li", has_text="Würfelgranate")).to_contain_text("neu")
    expect(gm.page.locator("dialog")).not_to_contain_text("zwölf")
    assert gm.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert Axe().run(gm.page).response["violations"] == []
    gm.tap("6 Gegenstände importieren").sees("Würfelgranate", "#found")

    gm.fill("Im Katalog suchen", "WÜRFEL")
    expect(gm.page.locator("#found li")).to_have_count(1)
    with gm.page.expect_download() as download:
        gm.tap("Als CSV exportieren")
    assert download.value.suggested_filename == "Katalog.csv"
    assert set(ITEMS) < set(read(download.value.path().read_bytes()).items)

    gm.page.once("dialog", lambda question: question.accept())
    gm.tap("Löschen: Würfelgranate")
    expect(gm.page.locator("#found")).not_to_contain_text("Würfelgranate")
