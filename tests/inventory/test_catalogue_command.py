import json

from tests.support.server import sns

from .spreadsheets import CATALOGUES


def test_prints_the_items_without_a_data_folder(tmp_path):
    done = sns("catalogue", CATALOGUES / "german.csv", env={"SNS_DATA_DIR": str(tmp_path / "data")})
    items = json.loads(done.stdout)
    assert len(items) == 5
    assert items[1] == {
        **{"name": "Großes Gewehr", "kind": "ranged", "speed": "rifle", "bonus": 3, "damage": 4},
        **{"modes": ["normal", "aimed", "burst"], "range_step": 10, "magazine": 12},
        **{"ammo": "Patronen", "protection": 0, "max_wear": 0, "repair": "complex_weapon"},
        **{
            "material": "scrap",
            "level": 0,
            "blast": None,
            "heal": 0,
            "price": 0,
            "grants": "",
            "note": "",
        },
    }
    assert not (tmp_path / "data").exists()


def test_a_bad_file_fails_with_its_cause(tmp_path):
    (tmp_path / "bad.csv").write_text("name,bonus\nAxe,1\nBow,much\n", encoding="utf-8")
    done = sns("catalogue", tmp_path / "bad.csv", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Row 3, column B (bonus), “much”: Enter a whole number." in done.stderr


def test_an_encoding_is_questioned_and_can_be_chosen(tmp_path):
    file = tmp_path / "items.csv"
    file.write_bytes("name\nSäbel".encode("mac_roman"))
    assert "read as Windows-1252" in sns("catalogue", file).stderr
    (item,) = json.loads(sns("catalogue", file, "--encoding", "mac_roman").stdout)
    assert item["name"] == "Säbel"
