"""The round clock (R), the contest (C) and wear in a fight (W1 to W5)."""

import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.items import Item, Kind, Mode
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, armour, enemy, gun, hero, sword


def duel(*items, foe=None):
    table = Table("rounds", hero("Anna", *items, die=12), foe or enemy("Boris", health=30))
    return table.start().do(c.NextRound())


def test_before_the_first_attack_actions_cost_nothing():
    table = Table("rounds", hero("Anna")).start().do(c.Task, "Anna", cost=5)
    assert (table.now, table["Anna"].turn.actions) == (0, 2)


def test_unused_actions_lapse():
    assert duel().do(c.NextRound())["Anna"].turn.actions == 2


def test_a_second_attack_is_refused_while_actions_remain():
    table = duel().attack("Anna", "Boris", [2], [6])
    assert table.refusal(c.Attack, "Anna", targets=["Boris"]) is Reason.ONE_ATTACK


def test_with_no_action_left_a_task_fails():
    assert duel().do(c.Task, "Anna", cost=2).refusal(c.Task, "Anna") is Reason.NO_ACTIONS


def test_with_no_action_left_an_attack_only_uses_ammunition():
    table = duel(gun()).do(c.Task, "Anna", cost=2).attack("Anna", "Boris", [12], weapon="Gun")
    assert (table["Boris"].health, table.item("Anna", "Gun").loaded) == (30, 5)


def test_a_long_action_is_paid_first_in_the_next_round():
    turn = duel().do(c.Task, "Anna", cost=3).do(c.NextRound())["Anna"].turn
    assert (turn.actions, turn.work) == (1, None)


def test_an_action_lost_with_none_left_comes_off_the_next_round():
    table = duel().do(c.Task, "Boris", cost=2).attack("Anna", "Boris", [5], [2], aim=Aim.LIMB)
    assert table.do(c.NextRound())["Boris"].turn.actions == 1


@pytest.mark.parametrize(("distance", "least"), [(16, 4), (30, 4), (31, 7), (100, 7), (101, 10)])
def test_the_minimum_ignores_the_weapon_bonus(distance, least):
    def health_after(face):
        table = duel(gun(bonus=5))
        table.attack("Anna", "Boris", [face], [2], weapon="Gun", distance=distance)
        return table["Boris"].health

    assert (health_after(least - 1), health_after(least)) == (30, 27 - least)


def test_a_tie_goes_to_the_defender():
    assert duel().attack("Anna", "Boris", [4], [4])["Boris"].health == 30


@pytest.mark.parametrize(("distance", "health"), [(0, 7), (1, 4)])
def test_a_blade_parries_only_at_no_distance(distance, health):
    table = duel(gun(), foe=enemy("Boris", sword(bonus=3)))
    table.attack("Anna", "Boris", [8], [2], weapon="Gun", distance=distance)
    assert table["Boris"].health == health


def test_a_weak_spot_passes_armour_without_wear():
    table = duel(foe=enemy("Boris", armour(9))).attack("Anna", "Boris", [5], [2], aim=Aim.WEAK_SPOT)
    assert (table["Boris"].health, table.item("Boris", "Vest").wear) == (8, 0)


def test_a_weak_spot_against_a_one_takes_the_target_out():
    assert duel().attack("Anna", "Boris", [5], [1], aim=Aim.WEAK_SPOT)["Boris"].down


def test_one_short_of_the_aim_is_a_normal_attack():
    table = duel(gun()).attack("Anna", "Boris", [3], [1], weapon="Gun", distance=5, aim=Aim.LIMB)
    boris = table["Boris"]
    assert (boris.health, boris.crippled, boris.turn.actions) == (28, (), 2)


