from pathlib import Path
from random import Random

import pytest

from sns_site.rules.scenarios.facts import differences, step_facts
from sns_site.rules.scenarios.files import MalformedScenario, parse, play_through

FILES = sorted((Path(__file__).parent.parent / "scenarios").glob("*.json"))


def differences_in(text, seed=0):
    scenario = parse(text)
    steps = step_facts(scenario.state, play_through(scenario, Random(seed)))
    return [
        f"step {number}: {difference}"
        for number, (played, facts) in enumerate(steps, 1)
        for difference in differences(played, facts)
    ]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_scenario_goes_as_it_expects_whatever_the_other_dice_show(path):
    text = path.read_text(encoding="utf-8")
    assert [line for seed in range(3) for line in differences_in(text, seed)] == []


def test_a_difference_is_reported():
    text = '{"rules": "ticks", "steps": [{"do": "start", "expect": {}}]}'
    assert differences_in(text) == ["step 1: refused is True, expected False"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"rules": "chess"}',
        '{"rules": "ticks", "steps": [{"do": "dance"}]}',
        '{"rules": "ticks", "fighters": [{"name": ""}]}',
        '{"rules":"ticks","fighters":[{"name":"A","items":[{"name":"B","equipped":true}]}]}',
    ],
)
def test_what_is_no_scenario_is_malformed(text):
    with pytest.raises(MalformedScenario):
        parse(text)
