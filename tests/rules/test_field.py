"""Metres that count (F): what the scenarios do not show."""

import math
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sns_site.rules import commands as c
from sns_site.rules.history import Advance
from sns_site.rules.model.fighters import Answers, Side
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.model.points import along, away, distance, nearest_within, towards
from sns_site.rules.presets import PRESETS, read_command
from sns_site.rules.simulation.bout import Bout
from sns_site.rules.simulation.trial import Tactics, line_up
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.tables.wording import say_all
from tests.rules.test_properties import play
from tests.support.strategies import FIGHTING, chances, examples, tables
from tests.support.table import Table, enemy, gun, hero, sword

BOMB = Item(name="Bomb", kind=Kind.GRENADE, damage=3, count=2)
points = st.tuples(st.integers(-60, 60), st.integers(-60, 60))


def places(state):
    return {who: fighter.at for who, fighter in state.fighters.items()}


@examples(200)
@given(points, points, st.integers(0, 40))
def test_lines_and_distances(start, end, metres):
    assert distance(start, end) == round(math.dist(start, end))
    assert distance(start, towards(start, end, metres)) <= metres
    assert distance(start, away(start, end, metres)) <= metres
    assert distance(end, nearest_within(2, end, start)) <= 2
    assert distance(along(start, end, metres), end) <= distance(start, end)


@examples(120)
@given(tables(), chances())
def test_nobody_moves_further_than_the_rules_allow_and_undo_restores_every_place(table, chance):
    walking = (c.Sprint, c.Move, c.Wait, c.Task, c.TakeCover, c.FirstAid, c.Use, c.Reload)
    kinds = (*FIGHTING, *walking * 3, c.Charge, c.StepClock, c.Interrupt, c.Cripple, c.Afflict)
    table.attempt(c.SetScene(field=True))
    for before, command, _, outcome in play(table, chance, kinds=kinds):
        if not isinstance(outcome, Advance):
            continue
        for who, fighter in table.state.fighters.items():
            if (was := before.fighters[who]).at and was.at != fighter.at:
                assert distance(was.at, fighter.at) <= allowed(before, command, was, table)
        assert places(table.do(c.Undo()).state) == places(before)
        assert places(table.do(c.Redo()).state) == places(outcome.state)


def allowed(before, command, was, table):
    """Worked out from the ticks or actions that have passed, and not from any price."""
    house, now = before.house, table.state.fighters[was.id]
    if PRESETS[before.rules].clock.unit == "round":
        assert isinstance(command, c.Move | c.Charge)
        return house.move_metres * (2 if isinstance(command, c.Charge) else 1)
    if was.turn.work and (run := was.turn.work.run):
        ticks = table.now - before.fight.now
        # Each coordinate is rounded.
        return math.ceil(distance(run.start, run.end) * ticks / run.ticks) + 2
    assert was.id in getattr(command, "attackers", [getattr(command, "who", None)])
    paid = now.turn.next - max(was.turn.next, before.fight.now)
    if any(each.kind is EventKind.SPRINTS for each in table.events):
        return paid // house.sprint_ip + 1 + was.skills.athletics * house.sprint_metres
    return paid * house.walk_metres // (house.leg_divisor if was.lame else 1)


def test_both_sides_are_placed_from_the_opening_distance_and_leave_with_the_fight():
    table = Table("ticks", hero("Anna"), hero("Boris"), enemy("Guard"), field=True, opening=20)
    assert list(places(table.start().state).values()) == [(0, 0), (0, 3), (20, 0)]
    assert table.do(c.Join(enemy("Late")))["Late"].at == (20, 3)
    assert set(places(table.do(c.End()).state).values()) == {None}
    assert set(places(table.do(c.Start(field=False)).state).values()) == {None}


def test_a_table_without_the_option_places_nobody():
    assert Table("ticks", hero("Anna")).start()["Anna"].at is None


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (c.Attack, {"targets": ["Far"]}, "This action allows a walk of 7 m at most."),
        (c.Attack, {"targets": ["Far"], "to": (5, 0)}, "Far is 65 m away, out of reach."),
        (c.Attack, {"targets": ["Near"], "shown_at": (3, 0)}, "Near has just moved. Look again."),
        (c.Attack, {"weapon": "Bomb", "spot": (2, 2)}, "The blast would catch Anna too."),
        (
            c.Attack,
            {"weapon": "Bomb", "spot": (10**8, 0)},
            "The field ends 2000 m from its middle.",
        ),
        (c.Sprint, {"to": (0, 0)}, "That is where Anna stands."),
        (c.Sprint, {"metres": 5}, "Choose where to."),
    ],
)
def test_bad_input_gets_its_reason(kind, fields, cause):
    cast = hero("Anna", BOMB, at=(0, 0)), enemy("Near", at=(4, 0)), enemy("Far", at=(70, 0))
    assert str(Table("ticks", *cast).start().attempt(kind, "Anna", **fields)) == cause