@pytest.mark.parametrize(
    ("mode", "health", "loaded"),
    [
        (Mode.NORMAL, 26, 5),
        (Mode.BURST, 25, 3),
        (Mode.SALVO, 23, 4),
        (Mode.HAIL, 19, 3),
        (Mode.DOUBLE, 25, 4),
        (Mode.TRIPLE, 24, 3),
    ],
)
def test_modes(mode, health, loaded):
    table = duel(gun()).attack("Anna", "Boris", [6, 7, 8], [2] * 3, weapon="Gun", mode=mode)
    assert (table["Boris"].health, table.item("Anna", "Gun").loaded) == (health, loaded)


def test_the_other_weapon_attacks_for_free_at_minus_two():
    table = duel(sword(), gun()).attack("Anna", "Boris", [2], [6], weapon="Sword")
    table.attack("Anna", "Boris", [8], [2], weapon="Gun")
    assert (table["Boris"].health, table["Anna"].turn.actions) == (26, 1)


def test_a_weapon_that_was_put_away_has_no_free_attack():
    table = duel(sword(), gun()).attack("Anna", "Boris", [2], [6], weapon="Sword")
    table.do(c.Unequip, "Anna", item="Gun")
    table.attack("Anna", "Boris", [8], [2], weapon="Gun", mode=Mode.THROW)
    assert table["Boris"].health == 30


def test_a_six_is_rolled_again_for_a_blade():
    table = duel(sword()).attack("Anna", "Boris", [1], [6], [6, 4], weapon="Sword")
    assert table.item("Anna", "Sword").wear == 4


def test_wear_falls_on_one_item_of_a_stack():
    table = duel(sword(count=3)).attack("Anna", "Boris", [1], [6], [4], weapon="Sword")
    assert [(i.count, i.wear) for i in table.items("Anna", "Sword")] == [(1, 4), (2, 0)]


def test_a_thrown_gun_cannot_jam():
    table = duel(gun()).attack("Anna", "Boris", [1], [6], [6, 2], weapon="Gun", mode=Mode.THROW)
    assert (table.item("stash", "Gun").jammed, table.item("stash", "Gun").wear) == (False, 2)


def test_a_dud_does_nothing_and_is_gone():
    table = duel(Item(name="Egg", kind=Kind.GRENADE, bonus=9))
    table.attack("Anna", "Boris", [1], [2], [6], weapon="Egg")
    assert (table["Boris"].health, table["Anna"].items, table.state.stash) == (30, (), ())


def test_destroyed_armour_leaves_the_body():
    table = duel(foe=enemy("Boris", armour(1, wear=9))).attack("Anna", "Boris", [8], [2])
    assert (table["Boris"].armour, table.item("Boris", "Vest").wear) == (None, 10)


@pytest.mark.parametrize(
    ("weapon", "fields", "reason"),
    [
        (gun(modes=frozenset({Mode.NORMAL})), {"mode": Mode.BURST}, Reason.NO_SUCH_MODE),
        (gun(modes=frozenset({Mode.NORMAL})), {"aim": Aim.LIMB}, Reason.CANNOT_AIM),
        (gun(), {"mode": Mode.SALVO, "aim": Aim.LIMB}, Reason.CANNOT_AIM),
        (gun(loaded=2), {"mode": Mode.BURST}, Reason.TOO_FEW_ROUNDS),
        (gun(jammed=True), {}, Reason.JAMMED),
        (gun(wear=10), {}, Reason.DESTROYED),
        (gun(equipped=False), {}, Reason.NOT_IN_HAND),
        (gun(), {"targets": ["Boris"] * 2}, Reason.ONE_TARGET),
        (gun(), {"targets": ["Boris"] * 2, "mode": Mode.HAIL}, Reason.TARGET_PER_SHOT),
        (gun(), {"rolls": {"attack": [13]}}, Reason.IMPOSSIBLE_ROLL),
    ],
)
def test_a_bad_attack_gets_its_reason(weapon, fields, reason):
    fields = {"targets": ["Boris"], "weapon": "Gun"} | fields
    assert duel(weapon).refusal(c.Attack, "Anna", **fields) is reason
