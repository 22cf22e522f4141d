import json

import pytest

from tests.support.server import SCENARIOS, scenario, sns


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "fight.json"
        path.write_text(json.dumps(content, ensure_ascii=False), encoding=encoding)
        return path

    return save


def test_json_gives_one_line_of_facts_a_step():
    lines = sns("replay", SCENARIOS / "ticks-long-example-as-printed.json", "--json").stdout
    last = json.loads(lines.splitlines()[-1])
    assert len(lines.splitlines()) == 13
    assert [last[f"{name}.next"] for name in ("Anna", "Boris", "Clara")] == [18, 32, 18]


def test_without_json_it_prints_the_log_and_touches_no_data_folder(tmp_path):
    folder = tmp_path / "data"
    log = sns("replay", SCENARIOS / "ticks-damage.json", env={"SNS_DATA_DIR": str(folder)}).stdout
    assert "Anna hits Boris: 4 damage" in log
    assert "Too few rounds in Revolver: 0 of 1." in log
    assert not folder.exists()


def test_a_difference_is_reported_with_status_1(saved):
    content = scenario("ticks-start")
    content["steps"][0]["expect"]["Acht.next"] = 3
    done = sns("replay", saved(content), "--json", check=False)
    assert (done.returncode, done.stderr) == (1, "step 1: Acht.next is 2, expected 3\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(saved, encoding):
    done = sns("replay", saved(scenario("ticks-start"), encoding), "--json")
    assert json.loads(done.stdout.splitlines()[0])["due"] == ["Zwölf"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": "chess"}, "`rules` must be one of"),
        ({"steps": [{"do": "dance"}]}, "step 1: Invalid value 'dance'"),
        ({"fighters": [{"name": "Anna", "helth": 3}]}, "unknown field `helth`"),
    ],
)
def test_a_malformed_file_is_named_with_its_cause(saved, change, cause):
    done = sns("replay", saved(scenario("ticks-start") | change), check=False)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)
