"""Who gets a notice, and when nobody does."""

import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.post import background
from combat.post.models import Destination, Notice
from combat.post.notices import queue
from sns_site.rules import commands as c
from sns_site.tables.journal.snapshot import current
from tests.support.table import enemy, sword

from .receivers import WEBHOOK, Phone


@pytest.fixture
def listen(receiver):
    """Subscribes a browser. Its function lets the queue run, and gives what has come since."""

    def subscribe(table, browser):
        phone, path, taken = Phone(), f"/{browser.identity}", []
        assert browser.send("push", **phone.subscription(receiver.origin + path)).status_code == 200
        table.wait()

        def heard():
            table.wait(seconds=6)
            new = [each for each in receiver.requests if each.path == path and each not in taken]
            taken.extend(new)
            return [phone.read(each)["body"] for each in new]

        return heard

    return subscribe


def test_one_notice_for_a_round_however_it_goes(game, listen):
    table = game("rounds")
    heard = listen(table, table.anna)
    table.do(table.gm, c.NextRound)
    assert heard() == ["Your turn, Anna."]
    for kind in (c.Undo, c.Redo, c.Pause, c.Resume, c.RollDice):
        table.do(table.gm, kind)
    table.do(table.anna, c.Task, "Anna")
    table.tap(table.anna, "I'm done")
    table.tap(table.anna, "Not done yet")
    assert heard() == []
    table.do(table.gm, c.NextRound)
    assert heard() == ["Your turn, Anna."]


def test_each_fight_calls_once_for_its_start_and_first_round(game, listen):
    table = game("rounds")
    heard = listen(table, table.anna)
    for _ in range(2):
        table.do(table.gm, c.End)
        table.do(table.gm, c.Start)
        assert heard() == ["Your turn, Anna."]
        table.do(table.boris, c.Attack, "Boris", targets=["Guard"])
        assert (table.now, heard()) == (1, [])


@pytest.mark.parametrize("by_post", [True, False])
def test_an_answer_a_die_and_a_turn_each_call_their_player(game, listen, by_post):
    table = game("mixed", by_post=by_post)
    table.do(table.anna, c.Wait, "Anna", cost=2)
    anna, boris = listen(table, table.anna), listen(table, table.boris)
    boris()
    table.gm.send("set-dice", table["Anna"].id, real="on")
    table.do(table.gm, c.Attack, "Guard", targets=["Anna"])
    assert anna() == ["Anna is attacked and must answer."]
    table.do(table.gm, c.Answer, "Anna", choice="defend")
    assert anna() == ["Roll your dice, Anna."]
    table.do(table.anna, c.Supply, cue=table.state.pending_rolls[0].cue, rest=True)
    assert boris() == []
    table.do(table.boris, c.Wait, "Boris", cost=20)
    assert anna() == ["Your turn, Anna."]


@pytest.mark.parametrize(("secrecy", "said"), [("open", 1), ("private", 0), ("unnoticed", 0)])
def test_a_check_calls_those_who_are_openly_asked(game, listen, secrecy, said):
    table = game("rounds", hours=2)
    table.do(table.gm, c.End)
    heard = listen(table, table.anna)
    table.gm.send("set-dice", table["Anna"].id, real="on")
    table.do(table.gm, c.AskCheck, skill="dodge", secrecy=secrecy)
    assert heard() == ["The GM asks Anna for a check."] * said
    assert table.awaited == ["Anna check", "Boris check"] * said
    table.wait(hours=2)
    assert table.awaited == []
    if secrecy == "private":
        check = table.state.checks[0].id
        table.do(table.anna, c.AnswerCheck, "Anna", check=check)
        assert table.state.pending_rolls
        assert table.awaited == []


def test_none_while_they_look_on_any_of_their_devices(game, listen):
    table = game("rounds")
    anna, boris = listen(table, table.anna), listen(table, table.boris)
    laptop = table.browser("player", table["Anna"].id)
    table.boris.send("report-progress", looked=table.version + 5)
    table.do(table.gm, c.NextRound)
    laptop.send("report-progress", looked=table.version)
    assert (anna(), boris()) == ([], ["Your turn, Boris."])


