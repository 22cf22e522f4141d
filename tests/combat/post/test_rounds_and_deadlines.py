"""Who is awaited, "I'm done", rounds that move on by themselves, and deadlines."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from combat.post import clerk
from combat.post.moves import MOST_MISSED
from sns_site.rules import commands as c
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.journal.writing import new_command_id, submit
from tests.support.strategies import some_command, some_fighter
from tests.support.table import enemy, sword

from .games import button, text_of


def strip_of(browser):
    return re.search(r'<details id="awaited".*?</details>', browser.read("fight"), re.S)[0]


def times_in(strip):
    return re.findall(r'datetime="([^"]+)"', strip)


def all_done(table):
    for browser in (table.gm, table.anna, table.boris):
        table.tap(browser, "I'm done")


def test_everyone_sees_who_is_awaited_and_since_when(game):
    table = game("rounds", enemy("Assassin", hidden=True), hours=24)
    times = times_in(strip_of(table.anna))[:2]
    table.wait(hours=3)
    table.tap(table.anna, "I'm done")
    for browser in (table.anna, table.gm):
        assert text_of(strip_of(browser)).startswith("Awaited: Boris, Guard since")
    table.tap(table.anna, "Not done yet")
    assert set(times_in(strip_of(table.boris))) == set(times)
    assert table["Anna"].turn.actions == 2


def test_next_round_names_those_who_have_not_finished(game):
    table = game("rounds")
    table.tap(table.anna, "I'm done")
    asked = button(table.gm.read("fight"), "Next round")["data-confirm"]
    assert asked.startswith("Not finished: Boris, Guard.")
    table.configure(by_post="")
    assert "data-confirm" not in button(table.gm.read("fight"), "Next round")


def test_a_player_is_done_only_for_their_own(game):
    table = game("rounds")
    both = c.Done(who=table["Anna"].id, others=(table["Boris"].id,))
    for command in (both, c.Lapse()):
        assert table.anna.press(command).status_code == 422


def test_rounds_move_on_only_if_the_gm_allows_it(game):
    table = game("rounds")
    all_done(table)
    assert (table.now, table.awaited) == (1, ["GM gm"])
    table.configure(auto_rounds="on")
    assert (table.now, table.awaited) == (2, ["Anna turn", "Boris turn", "Guard turn"])


def test_who_has_no_action_left_is_done_unless_a_second_attack_is_open(game):
    table = game("rounds", auto_rounds="on")
    table.do(table.gm, c.AddItem, "Boris", item=sword(name="Knife"))
    table.do(table.boris, c.Attack, "Boris", targets=["Guard"])
    for name in ("Boris", "Anna", "Anna", "Guard", "Guard"):
        table.do(table.gm, c.Task, name)
    assert (table.now, table.awaited) == (1, ["Boris turn"])
    table.tap(table.boris, "I'm done")
    assert table.now == 2


def test_an_automatic_round_can_be_undone(game):
    table = game("rounds", auto_rounds="on")
    all_done(table)
    table.do(table.gm, c.Undo)
    table.wait(days=1)
    assert (table.now, table.awaited) == (1, ["GM gm"])


def test_a_hidden_enemy_holds_the_round_as_the_gm(game):
    table = game("rounds", enemy("Assassin", hidden=True), auto_rounds="on")
    for name in ("Anna", "Boris", "Guard"):
        table.do(table.gm, c.Done, name)
    assert text_of(strip_of(table.anna)).startswith("Awaited: GM since")
    table.tap(table.gm, "I'm done")
    assert table.now == 2
    assert "Assassin" not in table.anna.read("thread")


def test_no_rounds_run_by_while_nobody_has_a_choice(game):
    table = game("rounds", auto_rounds="on")
    for name in ("Anna", "Boris", "Guard"):
        table.do(table.gm, c.Task, name, cost=50)
    table.wait(hours=1)
    assert table.now == 2


def test_a_won_fight_waits_for_the_gm(game):
    table = game("rounds", auto_rounds="on", hours=1)
    table.do(table.gm, c.Set, "Guard", health=0)
    for browser in (table.anna, table.boris):
        table.tap(browser, "I'm done")
    table.wait(days=2)
    assert (table.now, table.awaited) == (1, ["GM gm"])


def test_a_deadline_ends_the_round_once_and_names_who_missed_it(game):
    table = game("rounds", enemy("Assassin", hidden=True), hours=24)
    table.wait(hours=23)
    table.tap(table.anna, "I'm done")
    assert table.now == 1
    table.wait(days=9)
    table.wait(hours=23)
    assert table.now == 2
    log = text_of(table.anna.read("thread"))
    assert set(re.findall(r"(\w+) has missed it", log)) == {"Boris", "Guard"}


def test_dice_that_are_awaited_fall_before_the_round_ends(game):
    table = game("rounds", hours=24)
    table.gm.send("set-dice", table["Anna"].id, real="on")
    table.wait(hours=20)
    table.do(table.anna, c.Attack, "Anna", targets=["Guard"])
    assert "Anna die" in table.awaited
    table.wait(hours=4)
    assert (table.now, table.state.pending_rolls, table["Anna"].turn.actions) == (2, (), 2)
    assert table["Anna"].weapons[0].loaded == 5


@pytest.mark.parametrize("change", ["undo", "pause", "hours"])
def test_time_starts_afresh(game, change):
    table = game("rounds", hours=24)
    table.wait(hours=23)
    if change == "undo":
        table.wait(hours=1)
        table.do(table.gm, c.Undo)
    elif change == "pause":
        table.do(table.gm, c.Pause)
        table.wait(days=30)
        table.do(table.gm, c.Resume)
    else:
        table.configure(hours=22)
    table.wait(hours=21)
    assert table.now == 1
    table.wait(hours=3)
    assert table.now == 2


def test_on_the_tick_clock_each_call_has_its_own_time(game):
    table = game("mixed", hours=10)
    table.gm.send("set-dice", table["Anna"].id, real="on")
    table.wait(hours=6)
    table.do(table.gm, c.Attack, "Guard", targets=["Anna"])
    table.wait(hours=4)
    assert (table["Boris"].turn.next, table.awaited) == (1 + 7, ["Anna answer"])
    table.wait(hours=6)
    assert "Anna defends" in text_of(table.anna.read("thread"))
    assert (table.now, table.awaited) == (1 + 3, ["Anna turn"])


def test_an_abandoned_table_is_paused(game):
    table = game("rounds", hours=1)
    table.wait(hours=1)
    table.do(table.anna, c.Task, "Anna")
    for _ in range(9):
        table.wait(hours=1)
    assert (table.now, table.state.fight.paused) == (2 + MOST_MISSED, True)


@pytest.mark.django_db(transaction=True)
def test_clerks_that_run_at_once_end_one_round(game):
    table, together = game("rounds", hours=1), Barrier(4)
    game.ahead += timedelta(hours=1)

    def attend(_number):
        together.wait()
        clerk.attend(table.pk)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(attend, range(4)))
    assert table.now == 2


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(PRESETS)))
def test_whatever_is_played_no_deadline_stays_open_and_no_hidden_fighter_is_named(
    game, rules, seed
):
    chance = Random(seed)
    others = [some_fighter(chance) for _ in range(3)]
    options = {"late_defence": seed == 1, "gm_advances": seed == 2}
    table = game(rules, *others, options=options, hours=1, auto_rounds="on")
    table.gm.send("set-dice", table["Anna"].id, real="on")
    for _ in range(50):
        with suppress(Refused):
            submit(table.pk, GM, some_command(chance, table.state)[0], new_command_id())
        table.wait(minutes=chance.choice((0, 0, 40, 60)))
        assert clerk.needing_attention(timezone.now()) == []
        hidden = {each.name for each in table.state.fighters.values() if each.hidden}
        assert not hidden & {each.rpartition(" ")[0] for each in table.awaited}
