"""Names, and what players may know (H3, H4, W8)."""

from sns_site.rules import commands as c
from sns_site.rules.engine import preview
from sns_site.rules.refusals import Reason
from sns_site.rules.view import Vigour

from .table import Table, armour, enemy, gun, hero, sword


def ambush(*items):
    """The lurker is due at tick 1, Anna at tick 6."""
    return Table("mixed", hero("Anna", *items), enemy("Lurker", hidden=True))


def test_a_number_is_not_given_out_twice():
    table = Table("ticks").do(c.Join(enemy("Wache"), 2)).start().do(c.Remove, "Wache 2")
    assert table.do(c.Join(enemy("Wache"))).names == ["Wache 1", "Wache 3"]


def test_the_same_name_twice():
    assert Table("ticks", hero("Anna"), hero("anna")).names == ["Anna", "anna 2"]


def test_the_hidden_get_their_number_when_they_appear():
    table = Table("ticks").do(c.Join(enemy("Wache", hidden=True), 2)).do(c.Join(enemy("Wache"), 2))
    assert table.do(c.Reveal, "Wache B").names == ["Wache A", "Wache 3", "Wache 1", "Wache 2"]


def test_a_hidden_namesake_makes_way():
    table = Table("ticks", enemy("Wache", hidden=True), enemy("Wache"))
    assert table.names == ["Wache A", "Wache"]
    assert table.do(c.Reveal, "Wache A").names == ["Wache 2", "Wache"]


def test_renaming_a_hidden_fighter_keeps_names_distinct():
    assert ambush().do(c.Set, "Lurker", name="Anna").names == ["Anna", "Anna A"]


def test_players_see_the_next_visible_tick():
    table = ambush().start(Anna=6)
    view = table.view(table.player("Anna"))
    assert (table.now, view.state.fight.now, view.due) == (1, 6, ())


def test_players_get_nothing_of_a_hidden_move():
    table = ambush().start(Anna=6).do(c.Task, "Lurker")
    assert table.log(table.player("Anna")) == ()


def test_an_ambush_is_logged_at_its_real_tick():
    table = ambush().start(Anna=6).attack("Lurker", "Anna", [4])
    assert [happened.at for happened in table.log(table.player("Anna"))] == [1, 1]


def test_a_hidden_target_is_as_absent_as_a_removed_one():
    table = ambush().start()
    refusal = table.refusal(c.Attack, "Anna", targets=["Lurker"], by=table.player("Anna"))
    assert refusal is Reason.NO_SUCH_FIGHTER


def test_a_hidden_appraiser_leaves_no_trace():
    table = ambush().do(c.AddItem, "stash", item=sword(), roll_wear=True, rolls={"wear": [8]})
    table.do(c.Appraise, "Lurker", owner="stash", item="Sword", rolls={"appraisal": [1]})
    (item,) = table.view(table.player("Anna")).state.stash
    assert (item.wear, item.appraised_by) == (0, ())


def test_an_unfinished_gift_does_not_name_a_hidden_receiver():
    table = ambush(sword()).start().do(c.Give, "Anna", item="Sword", to="Lurker")
    assert table.view(table.player("Anna")).state.fighter(table.id("Anna")).turn.work.to == ""


def test_a_preview_tells_nothing_of_an_enemys_weapon():
    table = Table("mixed", hero("Anna"), enemy("Boris", gun(jammed=True))).start()
    command = table.command(c.Attack, "Boris", weapon="Gun", targets=["Anna"])
    assert preview(table.state, command, table.player("Anna")).reason is Reason.NOT_YOURS


def test_an_enemys_health_is_a_word():
    table = Table("rounds", hero("Anna"), enemy("Boris", armour(2), health=7, max_health=20))
    view, boris = table.view(table.player("Anna")), table.id("Boris")
    assert (view.vigour[boris], view.state.fighter(boris).items) == (Vigour.BADLY_HURT, ())
    assert boris not in view.open_sheets


def test_an_enemys_roll_is_a_total():
    table = Table("rounds", hero("Anna"), enemy("Boris", unarmed=3)).start()
    miss = table.attack("Anna", "Boris", [2], [4]).log(table.player("Anna"))[-1]
    assert [detail.values for detail in miss.details] == [{"sum": 2}, {"sum": 7}]


def test_an_opened_sheet_is_seen():
    table = Table("rounds", hero("Anna"), enemy("Boris", health=7, sheet_open=True))
    assert table.view(table.player("Anna")).state.fighter(table.id("Boris")).health == 7