def test_none_after_they_have_acted_or_gone_down(game, listen):
    table = game("rounds")
    anna, boris = listen(table, table.anna), listen(table, table.boris)
    table.do(table.gm, c.NextRound)
    table.do(table.anna, c.Task, "Anna")
    table.do(table.gm, c.Set, "Boris", health=0)
    assert table["Anna"].turn.actions == 1
    assert (anna(), boris()) == ([], [])


def test_the_gm_is_called_once_for_all_enemies_and_again_to_move_on(game, listen):
    table = game("rounds", enemy("Thug"))
    heard = listen(table, table.gm)
    table.do(table.gm, c.NextRound)
    assert heard() == ["The table waits for the GM."]
    for browser in (table.gm, table.anna):
        table.tap(browser, "I'm done")
    assert heard() == []
    table.tap(table.boris, "I'm done")
    assert heard() == ["The table waits for the GM."]


def test_discord_hears_the_same_with_and_without_a_hidden_enemy(game, receiver):
    def said(*hidden):
        table = game("rounds", *hidden)
        receiver.requests.clear()
        table.gm.send("webhook", address=WEBHOOK)
        table.do(table.gm, c.NextRound)
        table.wait(seconds=6)
        table.do(table.gm, c.Done, "Guard")
        for browser in (table.anna, table.boris):
            table.tap(browser, "I'm done")
            table.wait(seconds=6)
        return [each.replace(table.pk, "") for each in receiver.said_on_discord]

    assert said(enemy("Assassin", sword(), hidden=True)) == said() != []


@pytest.mark.parametrize("how", ["remove-device", "renew-link", "give-back"])
def test_a_device_without_its_seat_gets_no_more(game, listen, how):
    table = game("rounds")
    heard = listen(table, table.anna)
    table.do(table.gm, c.NextRound)
    assert Notice.objects.exists()
    which = table.anna.number if how == "remove-device" else table["Anna"].id
    assert (table.anna if how == "give-back" else table.gm).send(how, which).status_code < 400
    assert heard() == []
    assert not Destination.objects.exists()


def test_a_sender_checks_the_seat_itself(game, listen, receiver, monkeypatch):
    monkeypatch.setattr(queue, "GRACE", queue.GRACE * 0)
    table = game("rounds")
    listen(table, table.anna)
    table.gm.press(c.NextRound())
    background.clerk.attend(table.pk)
    table.gm.send("remove-device", table.anna.number)
    queue.deliver(Notice.objects.get().destination_id)
    assert receiver.requests == []


def test_only_so_many_cues_are_remembered(game, listen, monkeypatch):
    monkeypatch.setattr(queue, "REMEMBERED", 2)
    table = game("rounds")
    heard = listen(table, table.anna)
    for _ in range(4):
        table.do(table.gm, c.NextRound)
        assert heard()
    assert Notice.objects.count() == 2


def test_a_tap_does_none_of_the_work(game, listen):
    def queries(table):
        with CaptureQueriesContext(connection) as captured:
            table.anna.press(c.Task(who=table["Anna"].id))
        return [query["sql"] for query in captured]

    plain, postal = game("rounds", by_post=False), game("rounds")
    listen(postal, postal.boris)
    assert not [sql for sql in queries(plain) if "post_" in sql]
    assert not [sql for sql in queries(postal) if "post_" in sql and not sql.startswith("SELECT")]
    postal.configure(by_post="")
    postal.boris.send("push", off="on")
    assert current(postal.pk).annex == b""
    assert "post.js" not in postal.anna.read("fight")


def test_no_command_starts_slower_for_what_only_sending_needs():
    load = "import sys, django; django.setup(); import sns_site.urls; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", load], capture_output=True, text=True).stdout
    assert "combat.post.notices.views" in loaded.split()
    assert "cryptography" not in loaded.split()
