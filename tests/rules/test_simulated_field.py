"""The simulator on a field, and with reinforcements."""

from collections import Counter
from random import Random
from statistics import median

import pytest
from hypothesis import given

from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Out, Side
from sns_site.rules.presets import PRESETS
from sns_site.rules.simulation.bout import Bout
from sns_site.rules.simulation.tally import simulate
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.rules.wording.refusals import Refused
from tests.support.strategies import examples, played_tables
from tests.support.table import Table, armour, enemy, gun, hero, sword

each_preset = pytest.mark.parametrize("rules", PRESETS)


def tallied(table, encounter=None, runs=30, **tactics):
    *_, tally = simulate(line_up(table.state, Tactics(**tactics), encounter), runs, seed=1)
    return tally


def played(table, encounter=None):
    bout = Bout(line_up(table.state, Tactics(), encounter), Random(1))
    return bout.play(), bout


def champion(*items):
    return hero("Anna", *items, armour(99), melee=9, ranged=9, unarmed=9, health=99)


@each_preset
@pytest.mark.parametrize("lame", [False, True])
def test_melee_fighters_who_run_at_each_other_meet(rules, lame):
    sides = [make(f"{make.__name__} {n}", sword(), melee=5) for make in (hero, enemy) for n in "ab"]
    table = Table(rules, *sides, field=True, opening=80)
    for name in table.names if lame else ():
        table.do(c.Cripple, name, limb="leg")
    far, near = tallied(table), tallied(table, distance=2)
    assert far.draws <= near.draws + 2
    assert median(Counter(far.lengths).elements()) > median(Counter(near.lengths).elements())


@each_preset
def test_a_shooter_gains_by_standing_far_back(rules):
    def wins(metres):
        shooter = c.Join(enemy("Sniper", gun(range_step=500), ranged=4), places=((metres, 0),))
        table = Table(rules, hero("Anna", sword(), melee=4), field=True)
        return tallied(table, c.Deploy((shooter,)), runs=100).party_wins

    assert wins(90) < wins(2) - 20


@each_preset
def test_a_shooter_who_is_out_of_range_goes_nearer_and_no_further(rules):
    anna = hero("Anna", gun(magazine=0, damage=20, max_wear=9999), armour(999), ranged=3)
    post = enemy("Post", gun(magazine=0, range_step=9999, max_wear=9999), ranged=30, die=1)
    table = Table(rules, anna, post, field=True, opening=300)
    winner, bout = played(table)
    assert winner is Side.PARTY
    assert 200 <= bout.state.fighters[table.id("Anna")].at[0] < 295


def test_surprise_counts():
    table = Table("rounds", hero("Anna", sword(bonus=20), health=1))
    killer = (c.Join(enemy("Killer", sword(bonus=40), health=1)),)
    wins = [tallied(table, c.Deploy(killer, c.Start(surprised=side)), 200) for side in Side]
    assert (wins[0].lengths.keys(), wins[1].lengths.keys()) == ({1}, {2})


@each_preset
@pytest.mark.parametrize("alone", [False, True])
def test_the_fight_is_not_won_before_the_last_group_has_come(rules, alone):
    first = () if alone else (c.Join(enemy("First", health=1)),)
    late = c.Join(enemy("Late", health=1), arrives=900), c.Join(enemy("Reserve"), 2, waits=True)
    winner, bout = played(Table(rules, champion(sword()), field=True), c.Deploy(first + late))
    assert (winner, bout.length >= 900) == (Side.PARTY, True)
    assert all(each.down for each in bout.state.fighters.values() if each.side is Side.ENEMIES)


@each_preset
def test_a_party_that_has_fallen_waits_for_no_more_enemies(rules):
    groups = c.Join(enemy("Killer", armour(99), unarmed=20)), c.Join(enemy("Late"), arrives=900)
    winner, bout = played(Table(rules, hero("Anna", health=1)), c.Deploy(groups))
    assert (winner, bout.length < 100) == (Side.ENEMIES, True)


def test_the_board_is_tried_as_it_stands_without_those_who_have_left():
    table = Table("rounds", hero("Anna"), enemy("Far"), enemy("Coward"), field=True).start()
    table.do(c.Set, "Far", at=(70, 0)).do(c.Withdraw, "Coward", how=Out.FLED)
    table.do(c.Join(enemy("Late"), arrives=5)).do(c.NextRound()).do(c.NextRound())
    anna, far, late = line_up(table.state, Tactics()).state.fighters.values()
    assert (anna.at, far.at, late.arrival.at) == ((0, 0), (70, 0), 4)
    assert line_up(table.state, Tactics(distance=5)).side(Side.ENEMIES)[0].at is None


@examples(25)
@given(played_tables())
def test_any_table_is_refused_or_played_to_an_end(table):
    try:
        trial = line_up(table.state, Tactics(), start=c.Start(field=True))
    except Refused:
        return
    bout = Bout(trial, Random(0))
    if winner := bout.play():
        left = (f for f in bout.state.fighters.values() if f.side is not winner)
        assert all(fighter.down for fighter in left)
