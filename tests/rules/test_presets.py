"""What every preset promises."""

import ast
from pathlib import Path
from random import Random

import pytest

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.engine import apply, preview
from sns_site.rules.model.dice import Dice, NeedsRoll
from sns_site.rules.model.fighters import Side
from sns_site.rules.presets import PRESETS
from sns_site.rules.wording.event_kinds import EventKind, Field
from sns_site.rules.wording.refusals import Reason
from tests.support.presets import ALL_PRESETS, Meditate
from tests.support.table import Table, by_hand, enemy, gun, hero

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(params=ALL_PRESETS)
def table(request):
    anna = hero("Anna", gun(), ranged=6)
    return Table(request.param, anna, hero("Cleo"), enemy("Boris", dodge=1, health=2)).start()


def shoot(table):
    table.attack("Anna", "Boris", [6], [1], weapon="Gun", distance=5)
    return table.answer("Boris", "defend", defence=[1]) if table.waiting else table


def test_a_good_shot_fells_its_target_and_uses_a_round(table):
    shoot(table)
    assert (table["Boris"].health, table["Boris"].down) == (0, True)
    assert table.item("Anna", "Gun").loaded == 5


def test_the_fallen_are_no_targets(table):
    assert shoot(table).refusal(c.Attack, "Cleo", targets=["Boris"]) is Reason.TARGET_DOWN


def test_the_fallen_do_not_act(table):
    assert shoot(table).refusal(c.Task, "Boris") is Reason.DOWN


def test_nobody_attacks_themselves(table):
    assert table.refusal(c.Attack, "Anna", targets=["Anna"]) is Reason.SELF_ATTACK


def test_no_attack_without_a_fight(table):
    assert table.do(c.End()).refusal(c.Attack, "Anna", targets=["Boris"]) is Reason.NO_FIGHT


@pytest.mark.parametrize("leaver", ["Anna", "Cleo", "Boris"])
@pytest.mark.parametrize(("kind", "fields"), [(c.Remove, {}), (c.Set, {"down": True})])
def test_losing_a_fighter_costs_nobody_else_a_turn(table, leaver, kind, fields):
    others = [name for name in ("Anna", "Cleo", "Boris") if name != leaver]
    turns = [table[name].turn for name in others]
    assert table.do(kind, leaver, **fields).due == others
    assert [table[name].turn for name in others] == turns


def test_a_newcomer_costs_nobody_a_turn(table):
    assert table.do(c.Join(enemy("Dora"))).due[:3] == ["Anna", "Cleo", "Boris"]


def test_a_player_acts_for_their_own_fighter_alone(table):
    assert table.refusal(c.Task, "Cleo", by=table.player("Anna")) is Reason.NOT_YOURS


@pytest.mark.parametrize("command", [c.End(), c.Pause(), c.Undo(), c.Join(hero("Dora"))])
def test_only_the_gm_runs_the_table(table, command):
    assert table.refusal(command, by=table.player("Anna")) is Reason.GM_ONLY


def test_a_player_cannot_set_their_own_turn(table):
    assert table.refusal(c.Set, "Anna", next=0, by=table.player("Anna")) is Reason.GM_ONLY


def test_a_double_tap_is_stale(table):
    task = table.command(c.Task, "Anna", turn=table["Anna"].turn.id)
    assert table.do(task).refusal(task) is Reason.STALE


def test_two_players_acting_at_once_both_succeed(table):
    late = table.command(c.Task, "Cleo", turn=table["Cleo"].turn.id)
    assert table.do(c.Task, "Anna").do(late).events[0].values["who"] == "Cleo"


def test_an_answer_to_another_attack_is_stale():
    table = Table("ticks", hero("Anna", unarmed=1), enemy("Boris")).start()
    table.attack("Anna", "Boris", [1])
    assert table.refusal(c.Answer, "Boris", choice=Choice.TAKE, attack="0-0") is Reason.STALE


@pytest.mark.parametrize("command", [c.StepClock(now=9), c.NextRound(now=9)])
def test_moving_a_clock_that_has_moved_is_stale(table, command):
    assert table.refusal(command) is Reason.STALE


def test_an_override_checks_only_its_own_field(table):
    table.do(c.Set, "Anna", health=4)
    assert table.refusal(c.Set, "Anna", health=9, was={"health": 10}) is Reason.CHANGED_MEANWHILE
    assert table.do(c.Set, "Anna", die=8, was={"die": 6, "health": 10})["Anna"].die == 8


def test_an_item_override_checks_its_old_value(table):
    fields = {"item": "Gun", "changes": {Field.LOADED: 1}, "was": {"loaded": 2}}
    assert table.refusal(c.SetItem, "Anna", **fields) is Reason.CHANGED_MEANWHILE


