import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

from .tables import allow_real_dice, enemy, hero, roll


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One that also knows the tests' own presets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tests.support.server.SNS", [sys.executable, "-m", "tests.support.presets"])
        with Server(tmp_path_factory.mktemp("server")) as server:
            yield server


def test_the_gm_changes_a_number_and_the_players_rules_page_follows(server, laptop, phone):
    links = server.demo({"rules": "mixed", "fighters": [hero("Anna")]})
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    for device in (gm, anna):
        device.open(f"/t/{links['table']}/rules/")
    gm.open_dialog("IP for defending").fill("IP for defending", 2).do("Save")
    anna.sees("pushes your marker on by 2 IP", "#T10").sees("Default: 3", "#T10")
    gm.open_dialog("IP for defending").do("Back to the default")
    anna.sees("pushes your marker on by 3 IP", "#T10")


def test_a_preset_with_an_action_of_its_own_needs_no_page_of_its_own(server, laptop, phone):
    fighters = [hero("Anna", health=5, max_health=20), enemy("Guard")]
    start = {"do": "start", "rolls": {"Anna": [1], "Guard": [6]}}
    links = server.demo({"rules": "monks", "fighters": fighters, "steps": [start]})
    gm, anna = laptop(links["gm"]), phone(links["players"]["Anna"])
    allow_real_dice(gm, "Anna")
    expect(anna.page.locator("#chips-tab .chip")).to_have_text(
        ["Attack", "Wait", "Task", "Meditate"]
    )
    anna.choose("Meditate").choose("4").sees("Meditate for 4 breaths").sees("8 IP → tick 9")
    anna.do("Meditate for").sees("Anna: Calm").sees("Roll 1d4")
    roll(anna, 3)
    anna.sees("meditating", "#board").sees("5/20", "#bar")
    gm.wait_for_version(anna.version)
    gm.do("Mark down: Guard")
    anna.sees("8/20", "#bar").sees("Anna finds calm: 3 health", "#log")
    anna.open(f"/t/{links['table']}/rules/").sees("where a defence takes 1, and heals a d4")
    expect(anna.page.locator("#T9")).to_have_count(0)
