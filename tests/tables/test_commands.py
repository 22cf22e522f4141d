import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sns_site.rules import commands as c
from sns_site.rules.model.items import Item
from tests.support.table import Table, enemy, hero, sword


@pytest.fixture
def fight(sit):
    party = hero("Anna", sword(), unarmed=9), hero("Boris", unarmed=9)
    raider = enemy("Raider", health=1, die=1)
    return sit(Table("rounds", *party, raider, stash=[Item(name="Rope")]).start().do(c.NextRound()))


def test_a_retried_post_is_one_step(fight):
    anna, task = fight.player("Anna"), c.Task(who=fight["Anna"].id)
    assert [anna.press(task, nonce="n").status_code for _ in range(2)] == [200, 200]
    assert (fight.version, fight["Anna"].turn.actions) == (1, 1)


def test_the_same_nonce_never_swallows_another_command_or_seat(fight):
    fight.player("Anna").press(c.Task(who=fight["Anna"].id), nonce="n")
    fight.player("Boris").press(c.Task(who=fight["Boris"].id), nonce="n")
    assert fight.version == 2


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (lambda fight: c.Task(who=fight["Boris"].id), "That is not your character."),
        (lambda fight: c.Task(who=fight["Anna"].id, turn="past"), "The table has moved on"),
        (lambda fight: c.NextRound(), "Only the GM can do that."),
        (lambda fight: c.Undo(), "Only the GM can do that."),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(fight, command, reason):
    response = fight.player("Anna").press(command(fight))
    assert (response.status_code, response["HX-Retarget"], fight.version) == (422, "#notice", 0)
    assert reason in response.text


def test_of_two_players_taking_one_item_the_second_is_told_and_pays_nothing(fight):
    rope = fight.item("stash", "Rope").id
    fight.player("Anna").press(c.Take(who=fight["Anna"].id, item=rope))
    response = fight.player("Boris").press(c.Take(who=fight["Boris"].id, item=rope))
    assert (response.text, fight["Boris"].turn.actions) == ("That item is no longer there.", 2)


def test_of_two_players_felling_one_enemy_the_second_is_told_and_pays_nothing(fight):
    for name in ("Anna", "Boris"):
        attack = c.Attack(who=fight[name].id, targets=(fight["Raider"].id,))
        response = fight.player(name).press(attack)
    assert (response.text, fight["Boris"].turn.actions) == ("Raider is already down.", 2)


def test_undo_names_the_step_and_its_author_and_checks_it(fight):
    fight.player("Anna").press(c.Task(who=fight["Anna"].id, name="Hide"))
    assert 'aria-label="Undo: Anna: Hide (Anna)"' in fight.gm.read("fight")
    fight.player("Boris").press(c.Task(who=fight["Boris"].id))
    assert fight.gm.press(c.Undo(step=1)).status_code == 422


def test_two_hundred_steps_can_be_undone_and_redone(fight):
    for health in range(11, 211):
        fight.gm.press(c.Set(who=fight["Anna"].id, max_health=health))
    for _ in range(200):
        fight.gm.press(c.Undo())
    assert fight["Anna"].health == 10
    assert "Health: 10 → 11" in fight.gm.press(c.Redo()).client.read("whole-log", 2)


def test_an_undone_step_stays_in_the_log_struck_out(fight):
    fight.gm.press(c.NextRound())
    fight.gm.press(c.Undo())
    assert "taken back" in fight.gm.read("log")
    fight.gm.press(c.Redo())
    assert "taken back" not in fight.gm.read("log")


def test_each_reader_gets_the_log_in_their_own_language(fight):
    fight.gm.press(c.NextRound())
    anna = fight.player("Anna")
    assert "Runde 2 beginnt" in anna.get(anna.url("log"), headers={"Accept-Language": "de"}).text
    assert "Round 2 begins" in anna.read("log")


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return sum(query["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT") for query in queries)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("earlier_steps", [1, 30])
def test_the_number_of_queries_does_not_grow(fight, earlier_steps):
    gm = fight.gm
    for _ in range(earlier_steps):
        gm.press(c.NextRound())
    assert count_queries(lambda: gm.press(c.NextRound(), nonce="n")) == 5
    assert count_queries(lambda: gm.read("fight")) == 1
