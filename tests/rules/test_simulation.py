from itertools import product
from math import comb, sqrt
from random import Random

import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.items import Item, Kind, Mode
from sns_site.rules.presets import PRESETS
from sns_site.rules.simulation.bout import MAX_STRETCHES, STRETCH, Bout
from sns_site.rules.simulation.summary import Cost, chance, summarise
from sns_site.rules.simulation.tally import Tally, simulate
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.rules.wording.refusals import Refused
from tests.support.table import Table, armour, enemy, gun, hero, sword

TAKING = Tactics(defending=frozenset())


def tried(table, runs=1, tactics=None, seed=1):
    trial = line_up(table.state, tactics or Tactics())
    *_, tally = simulate(trial, runs, seed)
    return summarise(trial, tally)


def near(exact, deviation, runs):
    return pytest.approx(exact, abs=4 * deviation / sqrt(runs))


def dummy(name="Dummy", *items, **sheet):
    """In a contest it always rolls 1, and so never hits."""
    return enemy(name, *items, die=1, **sheet)


def ammo(count):
    return Item(name="Bullets", kind=Kind.AMMO, count=count)


@pytest.mark.parametrize(
    ("rules", "hit", "step"), [("rounds", 15 / 36, 1), ("ticks", 1 / 3, 5)], ids=str
)
def test_a_duel_to_the_first_hit_matches_its_geometric_series(rules, hit, step):
    sheet, runs = {"health": 1, "unarmed": 1, "reflexes": 12}, 3000
    summary = tried(Table(rules, enemy("Thug", **sheet), hero("Anna", **sheet)), runs, TAKING)

    goes_on = (1 - hit) ** 2
    assert summary.win.estimate == near(hit / (1 - goes_on), 0.5, runs)
    assert summary.characters[0].down.estimate == summary.enemies_win / runs
    assert summary.party_wins + summary.enemies_win == runs
    mean, deviation = goes_on / (1 - goes_on), sqrt(goes_on) / (1 - goes_on)
    assert summary.length.mean == near(1 + step * mean, step * deviation, runs)


def one_blow_at(*party):
    """With every hit taken, the killer strikes once and then falls."""
    return Table("mixed", *party, enemy("Killer", health=1, reflexes=13))


def test_targets_are_drawn_evenly():
    table = one_blow_at(hero("Anna", health=1, reflexes=12), hero("Boris", health=1, reflexes=12))
    anna, boris = tried(table, 1000, TAKING).characters
    assert anna.down.estimate == near(0.5, 0.5, 1000)
    assert anna.down.estimate + boris.down.estimate == pytest.approx(1)


def test_one_certain_fumble_costs_the_mean_of_one_to_five():
    table = Table("rounds", hero("Anna", sword(bonus=20), die=1), dummy())
    (cost,) = tried(table, 1000).characters[0].costs
    assert cost == Cost("Sword", 0, near(3, sqrt(2), 1000), 0)


