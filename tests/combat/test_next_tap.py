"""The fight page offers the tap that the last one was leading to."""

import pytest

from sns_site.rules import commands as c
from tests.support.forms import filled
from tests.support.table import Table, enemy, gun, hero, sword


@pytest.fixture
def yard(sit):
    table = Table(
        "rounds",
        hero("Anna", sword(), at=(0, 0), medicine=2, health=99),
        hero("Boris", at=(0, 9), health=99),
        enemy("Lookout", gun(), at=(30, 0), health=99),
        enemy("Brute", sword(), at=(2, 0), health=99),
    )
    return sit(table.start().do(c.NextRound()))


def move(yard, name, to):
    assert yard.gm.press(c.Move(who=yard[name].id, to=to)).status_code == 200


def test_the_gm_stays_with_the_fighter_who_has_moved(yard):
    yard.player("Anna"), yard.player("Boris")
    assert filled(yard.gm.read("draft"))["who"] == yard["Lookout"].id
    move(yard, "Brute", (0, 7))
    assert filled(yard.gm.read("draft"))["who"] == yard["Brute"].id


def test_a_blow_goes_to_the_foe_in_reach_and_not_to_the_last_one(yard):
    anna = yard.player("Anna")
    anna.send("act", **filled(anna.read("draft"), do="attack"))
    assert yard["Anna"].habit.targets == (yard["Brute"].id,)
    yard.gm.press(c.Set(who=yard["Lookout"].id, at=(-9, 0)))
    yard.gm.press(c.NextRound())
    move(yard, "Anna", (-7, 0))
    assert filled(anna.read("draft"))["targets"] == [yard["Lookout"].id]


def test_who_has_moved_up_to_a_fallen_companion_is_offered_first_aid(yard):
    anna = yard.player("Anna")
    yard.gm.press(c.Set(who=yard["Boris"].id, health=0))
    assert "Boris is down" in yard.player("Boris").read("fight").split('id="alerts"')[1]
    assert filled(anna.read("draft"))["shown_tab"] == "attack"
    move(yard, "Anna", (0, 7))
    assert filled(anna.read("draft"))["shown_tab"] == "first_aid"


def test_the_form_folds_when_moves_have_used_up_the_round(yard):
    for to in ((0, 1), (1, 0)):
        move(yard, "Anna", to)
    assert "No action left" in yard.player("Anna").read("draft")


def test_a_move_that_falls_short_does_not_promise_to_arrive(yard):
    anna = yard["Anna"]
    draft = yard.player("Anna").read("draft", who=anna.id, turn=anna.turn.id, tab="move")
    assert ("Towards Lookout" in draft, "To Boris" in draft) == (True, True)


def test_a_fight_is_not_ended_twice_while_the_rests_die_is_awaited(yard):
    yard.player("Anna")
    yard.gm.press(c.Set(who=yard["Anna"].id, health=5))
    yard.gm.send("set-dice", yard["Anna"].id, real="on")
    assert yard.gm.url("wrap-up") in yard.gm.read("fight")
    yard.gm.send("wrap-up", rest="day")
    page = yard.gm.read("fight")
    assert (yard.gm.url("wrap-up") in page, "Anna: Rest" in page) == (False, True)


def test_an_answer_prompt_says_that_more_attacks_wait(sit):
    foes = (enemy(name, unarmed=4) for name in ("One", "Two"))
    table = Table("ticks", hero("Anna"), *foes).start().attack("One", "Anna", [2])
    page = sit(table.attack("Two", "Anna", [2])).player("Anna").read("fight")
    assert "2 attacks open" in page.split('id="prompts"')[1]


def test_a_sprint_to_a_sprinter_leads_to_where_it_will_stop(sit):
    table = Table("ticks", hero("Anna", at=(0, 0)), enemy("Guard", at=(20, 0))).start()
    sitting = sit(table.do(c.Sprint, "Guard", to=(0, 12)))
    anna = sitting["Anna"]
    draft = sitting.player("Anna").read("draft", who=anna.id, turn=anna.turn.id, tab="sprint")
    assert filled(draft)["to"] == "0, 10"
