from random import Random

import pytest

from sns_site.rules import commands as c
from sns_site.rules.dice import Dice
from sns_site.rules.history import Advance, advance
from sns_site.rules.refusals import Reason
from sns_site.rules.sayings import Saying
from sns_site.rules.viewer import GM

from .table import Table, enemy, gun, hero


class RealTable(Table):
    """Anna and Boris roll real dice once the fight has begun."""

    def attempt(self, command, who=None, *, by=GM, rolls=None, **fields):
        if not self.state.fight:
            return super().attempt(command, who, by=by, rolls=rolls, **fields)
        if who is not None:
            command = self.command(command, who, **fields)
        dice = Dice(Random(0), rolls, by_hand={self.id("Anna"), self.id("Boris")})
        outcome = advance(self.history, self.state, command, dice, by, self._states.__getitem__)
        if isinstance(outcome, Advance):
            self.history, self.state, self.events = outcome.history, outcome.state, outcome.events
            self._states[self.history.version] = self.state
        return outcome

    def shoot(self, who="Anna", target="Raider"):
        return self.do(c.Attack, who, by=self.player(who), weapon="Gun", targets=[target])

    def supply(self, value, index=0):
        return c.Supply(cue=self.state.questions[index].cue, value=value)


@pytest.fixture
def table():
    fighters = hero("Anna", gun()), hero("Boris", gun()), enemy("Raider", gun(), die=1)
    return RealTable("rounds", *fighters).start()


def test_nothing_is_paid_until_the_die_has_fallen(table):
    table.shoot()
    assert (table["Anna"].turn.actions, table.item("Anna", "Gun").loaded) == (2, 6)
    table.do(table.supply(5), by=table.player("Anna"))
    assert (table["Anna"].turn.actions, table["Raider"].health, table.state.questions) == (1, 6, ())


def test_a_follow_up_roll_is_asked_for_too(table):
    table.shoot().do(table.supply(1))
    assert table.state.questions[0].roll.name == "wear"
    assert table.do(table.supply(4)).item("Anna", "Gun").wear == 4


def test_one_undo_removes_the_whole_action(table):
    before = table.state.fighters
    table.shoot().do(table.supply(1)).do(table.supply(4)).do(c.Undo())
    assert (table.state.fighters, table.state.questions) == (before, ())


def test_undo_first_removes_an_action_that_still_waits(table):
    table.shoot().do(c.Undo())
    assert (table.state.questions, table.state.fight is not None) == ((), True)


def test_the_roller_waits_while_others_go_on(table):
    table.shoot()
    assert table.refusal(c.Task, "Anna") is Reason.ROLL_FIRST
    table.shoot("Boris").do(table.supply(2, index=1)).do(table.supply(3))
    assert table["Raider"].health == 7


def test_only_the_roller_or_the_gm_supplies_a_die(table):
    assert table.shoot().refusal(table.supply(5), by=table.player("Boris")) is Reason.NOT_YOURS


def test_an_impossible_face_keeps_the_question(table):
    assert table.shoot().refusal(table.supply(7)) is Reason.IMPOSSIBLE_ROLL
    assert len(table.state.questions) == 1


def test_a_second_tap_does_not_answer_the_next_die(table):
    first = table.shoot().supply(1)
    assert table.do(first).refusal(first) is Reason.STALE


def test_the_app_rolls_when_no_value_is_given(table):
    assert table.shoot().do(table.supply(None))["Anna"].turn.attacked


def test_an_action_whose_target_fell_meanwhile_costs_nothing(table):
    table.shoot().do(c.Set, "Raider", health=0)
    assert (table.events[-1].saying, table.events[-1].values) == (
        Saying.ROLL_LAPSES,
        {"who": "Anna"},
    )
    assert (table["Anna"].turn.actions, table.state.questions) == (2, ())


def test_a_defender_is_asked_but_does_not_see_the_enemys_die(table):
    table.do(c.Attack, "Raider", weapon="Gun", targets=["Anna"])
    (question,) = table.view(table.player("Anna")).state.questions
    assert (question.roll.name, question.fallen, question.command) == ("defence", {}, "")
    assert table.view(table.player("Boris")).state.questions[0].roll.name == ""


def test_a_player_takes_back_only_their_own_last_step_without_dice(table):
    anna, boris = table.player("Anna"), table.player("Boris")
    table.do(c.NextRound()).do(c.Task, "Anna", by=anna)
    assert table.refusal(c.Undo(), by=boris) is Reason.GM_ONLY
    assert table.do(c.Undo(), by=anna)["Anna"].turn.actions == 2
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY
    table.do(c.Task, "Anna", by=anna).do(c.Task, "Boris", by=boris)
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY
    table.shoot().do(table.supply(5), by=anna)
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY


def test_free_rolls_add_up_or_count_successes_and_may_be_secret(table):
    table.do(c.RollDice(count=3, modifier=1), rolls={"free": [2, 5, 6]})
    assert table.log(table.player("Anna"))[0].values["result"] == 14
    table.do(c.RollDice(count=3, pool=True, secret=True), rolls={"free": [2, 5, 6]})
    assert (table.log()[0].values["result"], table.log(table.player("Anna"))) == (2, ())
    assert table.refusal(c.RollDice, "Anna", secret=True, by=table.player("Anna")) is Reason.GM_ONLY


def test_taking_a_hit_cannot_be_taken_back():
    table = Table("ticks", hero("Anna"), enemy("Guard", unarmed=3)).start()
    anna = table.player("Anna")
    table.attack("Guard", "Anna", [2]).do(c.Answer, "Anna", choice=c.Choice.TAKE, by=anna)
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY
