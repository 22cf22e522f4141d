from random import Random

import pytest

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.history import Advance, advance
from sns_site.rules.model.dice import BY_GM, Dice
from sns_site.rules.model.fighters import Aim, Answers
from sns_site.rules.model.items import Mode
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, by_hand, enemy, gun, hero


class RealTable(Table):
    """Anna and Boris roll real dice once the fight has begun."""

    def attempt(self, command, who=None, *, by=GM, rolls=None, **fields):
        if not self.state.fight:
            return super().attempt(command, who, by=by, rolls=rolls, **fields)
        if who is not None:
            command = self.command(command, who, **fields)
        dice = Dice(Random(0), rolls, by_hand=by_hand(self, "Anna", "Boris"))
        outcome = advance(self.history, self.state, command, dice, by, self._states.__getitem__)
        if isinstance(outcome, Advance):
            self.history, self.state, self.events = outcome.history, outcome.state, outcome.events
            self._states[self.history.version] = self.state
        return outcome

    def shoot(self, who="Anna", target="Raider"):
        return self.do(c.Attack, who, by=self.player(who), weapon="Gun", targets=[target])

    def supply(self, value, index=0):
        return c.Supply(cue=self.state.pending_rolls[index].cue, value=value)


@pytest.fixture
def table():
    fighters = hero("Anna", gun()), hero("Boris", gun()), enemy("Raider", gun(), die=1)
    return RealTable("rounds", *fighters).start()


def test_nothing_is_paid_until_the_die_has_fallen(table):
    table.shoot()
    assert (table["Anna"].turn.actions, table.item("Anna", "Gun").loaded) == (2, 6)
    table.do(table.supply(5), by=table.player("Anna"))
    assert (table["Anna"].turn.actions, table["Raider"].health, table.state.pending_rolls) == (
        1,
        6,
        (),
    )


def test_a_follow_up_roll_is_asked_for_too(table):
    table.shoot().do(table.supply(1))
    assert table.state.pending_rolls[0].roll.name == "wear"
    assert table.do(table.supply(4)).item("Anna", "Gun").wear == 4


def test_one_undo_removes_the_whole_action(table):
    before = table.state.fighters
    table.shoot().do(table.supply(1)).do(table.supply(4)).do(c.Undo())
    assert (table.state.fighters, table.state.pending_rolls) == (before, ())


def test_undo_first_removes_an_action_that_still_waits(table):
    table.shoot().do(c.Undo())
    assert (table.state.pending_rolls, table.state.fight is not None) == ((), True)


def test_the_roller_waits_while_others_go_on(table):
    table.shoot()
    assert table.refusal(c.Task, "Anna") is Reason.ROLL_FIRST
    table.shoot("Boris").do(table.supply(2, index=1)).do(table.supply(3))
    assert table["Raider"].health == 7


def test_only_the_roller_or_the_gm_supplies_a_die(table):
    assert table.shoot().refusal(table.supply(5), by=table.player("Boris")) is Reason.NOT_YOURS


def test_an_impossible_face_keeps_the_question(table):
    assert table.shoot().refusal(table.supply(7)) is Reason.IMPOSSIBLE_ROLL
    assert len(table.state.pending_rolls) == 1


def test_a_second_tap_does_not_answer_the_next_die(table):
    first = table.shoot().supply(1)
    assert table.do(first).refusal(first) is Reason.STALE


def test_the_app_rolls_when_no_value_is_given(table):
    assert table.shoot().do(table.supply(None))["Anna"].turn.attacked


def test_an_action_whose_target_fell_meanwhile_costs_nothing(table):
    table.shoot().do(c.Set, "Raider", health=0)
    assert (table.events[-1].kind, table.events[-1].values) == (
        EventKind.ROLL_LAPSES,
        {"who": "Anna"},
    )
    assert (table["Anna"].turn.actions, table.state.pending_rolls) == (2, ())


def test_a_defender_is_asked_and_sees_the_attack_as_a_total(table):
    table.do(c.Attack, "Raider", weapon="Gun", targets=["Anna"])
    (question,) = table.view(table.player("Anna")).state.pending_rolls
    assert (question.roll.name, question.fallen, question.command) == ("defence", {}, "")
    assert [detail.values for detail in question.about.details] == [{"sum": 1}]
    assert table.view(table.player("Boris")).state.pending_rolls[0].roll.name == ""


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
    table.attack("Guard", "Anna", [2]).do(c.Answer, "Anna", choice=Choice.TAKE, by=anna)
    assert table.refusal(c.Undo(), by=anna) is Reason.GM_ONLY


def brawl(rules, *players):
    anna = hero("Anna", gun(), ranged=6, unarmed=6, health=30, answers=Answers.DEFEND)
    guards = (enemy(name, unarmed=6, dodge=2, health=30, answers=Answers.DEFEND) for name in "AB")
    table = Table(rules, anna, *guards).start()
    table.real_dice = by_hand(table, "Anna", gm=True)
    return table


def give(table, who, value=None, **fields):
    question = next(q for q in table.state.pending_rolls if q.roll.subject == who)
    return table.do(c.Supply(cue=question.cue, value=value, **fields))


