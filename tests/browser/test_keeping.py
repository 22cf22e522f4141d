from axe_playwright_python.sync_playwright import Axe

from tests.soak import soak


def test_killing_the_server_loses_no_step_and_a_phone_returns_by_itself(browser, tmp_path):
    steps, _unanswered = soak(browser, tmp_path, rounds=3)
    assert steps > 9


def test_a_table_is_exported_deleted_and_imported_again(server, laptop, phone):
    links = server.demo()
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    gm.open(f"/t/{links['table']}/delete/")
    with gm.page.expect_download() as download:
        gm.sees("Keep the table").tap("Export it first")
    gm.tap("Delete it for good").sees("Import the table")
    anna.sees("Nothing here for you")

    wrong = {"name": "notes.json", "mimeType": "application/json", "buffer": b"{}"}
    gm.page.set_input_files("[type=file]", wrong)
    gm.tap("Import the table").sees("This is not a table exported")
    findings = Axe().run(gm.page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
    gm.tap("Deutsch").sees("Tisch importieren").tap("English")
    gm.page.set_input_files("[type=file]", download.value.path())
    gm.tap("Import the table").sees("Boris", "#board")
