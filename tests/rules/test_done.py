"""Being done for a round, and missing a deadline."""

from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Answers
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, gun, hero, sword


def test_who_is_done_is_not_due_but_keeps_their_actions_for_that_round():
    table = Table("rounds", hero("Anna"), hero("Boris")).start().do(c.NextRound())
    table.do(c.Done, "Anna", by=table.player("Anna"))
    assert (table.due, table["Anna"].turn.actions) == (["Boris"], 2)
    assert table.refusal(c.Done, "Anna") is Reason.NO_CHANGE
    assert table.do(c.NextRound()).due == ["Anna", "Boris"]


def test_the_first_attack_begins_a_round_that_nobody_is_done_with():
    table = Table("rounds", hero("Anna", gun()), enemy("Guard", health=99)).start()
    table.do(c.Done, "Guard").do(c.Attack, "Anna", weapon="Gun", targets=["Guard"])
    assert table.due == ["Anna", "Guard"]


def test_a_missed_answer_meets_every_open_attack_and_a_missed_turn_costs_the_base():
    guards = [enemy(name, sword(), melee=9, answers=Answers.ASK) for name in ("Al", "Bo")]
    table = Table("mixed", hero("Anna", health=99), hero("Boris"), *guards).start()
    for name in ("Al", "Bo"):
        table.do(c.Attack, name, weapon="Sword", targets=["Anna"])
    table.do(c.Lapse((table.id("Anna"), table.id("Boris"))))
    assert (table.waiting, table["Anna"].turn.next, table["Boris"].turn.next) == ([], 7, 8)