def test_a_typed_distance_overrules_the_field_and_the_log_says_so():
    table = Table("rounds", hero("Anna", sword(), at=(0, 0)), enemy("Far", at=(70, 0))).start()
    table.attack("Anna", "Far", [6], [1], weapon="Sword", distance=0)
    assert table["Far"].health < 10
    assert EventKind.AS_TYPED in [each.kind for e in table.events for each in e.details]


@pytest.mark.parametrize("rules", PRESETS)
def test_players_cannot_tell_whether_a_blast_has_met_someone_hidden(rules):
    def seen(lurks_at):
        lurker = enemy("Lurker", hidden=True, at=lurks_at, answers=Answers.TAKE, health=99)
        guard = enemy("Guard", at=(10, 0), answers=Answers.TAKE, health=99)
        table = Table(rules, hero("Anna", BOMB, melee=6, at=(0, 0)), lurker, guard).start(Lurker=6)
        anna, rolls = table.player("Anna"), {"attack": [5], "defence": [1, 1]}
        table.do(c.Attack, "Anna", weapon="Bomb", spot=(10, 1), by=anna, rolls=rolls)
        log = [say_all((each, *each.details)) for each in table.log(anna)]
        return table["Lurker"].health < 99, (table.view(anna), log)

    (met, one), (spared, other) = seen((10, 2)), seen((50, 50))
    assert (met, spared) == (True, False)
    assert one == other


def test_a_newcomer_does_not_make_way_for_someone_hidden():
    table = Table("ticks", hero("Anna"), enemy("Lurker", hidden=True), field=True).start()
    assert table.do(c.Join(enemy("Guard")))["Guard"].at == table["Lurker"].at


@pytest.mark.parametrize(("rules", "at"), [("ticks", 5), ("rounds", 2)])
def test_reinforcements_stay_away_until_their_time(rules, at):
    table = Table(rules, hero("Anna"), field=True).do(c.Join(enemy("Late"), arrives=at)).start()
    anna = table.player("Anna")
    while table.id("Late") not in table.view(anna).state.fighters:
        assert table.now < at
        table.do(c.Task, "Anna") if rules == "ticks" else table.do(c.NextRound())
    assert (table.now, "Late" in table.due, table["Late"].at) == (at, True, (15, 0))


@pytest.mark.parametrize("rules", PRESETS)
def test_when_all_attack_blades_close_in_and_guns_fire_from_where_they_are(rules):
    thug, sniper = enemy("Thug", sword(), at=(30, 0)), enemy("Sniper", gun(), at=(40, 0))
    table = Table(rules, hero("Anna", at=(0, 0), health=99), thug, sniper).start(Anna=6)
    table.do(c.Charge(attackers=(table.id("Thug"), table.id("Sniper")), target=table.id("Anna")))
    kinds = [each.kind for each in table.events if each.values.get("who") == "Thug"]
    assert set(kinds) == {EventKind.MOVES if rules == "rounds" else EventKind.SPRINTS}
    assert (table["Sniper"].at, table.item("Sniper", "Gun").loaded) == ((40, 0), 5)


@pytest.mark.parametrize("rules", PRESETS)
def test_in_the_simulator_distance_favours_the_shooter(rules):
    def wins(metres):
        shooter = hero("Anna", gun(magazine=0, range_step=50), ranged=4, unarmed=2)
        table = Table(rules, shooter, enemy("Thug", sword(damage=1), melee=6), field=True)
        trial = line_up(table.state, Tactics(distance=metres))
        return sum(Bout(trial, Random(seed)).play() is Side.PARTY for seed in range(40))

    assert wins(40) > wins(2) + 5


def test_an_unknown_term_is_refused_as_it_is_read():
    forged = '{"do": "add_effect", "who": "1-1", "name": {"type": "Word", "key": "Nothing"}}'
    with pytest.raises(msgspec.ValidationError, match="unknown term"):
        read_command(forged)
