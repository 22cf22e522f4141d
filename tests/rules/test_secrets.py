"""Names, and what players may know (H3, H4, W8)."""

from hypothesis import given
from hypothesis import strategies as st

from sns_site.rules import commands as c
from sns_site.rules.engine import preview
from sns_site.rules.model.fighters import Answers
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.view import Vigour
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Reason, Refused
from tests.support.strategies import chances, examples
from tests.support.table import Table, armour, enemy, gun, hero, sword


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
    assert table.view(table.player("Anna")).state.fighter(table.id("Anna")).turn.work.command == ""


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


def test_a_rename_in_the_save_that_hides_is_secret():
    table = Table("ticks", hero("Anna"), enemy("Guard"))
    (seen,) = table.do(c.Set, "Guard", name="Assassin", hidden=True).log(table.player("Anna"))
    assert (seen.kind, seen.values) == (EventKind.LEAVES, {"who": "Guard"})


def test_damage_shows_though_its_attacker_has_hidden_again():
    table = Table("ticks", hero("Anna"), enemy("Guard", unarmed=3)).start()
    table.attack("Guard", "Anna", [2]).do(c.Set, "Guard", name="Shade", hidden=True)
    hit = table.answer("Anna", "take").log(table.player("Anna"))[-1]
    assert hit.values == {"who": "Guard", "whom": "Anna", "damage": 2}


def test_a_hidden_defender_who_strikes_back_appears():
    table = Table(
        "ticks", hero("Anna", unarmed=1), enemy("Imp", hidden=True, unarmed=4), counter=True
    )
    table.start().attack("Anna", "Imp", [1]).answer("Imp", "defend", defence=[3])
    assert table.log(table.player("Anna"))[-1].values == {"who": "Imp", "whom": "Anna", "damage": 2}


def test_a_player_cannot_take_back_what_showed_them_an_items_wear():
    table = Table("rounds", hero("Anna", sword(equipped=False, wear=3, wear_known=False), gun()))
    anna = table.player("Anna")
    assert table.do(c.Unequip, "Anna", item="Gun", by=anna).history.retractable_by
    assert (
        table.do(c.Equip, "Anna", item="Sword", by=anna).refusal(c.Undo(), by=anna)
        is Reason.GM_ONLY
    )


def everything_seen(table):
    view = table.view(table.player("Anna", "Boris"))
    fighters = [
        (f.name, f.turn.next, f.turn.actions, f.health, [(e.name, e.until) for e in f.conditions])
        for f in view.state.fighters.values()
    ]
    return view.state.fight.now, fighters, len(view.due), len(view.waiting)


@examples(60)
@given(chances(), st.sampled_from(list(PRESETS)), st.booleans())
def test_a_history_with_secrets_reads_like_one_without(chance, rules, gm_advances):
    """In one of two tables a hidden enemy takes its turns, among secret markers and conditions."""
    cast = hero("Anna", unarmed=6, health=999), hero("Boris", health=999, answers=Answers.TAKE)
    plain = Table(rules, *cast, gm_advances=gm_advances).start()
    secret = Table(rules, *cast, enemy("Lurker", hidden=True), gm_advances=gm_advances)
    secret.start(Lurker=chance.randint(1, 6))
    in_ticks = PRESETS[rules].clock.unit == "tick"
    if not in_ticks:
        plain.do(c.NextRound())
        secret.do(c.NextRound())

    def keep_secrets():
        for _ in range(100):
            if reached := [marker for marker in secret.state.fight.markers if marker.reached]:
                yield from play(secret, c.RemoveMarker(reached[0].id))
            elif "Lurker" in secret.due:
                yield from play(secret, c.Task, "Lurker", modifier=chance.randint(-6, 3))
            else:
                return

    def play(table, *command, **fields):
        outcome = table.attempt(*command, **fields)
        return [outcome.reason] if isinstance(outcome, Refused) else table.log(table.player("Anna"))

    assert list(keep_secrets()) == []
    for _ in range(25):
        ahead = chance.randint(1, 9)
        assert not play(secret, c.AddMarker("Trap", secret.now + ahead, secret=True))
        secret.do(c.AddCondition, "Anna", name="Curse", duration=ahead, secret=True)
        who = chance.choice(("Anna", "Boris"))
        command, fields = chance.choice(
            [
                ((c.Task, who), {"modifier": ahead}),
                (
                    (c.Attack, "Anna"),
                    {"targets": ["Boris"], "rolls": {"attack": [4], "defence": [2]}},
                ),
                ((c.AddCondition, who), {"name": "Dazed", "duration": ahead}),
                ((c.StepClock("tick") if in_ticks else c.NextRound(),), {}),
            ]
        )
        told = [*play(secret, *command, **fields), *keep_secrets()]
        assert told == [*play(plain, *command, **fields)]
        assert everything_seen(secret) == everything_seen(plain)
