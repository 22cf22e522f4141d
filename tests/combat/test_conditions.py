"""The dialogs for conditions, the ground and the end of a fight."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from combat.aftermath import verdict
from sns_site.rules import commands as c
from sns_site.rules.model.conditions import ListedCondition, Usual
from sns_site.rules.model.fighters import Out
from sns_site.rules.model.limits import MAX_LISTED
from sns_site.rules.model.state import Options
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero, sword


def laid(rules="mixed", **options):
    anna = hero("Anna", sword(), health=10, max_health=20)
    return Table(rules, anna, hero("Boris"), enemy("Guard", sword()), enemy("Thug"), **options)


@pytest.fixture
def fight(sit):
    return sit(laid().start())


def save(browser, name, /, *arguments, **changes):
    return browser.send(name, *arguments, **filled(browser.read(name, *arguments), **changes))


def listed(table):
    return table.state.options.conditions


def test_players_read_the_list_with_its_numbers_and_cannot_open_it(fight):
    page = fight.player("Anna").read("rules")
    assert "Burning</b> <small>−2 health every 10 ticks, for 30 ticks" in page
    assert "/conditions/" not in page


def test_a_changed_entry_is_logged_given_and_undone(fight):
    save(fight.gm, "edit-condition", 3, attack="-4", ip="1")
    assert listed(fight)[2] == ListedCondition(name=Usual.HELD.word, attack=-4, defence=-2, ip=1)
    log = fight.player("Anna").read("log")
    assert ("Held, Attack: −2 → −4" in log, "Prone" in log) == (True, False)
    fight.gm.send("add-condition", fight["Anna"].id, listed="held")
    assert fight["Anna"].conditions[0].attack == -4
    fight.gm.press(c.Undo())
    fight.gm.press(c.Undo())
    assert listed(fight) is None


def test_the_list_travels_in_the_rules_file(sit):
    here, there = sit(laid()), sit(laid())
    save(here.gm, "new-condition", name="Blessed", health="+1", every=5, ends_on_move="on")
    there.gm.send(
        "load-rules", file=SimpleUploadedFile("rules.json", here.gm.read("save-rules").encode())
    )
    assert listed(there)[-1] == ListedCondition(
        name="Blessed", health=1, every=5, ends_on_move=True
    )


@pytest.mark.parametrize("name", ["prone", "Liegend", "In cover", "Crippled arm"])
def test_no_name_is_listed_twice(fight, name):
    assert "already" in save(fight.gm, "new-condition", name=name).text
    assert listed(fight) is None


def test_a_full_list_takes_no_more(sit):
    full = tuple(ListedCondition(name=f"C{number}") for number in range(MAX_LISTED))
    table = sit(laid(conditions=full))
    assert "at most 40" in save(table.gm, "new-condition", name="One more").text


def test_a_form_opened_on_an_older_list_changes_no_other_entry(fight):
    form = filled(fight.gm.read("edit-condition", 1), attack="5")
    fight.gm.press(c.SetRules(Options(conditions=(ListedCondition(name="Cursed"),))))
    assert "changed in the meantime" in fight.gm.send("edit-condition", 1, **form).text
    assert listed(fight) == (ListedCondition(name="Cursed"),)


def test_given_cover_and_taken_cover_both_follow_the_house_rule(sit):
    table = sit(laid(conditions=()))
    save(table.gm, "house-rule", "cover_contest", cover_contest=5)
    for command in (
        c.Start(),
        c.Set(who=table["Anna"].id, next=0),
        c.TakeCover(who=table["Anna"].id),
    ):
        table.gm.press(command)
    table.gm.send("add-condition", table["Boris"].id, listed="cover")
    assert [table[name].conditions[0].cover for name in ("Anna", "Boris")] == [5, 5]
    assert "shots at them −5" in table.gm.read("rules")


def test_a_condition_of_ones_own_shows_its_numbers_unless_it_is_secret(fight):
    who, anna = fight["Anna"].id, fight.player("Anna")
    fight.gm.send("add-condition", who, name="Drunk", attack="−1", duration=4)
    fight.gm.send("add-condition", who, name="Venom", defence="-7", secret="on")
    pages = anna.read("fight") + anna.read("fighter", who) + anna.read("printable", who)
    assert "Drunk until 5: attack −1" in anna.read("fight")
    assert ("Venom" in pages, "−7" in pages) == (False, False)
    assert "defence −7" in fight.gm.read("fighter", who)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Choose a condition"),
        ({"attack": "2"}, "Give the condition a name"),
        ({"name": "X", "every": "0"}, "greater than or equal to 1"),
        ({"listed": "gone"}, "no longer on the list"),
    ],
)
def test_a_bad_condition_gets_its_reason(fight, sent, cause):
    assert cause in fight.gm.send("add-condition", fight["Anna"].id, **sent).text
    assert fight.version == 0


@pytest.mark.parametrize(
    ("amount", "direction", "health"),
    [
        *[("5", "hurt", 5), ("−5", "hurt", 5), ("-5", "", 5)],
        *[("5", "heal", 15), ("+5", "heal", 15), ("+ 5", "", 15)],
        *[("5", "", 10), ("+5", "hurt", 10), ("-5", "heal", 10)],
    ],
)
def test_an_amount_hurts_or_heals_and_is_never_guessed_at(fight, amount, direction, health):
    answer = fight.gm.send(
        "afflict", targets=[fight["Anna"].id], amount=amount, direction=direction
    )
    assert (fight["Anna"].health, "Hurt or heal?" in answer.text) == (health, health == 10)


def test_whatever_is_typed_changes_the_chosen_alike_in_one_step(fight):
    targets, gm = [fight["Boris"].id, fight["Guard"].id], fight.gm

    @settings(
        derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.text("+-−0139 x", max_size=3), st.sampled_from(["", "hurt", "heal"]))
    def check(amount, direction):
        before = fight.version
        answer = gm.send("afflict", targets=targets, amount=amount, direction=direction)
        assert fight.version - before == (answer.status_code == 200)
        assert (fight["Boris"].health, fight["Thug"].health) == (fight["Guard"].health, 10)

    check()


def test_the_gm_is_asked_for_a_limb_whoever_is_up_and_old_words_stay(fight):
    who = fight["Guard"].id
    fight.gm.press(c.Set(who=who, crippled=("left ear", "")))
    assert "Guard is crippled. Where?" in fight.gm.read("fight")
    assert "Where?" not in fight.player("Anna").read("fight")
    fight.gm.press(c.Cripple(who=who, limb="leg"))
    assert (fight["Guard"].crippled, fight["Guard"].lame) == (("left ear",), True)
    assert "is crippled. Where?" not in fight.gm.read("fight")
    assert "left ear" in fight.gm.read("correct", who, "crippled")


def test_the_start_dialog_sets_the_ground(sit):
    table = sit(laid())
    form = filled(table.gm.read("start"), field="on", opening=40)
    del form["has_cover"]
    table.gm.send("start", **form)
    assert (table["Guard"].at, table.state.fight.has_cover) == ((40, 0), False)
    assert "Allow taking cover" in table.gm.read("fight")


def test_a_table_with_a_field_can_start_a_fight_without(sit):
    table = sit(laid(field=True))
    form = filled(table.gm.read("start"))
    del form["field"]
    table.gm.send("start", **form)
    assert (table["Guard"].at, table.state.fight.has_cover) == (None, True)


@pytest.mark.parametrize(
    ("typed", "at"),
    [("12, −3", (12, -3)), ("4 5", (4, 5)), ("9999,0", (0, 0)), ("x", (0, 0)), ("", (0, 0))],
)
def test_the_gm_types_a_position(sit, typed, at):
    table = sit(laid(field=True).start())
    answer = save(table.gm, "fighter", table["Anna"].id, at=typed)
    assert (table["Anna"].at, answer.status_code) == (at, 422 if at == (0, 0) else 200)


def test_saving_a_sheet_does_not_take_back_a_move(sit):
    table = sit(laid(field=True).start())
    who = table["Anna"].id
    form = filled(table.gm.read("fighter", who), health=3)
    table.gm.press(c.Set(who=who, at=(7, 7)))
    table.gm.send("fighter", who, **form)
    assert (table["Anna"].at, table["Anna"].health) == ((7, 7), 3)


def test_each_viewer_gets_the_verdict_of_what_they_know():
    table = Table("ticks", hero("Anna"), enemy("Guard"), enemy("Spy", hidden=True)).start()
    table.do(c.Withdraw, "Guard", how=Out.SURRENDERED)
    assert verdict(table.view(table.player("Anna")).state) == "The enemies are beaten"
    assert verdict(table.state) == ""
    assert verdict(table.do(c.Set, "Anna", health=0).state) == "The party is beaten"


def test_wrapping_up_as_offered_pools_the_loot_and_leaves_only_the_party(fight):
    fight.gm.press(c.Set(who=fight["Guard"].id, down=True))
    fight.gm.press(c.Join(enemy("Late"), arrives=90))
    save(fight.gm, "wrap-up", rest="day")
    state = fight.state
    assert ([f.name for f in state.fighters.values()], state.fight) == (["Anna", "Boris"], None)
    assert ([item.name for item in state.stash], 11 <= fight["Anna"].health <= 16) == (
        ["Sword"],
        True,
    )


def test_survivors_can_be_kept_and_an_amount_is_a_rest(fight):
    fight.gm.send("wrap-up", amount=3)
    assert (len(fight.state.fighters), fight["Anna"].health) == (4, 13)


def test_a_listed_condition_needs_a_name(fight):
    assert "required" in save(fight.gm, "new-condition", name="", attack=1).text
