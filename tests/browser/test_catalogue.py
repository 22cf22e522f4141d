import os

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.inventory.spreadsheets import CATALOGUES, GERMAN, ITEMS, read


def choose(gm, text):
    file = {"name": "Waffen.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    gm.page.locator("#file").set_input_files(file)


def test_a_file_is_mended_previewed_saved_and_exported(phone, server):
    gm = phone(server.demo()["gm"], locale="de-DE")
    gm.page.goto(gm.page.url + "catalogue/")
    gm.open_dialog("Datei importieren")
    choose(gm, GERMAN.replace(";12;", ";zwölf;"))
    gm.sees("Zeile 3, Spalte G (Magazin), „zwölf“", "dialog")

    choose(gm, GERMAN + "Toolbox;Sonstiges")
    expect(gm.page.locator("#preview li", has_text="Toolbox")).to_contain_text("geändert")
    expect(gm.page.locator("#preview li", has_text="Würfelgranate")).to_contain_text("neu")
    expect(gm.page.locator("dialog")).not_to_contain_text("zwölf")
    assert gm.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert Axe().run(gm.page).response["violations"] == []
    gm.tap("6 Gegenstände importieren").sees("Importiert. Neu: 5 · Geändert: 1", "dialog")
    gm.sees("Würfelgranate", "#found").tap("Schließen")

    gm.fill("Im Katalog suchen", "WÜRFEL")
    expect(gm.page.locator("#found li")).to_have_count(1)
    with gm.page.expect_download() as download:
        gm.tap("Als CSV exportieren")
    assert download.value.suggested_filename == "Katalog.csv"
    assert set(ITEMS) < set(read(download.value.path().read_bytes()).items)

    gm.page.once("dialog", lambda question: question.accept())
    gm.tap("Löschen: Würfelgranate")
    expect(gm.page.locator("#found")).not_to_contain_text("Würfelgranate")


def test_a_file_saved_again_after_its_preview_is_asked_for_again(phone, server, tmp_path):
    gm = phone(server.demo()["gm"])
    gm.page.goto(gm.page.url + "catalogue/")
    gm.open_dialog("Import a file")
    file = tmp_path / "items.csv"
    file.write_text("name;bonus\nSabre;5")
    os.utime(file, (1e9, 1e9))
    gm.page.locator("#file").set_input_files(file)
    gm.sees("Bonus: 2 → 5", "dialog")

    file.write_bytes("name;bonus\nSäbel;6".encode("mac_roman"))
    gm.tap("Import 1 item").sees("The file has changed since you chose it", "dialog")
    expect(gm.page.locator("#file")).to_have_value("")

    gm.page.locator("#file").set_input_files(file)
    gm.sees("If “SŠbel” is misspelt", "dialog")
    gm.page.get_by_label("Encoding").select_option("Macintosh")
    gm.sees("If “Säbel” is misspelt", "dialog")
    gm.tap("Import 1 item").sees("Säbel", "#found")


def test_the_gm_says_what_the_columns_of_a_bare_list_are(phone, server):
    gm = phone(server.demo()["gm"])
    gm.page.goto(gm.page.url + "catalogue/")
    gm.open_dialog("Import a file")
    gm.page.locator("#file").set_input_files(CATALOGUES / "bare.tsv")
    gm.page.get_by_label("C", exact=True).select_option("Damage")
    gm.sees("Damage +2", "dialog")
    gm.page.get_by_label("D", exact=True).select_option("Price")
    gm.sees("Damage +1 · Price 55", "dialog")
    gm.page.get_by_label("ranged", exact=True).select_option("Pistol (Ranged weapon)")
    gm.sees("Pistol · Damage +1 · Price 55", "dialog")
    assert gm.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert Axe().run(gm.page).response["violations"] == []
    gm.tap("Import 3 items").sees("Flare gun", "#found")


def test_another_table_is_previewed_and_copied(phone, server):
    other, own = (server.demo({"rules": rules, "fighters": []}) for rules in ("rounds", "mixed"))
    gm = phone(other["gm"]).open(own["gm"]).open(f"/t/{own['table']}/prepare/")
    gm.page.locator("[data-dialog*=copy]").click()
    gm.sees("Warlord", "dialog")
    assert gm.page.locator("dialog").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert Axe().run(gm.page).response["violations"] == []
    gm.tap("Copy to this table").sees("Copied.", "dialog").sees("Warlord", "main")
