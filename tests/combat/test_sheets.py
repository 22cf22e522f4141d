import pytest

from sns_site.rules import commands as c
from tests.support.forms import filled
from tests.support.table import Table, hero


@pytest.fixture
def fight(sit):
    return sit(Table("mixed", hero("Anna"), hero("Boris")).start())


def test_only_what_was_edited_is_changed_and_logged(fight):
    who = fight["Anna"].id
    data = filled(fight.gm.read("fighter", who), melee=4)
    fight.gm.press(c.Set(who=who, health=3))
    fight.gm.send("fighter", who, **data)
    assert (fight["Anna"].skills.melee, fight["Anna"].health) == (4, 3)
    assert "<small>Melee: 0 → 4</small>" in fight.player("Boris").read("log")


def test_a_value_changed_meanwhile_is_named_and_saving_again_overrides_it(fight):
    who = fight["Anna"].id
    data = filled(fight.gm.read("fighter", who), health=8)
    fight.gm.press(c.Set(who=who, health=3, reflexes=11))
    refused = fight.gm.send("fighter", who, **data)
    assert "Health was changed to 3 in the meantime." in refused.text
    fight.gm.send("fighter", who, **filled(refused.text))
    assert (fight["Anna"].health, fight["Anna"].reflexes) == (8, 11)


def test_an_invalid_sheet_keeps_the_input(fight):
    who = fight["Anna"].id
    response = fight.gm.send("fighter", who, **filled(fight.gm.read("fighter", who), die=0, wits=9))
    assert (response.status_code, filled(response.text)["wits"], fight.version) == (422, "9", 0)


def test_a_player_edits_their_sheet_but_not_their_tick(fight):
    anna, who = fight.player("Anna"), fight["Anna"].id
    assert filled(anna.read("fighter", who)).keys() == {"was", "answers"}
    fight.gm.send("options", **filled(fight.gm.read("options"), player_edits="always"))
    anna.send("fighter", who, **filled(anna.read("fighter", who), dodge=2, next=40))
    assert (fight["Anna"].skills.dodge, fight["Anna"].turn.next) == (2, 1)
    assert anna.get(anna.url("correct", who, "next")).status_code == 404


def test_the_gm_names_a_crippled_limb(fight):
    who = fight["Anna"].id
    fight.gm.press(c.Set(who=who, crippled=("", "")))
    data = filled(fight.gm.read("correct", who, "crippled"), crippled="Left arm\r\n?")
    fight.gm.send("correct", who, "crippled", **data)
    assert "Crippled: Left arm, the GM says which limb" in fight.player("Anna").read("fight")


def test_the_gm_switches_an_option(fight):
    fight.gm.send("options", **filled(fight.gm.read("options"), late_defence="on"))
    assert (fight.state.options.late_defence, fight.state.options.odds) == (True, True)


@pytest.mark.parametrize(
    ("typed", "health"),
    [("+5", 25), ("−3", 17), ("- 3", 17), ("7", 7), ("+50", 30), ("-50", 0), ("80", 20)],
)
def test_a_sign_changes_health_and_a_bare_number_sets_it(sit, typed, health):
    table = sit(Table("ticks", hero("Anna", health=20, max_health=30)))
    which = table["Anna"].id, "health"
    table.gm.send("correct", *which, **filled(table.gm.read("correct", *which), health=typed))
    assert (table["Anna"].health, table["Anna"].max_health) == (health, 30)


def test_a_change_counts_from_the_value_that_holds_when_it_arrives(fight):
    who = fight["Anna"].id
    data = filled(fight.gm.read("fighter", who), health="-2", next="+4")
    fight.gm.press(c.Set(who=who, health=5))
    fight.gm.send("fighter", who, **data)
    assert (fight["Anna"].health, fight["Anna"].turn.next) == (3, 5)


def test_no_form_has_an_input_that_drops_a_plus(fight):
    pages = fight.gm.read("fight"), fight.gm.read("roll"), fight.gm.read("add-enemy")
    assert not any('type="number"' in page for page in pages)


def test_an_options_form_that_was_left_open_overwrites_nothing(fight):
    left_open = filled(fight.gm.read("options"), gm_advances="on")
    fight.gm.send("options", **filled(fight.gm.read("options"), late_defence="on"))
    refused = fight.gm.send("options", **left_open)
    assert "The options were changed in the meantime." in refused.text
    assert (fight.state.options.gm_advances, filled(refused.text)["late_defence"]) == (
        False,
        ["on"],
    )
    assert "Late defence: no → yes" in fight.gm.read("log")
