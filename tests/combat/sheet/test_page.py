"""The Sheet page: the table's own lists, and checks as each seat sees them."""

import pytest

from sns_site.rules import commands as c
from sns_site.tables.models import Role
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero


@pytest.fixture
def sitting(sit):
    return sit(Table("rounds", hero("Anna", die=8, melee=3), hero("Boris"), enemy("Guard")))


def send(browser, name, *arguments, **changes):
    return browser.send(name, *arguments, **filled(browser.read(name, *arguments), **changes))


def test_an_own_skill_keeps_its_values_under_a_new_name(sitting):
    anna, who = sitting.player("Anna"), sitting["Anna"].id
    send(sitting.gm, "own-skills", name_0="Climb", name_2="游泳")
    climb, swim = sitting.state.options.skills
    send(anna, "fighter", who, **{climb.key: 4, swim.key: 1})
    send(sitting.gm, "own-skills", name_0="Klettern", name_1="", name_2="Climb")
    page = anna.read("sheet")
    assert "<b>Klettern</b> <small>d8 +4" in " ".join(page.split())
    assert "<b>Climb</b> <small>d8<" in " ".join(page.split())
    assert "游泳</b>" not in page
    assert "Klettern" in anna.read("printable", who)


@pytest.mark.parametrize("names", [("melee", ""), ("Luck", ""), ("Climb", "CLIMB")])
def test_no_name_is_on_the_sheets_twice(sitting, names):
    send(sitting.gm, "counters", name_0="Luck")
    refused = send(sitting.gm, "own-skills", name_0=names[0], name_1=names[1])
    assert "The sheets have this already" in refused.text


def test_a_counter_is_set_or_changed_by_an_amount(sitting):
    send(sitting.gm, "counters", name_0="Experience")
    (counter,), anna = sitting.state.options.counters, sitting.player("Anna")
    for typed, expected in (("20000", 20_000), ("+50", 20_050), ("−99999", 0)):
        send(anna, "correct", sitting["Anna"].id, counter.key, **{counter.key: typed})
        assert sitting["Anna"].own(counter.key) == expected


def test_a_secret_check_is_in_the_live_log_of_its_player_alone(sitting):
    anna, others = sitting.player("Anna"), (sitting.player("Boris"), sitting.browser(Role.SCREEN))
    send(sitting.gm, "ask-check", skill="melee", target=sitting["Anna"].id, secrecy="private")
    assert "The GM asks for Melee" in anna.read("log")
    assert not any("Melee" in other.read("log") for other in others)
    anna.press(c.AnswerCheck(who=sitting["Anna"].id, check=sitting.state.checks[0].id))
    sitting.gm.press(c.CloseCheck(sitting.state.checks[0].id))
    for page in ("log", "whole-log"):
        assert "Anna rolls Melee" in anna.read(page)
        assert not any("Melee" in other.read(page) for other in others)


def test_an_opposed_check_takes_no_threshold(sitting):
    anna, who, guard = sitting.player("Anna"), sitting["Anna"].id, sitting["Guard"].id
    assert "needs no number" in send(anna, "check", who, target=guard, threshold=3).text
    send(anna, "check", who, target=guard, target_skill="dodge")
    assert "Guard rolls Dodge" in anna.read("log")


@pytest.mark.parametrize(("rules", "counts"), [("ticks", True), ("rounds", False)])
def test_a_free_roll_counts_successes_where_the_rules_do(sit, rules, counts):
    anna = sit(Table(rules, hero("Anna"))).player("Anna")
    send(anna, "roll")
    assert ("successes" in anna.read("log")) == counts