def test_the_interval_has_wilsons_values():
    found = chance(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert found.margin == found.high - 81 / 263
    assert (chance(0, 20).low, chance(0, 20).high) == (0, pytest.approx(0.1611, abs=1e-4))
    assert (chance(20, 20).low, chance(20, 20).high) == (pytest.approx(0.8389, abs=1e-4), 1)


@pytest.mark.parametrize("true", [0.02, 0.3, 0.5, 0.9])
def test_the_interval_covers_the_truth_19_times_in_20(true):
    covering = [n for n in range(501) if chance(n, 500).low <= true <= chance(n, 500).high]
    coverage = sum(comb(500, n) * true**n * (1 - true) ** (500 - n) for n in covering)
    assert coverage == pytest.approx(0.95, abs=0.015)


def test_lengths_are_summed_up_by_deciles():
    trial = line_up(Table("rounds", hero("Anna"), dummy()).state, Tactics())
    length = summarise(trial, Tally(runs=10, lengths={9: 1, 1: 1, 2: 4, 5: 4})).length
    assert (length.short, length.median, length.long, length.mean) == (1, 2, 5, 3.8)


@pytest.mark.parametrize("rules", PRESETS)
def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw(rules):
    summary = tried(Table(rules, hero("Anna", armour(99)), enemy("Thug", armour(99))), 3)
    assert (summary.draws, summary.length) == (3, None)


@pytest.mark.parametrize(("surplus", "wins"), [(0, 1), (1, 0)])
def test_a_slow_fight_goes_on_up_to_the_limit(surplus, wins):
    anna = hero("Anna", die=1, unarmed=1)
    summary = tried(Table("rounds", anna, dummy(health=STRETCH * MAX_STRETCHES + surplus)))
    assert (summary.party_wins, summary.draws) == (wins, 1 - wins)


def test_an_empty_pack_leaves_bare_hands():
    anna = hero("Anna", gun(magazine=2, ammo="Bullets"), ammo(3), unarmed=9)
    summary = tried(Table("ticks", anna, dummy()), 5)
    assert (summary.party_wins, summary.characters[0].costs) == (5, [Cost("Gun", 5, 0, 0)])


def test_an_empty_gun_leaves_the_weapon_in_the_other_hand():
    anna = hero("Anna", gun(loaded=0, ammo="Bullets"), sword(), melee=9)
    assert tried(Table("ticks", anna, dummy())).party_wins == 1


def test_a_destroyed_weapon_leaves_bare_hands():
    anna = hero("Anna", sword(wear=9), die=1, unarmed=1)
    summary = tried(Table("rounds", anna, dummy()), 5)
    assert (summary.party_wins, summary.characters[0].costs) == (5, [Cost("Sword", 0, 1, 1)])


def test_what_is_thrown_is_used_up():
    darts = gun(name="Dart", magazine=0, count=3, modes=frozenset({Mode.THROW}))
    summary = tried(Table("rounds", hero("Anna", darts, die=1), dummy()))
    assert summary.characters[0].costs == [Cost("Dart", 3, 0, 0)]


@pytest.mark.parametrize("rules", ["rounds", "mixed"])
def test_the_free_second_attack_is_made(rules):
    anna = hero("Anna", sword(bonus=50), sword(name="Axe", bonus=50), melee=2, reflexes=12)
    table = Table(rules, anna, dummy("One", reflexes=12), dummy("Two", reflexes=12))
    assert tried(table, 20).length.mean == 1


def test_distance_puts_a_shot_out_of_reach():
    table = Table("ticks", hero("Anna", gun(), ranged=5), dummy())
    assert tried(table, 5, Tactics(distance=10)).party_wins == 5
    assert tried(table, 5, Tactics(distance=50)).draws == 5


def test_focus_fire_takes_the_weakest_first():
    table = one_blow_at(hero("Anna", health=2, reflexes=12), hero("Boris", health=1, reflexes=12))
    tactics = Tactics(focusing=frozenset({Side.ENEMIES}), defending=frozenset())
    assert [fate.down.estimate for fate in tried(table, 30, tactics).characters] == [0, 1]


def test_each_side_defends_or_not():
    table = Table("mixed", hero("Anna", die=1), dummy())
    assert tried(table, 3).draws == 3
    assert tried(table, 3, Tactics(defending=frozenset({Side.PARTY}))).party_wins == 3
    assert tried(table, 3, Tactics(defending=frozenset({Side.ENEMIES}))).enemies_win == 3


@pytest.mark.parametrize(("counter", "wins"), [(False, 0), (True, 1)])
def test_the_counter_option_counts(counter, wins):
    """Anna cannot reach anyone with her gun, but fends off blows well."""
    anna = hero("Anna", gun(range_step=1), armour(9), unarmed=20)
    assert tried(Table("ticks", anna, dummy(unarmed=6), counter=counter)).party_wins == wins


def brawl(rules, **options):
    def side(make, name):
        skills = {"health": 4, "melee": 4, "ranged": 5, "unarmed": 2, "dodge": 1}
        yield make(f"{name} A", gun(magazine=2, ammo="Bullets"), sword(wear=8), ammo(1), **skills)
        yield make(f"{name} B", gun(magazine=1, jammed=True, count=2), armour(1, wear=7), **skills)
        yield make(f"{name} C", Item(name="Bomb", kind=Kind.GRENADE, equipped=True), **skills)

    return Table(rules, *side(hero, "Hero"), *side(enemy, "Thug"), **options)


@pytest.mark.parametrize("rules", PRESETS)
def test_every_fight_is_played_out_under_every_option(rules):
    for late, stepped, counter in product([False, True], repeat=3):
        table = brawl(rules, late_defence=late, gm_advances=stepped, counter=counter)
        trial = line_up(table.state, Tactics())
        for seed in range(20):
            bout = Bout(trial, Random(seed))
            winner = bout.play()
            assert {fighter.side for fighter in bout.state.standing} == {winner} - {None}
            assert not bout.state.running.attacks


def test_stepping_the_clock_by_hand_changes_nothing():
    assert tried(brawl("ticks", gm_advances=True), 20) == tried(brawl("ticks"), 20)


def test_only_the_same_seed_repeats():
    table = brawl("mixed")
    assert tried(table, 20, seed=1) == tried(table, 20, seed=1) != tried(table, 20, seed=2)


def test_the_line_up_leaves_out_who_cannot_fight_and_brings_out_the_hidden():
    party = hero("Anna", health=3, max_health=9), hero("Away", parked=True), hero("Out", health=0)
    table = Table("ticks", enemy("Lurker", hidden=True), *party).start()

    def fighters(encounter):
        state = line_up(table.state, Tactics(), encounter).state
        return [(f.name, f.health, f.hidden) for f in state.fighters.values()]

    assert fighters(None) == [("Anna", 3, False), ("Lurker", 10, False)]
    guards = c.Deploy((c.Join(enemy("Guard", hidden=True), 2),))
    assert fighters(guards) == [("Anna", 3, False), ("Guard 1", 10, False), ("Guard 2", 10, False)]


def test_a_missing_side_is_named():
    with pytest.raises(Refused, match="no enemy"):
        line_up(Table("ticks", hero("Anna"), dummy()).state, Tactics(), c.Deploy(()))
    with pytest.raises(Refused, match="The party"):
        line_up(Table("ticks", hero("Anna", parked=True), dummy()).state, Tactics())


def test_an_ally_in_the_encounter_does_not_end_the_fight_early():
    encounter = c.Deploy((c.Join(enemy("Thug", health=30)), c.Join(hero("Ally"))))
    bout = Bout(line_up(Table("rounds", hero("Anna")).state, Tactics(), encounter), Random(1))
    winner = bout.play()
    assert {fighter.side for fighter in bout.state.standing} == {winner}