def test_an_override_that_leaves_no_trace_is_refused(table):
    assert table.refusal(c.Set, "Anna", hidden=False) is Reason.NO_CHANGE


def test_a_real_die_is_asked_for_and_then_used(table):
    command = table.command(c.Attack, "Anna", weapon="Gun", targets=["Boris"])
    real = by_hand(table, "Anna")
    asked = apply(table.state, command, Dice(Random(1), by_hand=real))
    assert (asked.roll.name, asked.roll.who, asked.fallen) == ("attack", table.id("Anna"), {})
    dice = Dice(Random(1), {"attack": [5]}, real)
    assert apply(table.state, command, dice).events
    assert dice.fallen["attack"] == (5,)


def test_dice_that_have_fallen_stay_when_a_command_runs_again():
    table = Table("ticks", hero("Anna"), hero("Boris"))
    asked = apply(table.state, c.Start(), Dice(Random(1), by_hand=by_hand(table, "Boris")))
    assert isinstance(asked, NeedsRoll)
    assert asked.fallen == {"Anna": (2,)}
    table.do(c.Start(), rolls=asked.fallen | {"Boris": [6]})
    assert (table["Anna"].turn.next, table["Boris"].turn.next) == (1, 6)


def test_a_preview_quotes_the_cost_that_is_then_logged(table):
    command = table.command(c.Attack, "Anna", weapon="Gun", targets=["Boris"])
    quote = preview(table.state, command).quote
    logged = [detail for happened in table.do(command).events for detail in happened.details]
    assert quote.details[0] in logged
    assert (quote.lands or 0) == table["Anna"].turn.next


def test_undo_goes_two_hundred_steps_deep(table):
    for number in range(1, 221):
        table.do(c.Set, "Anna", exhaustion=number)
    for _ in range(200):
        table.do(c.Undo())
    assert table["Anna"].exhaustion == 20


def test_undo_checks_the_step_that_it_named(table):
    assert table.do(c.Pause()).refusal(c.Undo(step=1)) is Reason.STALE


def test_a_new_step_ends_redo(table):
    table.do(c.Pause()).do(c.Undo()).do(c.End())
    assert table.refusal(c.Redo()) is Reason.NOTHING_TO_REDO


def test_no_id_is_used_again_after_undo(table):
    first = table.do(c.Join(hero("Dora"))).id("Dora")
    assert table.do(c.Undo()).do(c.Join(hero("Dora"))).id("Dora") != first


def branches_on_a_preset(source):
    tests = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Compare | ast.MatchValue))
    parts = (part for test in tests for part in ast.walk(test))
    return any(isinstance(part, ast.Constant) and part.value in PRESETS for part in parts)


def test_no_code_asks_which_preset_it_is():
    assert branches_on_a_preset("state.rules in ('ticks', 'mixed')")
    packages = ("sns_site", "combat", "inventory")
    files = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in files if branches_on_a_preset(path.read_bytes())] == []


def test_the_presets_cover_every_pairing():
    assert len({(type(p.clock), type(p.resolution)) for p in ALL_PRESETS.values()}) == 4


@pytest.mark.parametrize("rules", ["rounds", "pooled"])
def test_an_attack_with_no_action_left_harms_nobody(rules):
    table = Table(rules, hero("Anna", unarmed=6), enemy("Boris")).start().do(c.NextRound())
    table.do(c.Set, "Anna", actions=0).attack("Anna", "Boris", [6], [1])
    assert (table.events[0].kind, table["Boris"].health) == (EventKind.ATTACKS_IN_VAIN, 10)


def test_a_surprised_side_acts_later(table):
    rolls = {name: [1] for name in table.names}
    table.do(c.End()).do(c.Start(surprised=Side.ENEMIES), rolls=rolls)
    assert table.due == ["Anna", "Cleo"]
    assert table.refusal(c.Task, "Boris") in (Reason.NOT_DUE, Reason.SURPRISED)
    if c.NextRound in table.view().preset.offers:
        assert ["Boris" in table.do(c.NextRound()).due for _ in range(2)] == [False, True]


def test_a_timed_action_rolls_once_at_its_start():
    table = Table("monks", hero("Anna", health=1, max_health=9), hero("Boris")).start()
    table.do(Meditate, "Anna", rolls={"calm": [3, 1, 1]})
    assert (table["Anna"].health, table["Anna"].turn.next) == (1, 7)
    assert table.do(c.Wait, "Boris", cost=9, rolls={"calm": [1]})["Anna"].health == 4
    assert table.refusal(c.Sprint, "Anna", metres=3) is Reason.OTHER_CLOCK
