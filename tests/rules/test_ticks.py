"""The tick clock (T), dice pools (P), and ticks joined to contests (M)."""

import pytest

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.items import Mode, Speed
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, armour, enemy, gun, hero, sword


def duel(*items, rules="ticks", foe=None, **options):
    anna = hero("Anna", *items, melee=8, unarmed=8, ranged=8, athletics=4)
    foe = foe or enemy("Boris", melee=8, unarmed=8, dodge=8, discipline=8, dexterity=8)
    return Table(rules, anna, foe, **options).start()


def attacked_while_busy():
    """Boris's task ends at tick 8."""
    return duel().do(c.Task, "Boris").attack("Anna", "Boris", [3])


@pytest.mark.parametrize(("face", "tick"), [(1, 1), (3, 1), (4, 2), (6, 6)])
def test_start_tick(face, tick):
    assert Table("ticks", hero("Anna")).start(Anna=face).now == tick


def test_a_latecomer_counts_from_the_current_tick():
    table = Table("ticks", hero("Anna")).start(Anna=6)
    assert table.do(c.Join(hero("Cleo")), rolls={"Cleo": [5]})["Cleo"].turn.next == 10


@pytest.mark.parametrize(("reflexes", "tick"), [(10, 6), (9, 8), (6, 8), (5, 10)])
def test_base_cost(reflexes, tick):
    assert Table("ticks", hero("Anna", reflexes=reflexes)).start().do(c.Task, "Anna").now == tick


def test_the_due_are_listed_by_reflexes_then_side_then_joining():
    table = Table("ticks", enemy("A"), hero("B"), hero("C"), enemy("D", reflexes=7)).start()
    assert table.due == ["D", "B", "C", "A"]


def test_throwing_anything_costs_as_thrown():
    table = duel(sword(speed=Speed.TWO_HANDED)).do(
        c.Attack, "Anna", weapon="Sword", mode=Mode.THROW
    )
    assert table["Anna"].turn.next == 9


def test_an_attack_at_nobody_only_pays():
    table = duel(gun()).do(c.Attack, "Anna", weapon="Gun")
    assert (table["Anna"].turn.next, table.item("Anna", "Gun").loaded) == (10, 6)


def test_a_task_costs_at_least_one():
    assert duel().do(c.Task, "Anna", modifier=-20)["Anna"].turn.next == 2


def test_a_walk_is_no_longer_than_the_cost():
    assert duel().refusal(c.Task, "Anna", walk=8) is Reason.TOO_FAR


def test_a_sprint_gains_a_metre_a_success():
    turn = duel().do(c.Sprint, "Anna", metres=5, rolls={"athletics": [2]})["Anna"].turn
    assert (turn.next, turn.metres) == (6, 7)


def test_acting_out_of_turn():
    assert duel().do(c.Task, "Anna").refusal(c.Task, "Anna") is Reason.NOT_DUE


def test_an_answer_comes_before_acting():
    assert duel().attack("Anna", "Boris", [1]).refusal(c.Task, "Boris") is Reason.ANSWER_FIRST


def test_an_attack_outlives_its_attacker():
    table = duel().attack("Anna", "Boris", [3]).do(c.Remove, "Anna").answer("Boris", "take")
    assert table["Boris"].health == 7


def test_attacks_on_the_fallen_lapse():
    assert duel().attack("Anna", "Boris", [3]).do(c.Set, "Boris", down=True).waiting == []


@pytest.mark.parametrize(
    ("choice", "rolls", "tick"),
    [
        ("take", {"discipline": [3]}, 8),
        ("take", {"discipline": [1]}, 10),
        ("defend", {"defence": [3], "dexterity": [3]}, 11),
        ("abandon", {"defence": [3]}, 4),
    ],
)
def test_answering_while_busy(choice, rolls, tick):
    assert attacked_while_busy().answer("Boris", choice, **rolls)["Boris"].turn.next == tick


def test_a_failed_dexterity_roll_restarts_the_action():
    table = duel().do(c.Task, "Boris").do(c.Wait, "Anna", cost=4).attack("Anna", "Boris", [3])
    assert table.answer("Boris", "defend", defence=[3], dexterity=[2])["Boris"].turn.next == 15


def test_a_sprinter_cannot_defend():
    table = duel().do(c.Sprint, "Boris", metres=9).attack("Anna", "Boris", [3])
    assert table.refusal(c.Answer, "Boris", choice=Choice.DEFEND) is Reason.SPRINTING


def test_only_an_unfinished_action_can_be_abandoned():
    table = duel().attack("Anna", "Boris", [3])
    assert table.refusal(c.Answer, "Boris", choice=Choice.ABANDON) is Reason.NOT_BUSY


def test_passing_needs_a_late_defence():
    assert duel(late_defence=True).refusal(c.Pass, "Anna") is Reason.CANNOT_PASS


def test_a_late_defence_does_not_spare_the_busy():
    table = duel(late_defence=True).do(c.Task, "Boris").attack("Anna", "Boris", [3])
    assert (table.now, table.waiting) == (1, ["Boris"])


def test_a_pool_has_twenty_dice_at_most():
    fields = {"targets": ["Boris"], "modifier": 30, "rolls": {"attack": [21]}}
    assert duel().refusal(c.Attack, "Anna", **fields) is Reason.IMPOSSIBLE_ROLL


@pytest.mark.parametrize(("distance", "waiting"), [(10, ["Boris"]), (11, [])])
def test_range_costs_successes(distance, waiting):
    table = duel(gun()).attack("Anna", "Boris", [2], weapon="Gun", distance=distance)
    assert table.waiting == waiting


def test_damage_is_difference_plus_weapon_less_protection():
    table = duel(sword(damage=3), foe=enemy("Boris", armour(2), unarmed=2))
    table.attack("Anna", "Boris", [4], weapon="Sword").answer("Boris", "defend", defence=[1])
    assert (table["Boris"].health, table.item("Boris", "Vest").wear) == (6, 0)


def test_unarmed_blows_come_off_focus():
    table = duel(foe=enemy("Boris", focus=3)).attack("Anna", "Boris", [4]).answer("Boris", "take")
    assert (table["Boris"].health, table["Boris"].focus, table["Boris"].down) == (10, 0, True)


def test_a_winning_defender_deals_nothing_by_default():
    table = duel().attack("Anna", "Boris", [1]).answer("Boris", "defend", defence=[5])
    assert table["Anna"].health == 10


def test_a_hail_is_one_open_attack():
    table = duel(gun(), rules="mixed").attack(
        "Anna", "Boris", [2] * 3, weapon="Gun", mode=Mode.HAIL
    )
    table.answer("Boris", "defend", defence=[6, 6, 6])
    assert (table.waiting, table["Boris"].turn.next) == ([], 4)


def test_taking_a_hit_leaves_a_margin_of_at_least_one():
    table = duel(rules="mixed", foe=enemy("Boris", die=40)).attack("Anna", "Boris", [2])
    assert table.answer("Boris", "take")["Boris"].health == 9


def test_a_lost_action_adds_the_base_cost():
    table = duel(rules="mixed").attack("Anna", "Boris", [2], aim=Aim.LIMB).answer("Boris", "take")
    assert (table["Boris"].turn.next, table["Boris"].crippled) == (8, ())