@pytest.mark.parametrize("rules", PRESETS)
def test_a_typed_attack_stands_while_its_attacker_is_attacked_and_felled(rules):
    table = brawl(rules)
    give(
        table.do(c.Attack, "Anna", weapon="Gun", targets=["A"], by=table.player("Anna")), "Anna", 5
    )
    assert table.item("Anna", "Gun").loaded == 5
    give(table.do(c.Attack, "B", targets=["Anna"]), "B", 6).do(c.Set, "Anna", down=True)
    assert give(table, "A", 2)["A"].health < 30


@pytest.mark.parametrize("rules", ["rounds", "mixed"])
def test_a_salvo_that_is_half_rolled_is_finished_before_an_attack_on_its_shooter(rules):
    table = brawl(rules)
    give(table.do(c.Attack, "Anna", weapon="Gun", mode=Mode.SALVO, targets=["A"]), "Anna", 5)
    give(table.do(c.Attack, "B", targets=["Anna"], aim=Aim.LIMB), "B", 6)
    (question,) = table.state.pending_rolls
    assert (question.roll.name, question.earlier) == ("attack", (5,))
    assert give(table, "Anna", 4).item("Anna", "Gun").loaded == 4
    assert {q.roll.subject for q in table.state.pending_rolls} == {"Anna", "A"}


@pytest.mark.parametrize("rules", PRESETS)
def test_undo_and_redo_ask_again_for_the_die_of_an_open_attack(rules):
    table = brawl(rules)
    give(give(table.do(c.Attack, "Anna", weapon="Gun", targets=["A"]), "Anna", 5), "A", 2)
    awaited = [len(table.do(step).state.pending_rolls) for step in (c.Undo(), c.Undo(), c.Redo())]
    assert awaited == [1, 0, 1]


def test_a_die_that_is_given_in_a_pause_counts(table):
    table.shoot().do(c.Pause()).do(table.supply(5), by=table.player("Anna"))
    assert table["Raider"].health == 6


def test_a_die_outlasts_the_round_that_asked_for_it(table):
    table.do(c.Attack, "Anna", turn=table["Anna"].turn.id, weapon="Gun", targets=["Raider"])
    assert table.do(c.NextRound()).do(table.supply(5))["Raider"].health == 6


def test_the_gm_rolls_for_newcomers_and_may_leave_the_rest_to_the_app():
    table = Table("ticks", hero("Anna"))
    table.real_dice = by_hand(table, "Anna", gm=True)
    table.do(c.Deploy((c.Join(enemy("Guard"), 3), c.Join(enemy("Spy", hidden=True)))))
    give(table, "Anna", 6)
    (seen,) = table.view(table.player("Anna")).state.pending_rolls
    assert (seen.roll.who, seen.roll.subject) == (BY_GM, "")
    give(give(table, "Guard 1", 5), "Guard 2", rest=True)
    assert (table.state.pending_rolls, table["Guard 1"].turn.next, len(table.names)) == ((), 4, 5)


def test_the_gm_does_not_leave_a_players_die_to_the_app():
    table = Table("ticks", enemy("Guard"), hero("Anna"))
    table.real_dice = by_hand(table, "Anna", gm=True)
    give(table.do(c.Start()), "Guard", rest=True)
    assert [question.roll.subject for question in table.state.pending_rolls] == ["Anna"]


def test_a_found_item_says_what_its_die_is_for():
    table = Table("rounds", hero("Anna"))
    table.real_dice = by_hand(table, gm=True)
    (question,) = table.do(
        c.AddItem, "Anna", item=gun(equipped=False), roll_wear=True
    ).state.pending_rolls
    assert (question.roll.subject, question.about.kind) == ("Gun", EventKind.GAINS)


def test_a_start_takes_modifiers():
    table = Table("ticks", hero("Anna"), hero("Boris"))
    table.do(c.Start({table.id("Anna"): 3}), rolls={"Anna": [5], "Boris": [5]})
    table.do(c.Join(hero("Cleo"), modifier=-2), rolls={"Cleo": [5]})
    assert [table[name].turn.next for name in table.names] == [7, 4, 6]


def test_undoing_the_step_that_voided_an_action_brings_its_dice_back():
    table = brawl("rounds")
    give(table.do(c.Attack, "Anna", weapon="Gun", mode=Mode.HAIL, targets=["A"]), "Anna", 6)
    assert table.do(c.Set, "A", down=True).state.pending_rolls == ()
    assert table.do(c.Undo()).state.pending_rolls[0].earlier == (6,)


def test_a_start_goes_on_when_the_fighter_whose_die_is_awaited_leaves():
    table = Table("ticks", hero("Anna"), enemy("Guard"))
    table.real_dice = by_hand(table, "Anna", gm=True)
    give(give(table.do(c.Start()), "Anna", 6).do(c.Remove, "Guard"), "Guard")
    assert table["Anna"].turn.next == 6


def test_each_prompt_of_a_charge_names_its_own_attack_and_keeps_its_place():
    table = brawl("mixed").do(c.Attack, "Anna", weapon="Gun", mode=Mode.SALVO, targets=["A"])
    table.do(c.Charge(attackers=(table.id("A"), table.id("B")), target=table.id("Anna")))
    give(give(table, "Anna", 5), "A", 4)
    assert [each.about.values["who"] for each in table.state.pending_rolls] == ["Anna", "B"]
