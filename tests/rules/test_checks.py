"""Checks, the table's own skills and counters, and who learns of them (A5)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.actions.check import CheckLine
from sns_site.rules.checks import CheckReason
from sns_site.rules.model.checks import MAX_ASKED, Secrecy
from sns_site.rules.model.own_values import OwnValue
from sns_site.rules.own_values import OwnReason
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.rules.wording.refusals import Reason
from sns_site.tables.wording import say, say_all
from tests.support.strategies import examples
from tests.support.table import Table, by_hand, enemy, hero

CLIMB, XP = OwnValue("own-climb", "Climb"), OwnValue("own-xp", "Experience")


def table_of(rules="rounds", **options):
    anna = hero("Anna", die=8, melee=3, athletics=7, own_levels=((CLIMB.key, 2),))
    others = hero("Boris", melee=1), enemy("Guard", melee=5), enemy("Spy", hidden=True)
    return Table(rules, anna, *others, skills=(CLIMB,), counters=(XP,), **options)


def lines(table, viewer=GM):
    return [say(each) for each in table.log(viewer)]


@pytest.mark.parametrize(
    ("rules", "skill", "dice"),
    [
        ("ticks", "melee", (6, 3)),
        ("ticks", CLIMB.key, (6, 2)),
        ("rounds", "melee", (8, None)),
        ("mixed", CLIMB.key, (8, None)),
        ("mixed", "athletics", (6, 7)),
    ],
)
def test_a_skill_is_rolled_as_the_rules_roll_it_and_with_real_dice(rules, skill, dice):
    table = table_of(rules)
    table.real_dice = by_hand(table, "Anna")
    (pending,) = table.do(c.Check, "Anna", skill=skill, by=table.player("Anna")).state.pending_rolls
    assert (pending.roll.sides, pending.roll.pool) == dice
    assert say(pending.about).startswith("Anna rolls")
    table.do(c.Supply(cue=pending.cue, value=1), by=table.player("Anna"))
    level = 0 if dice[1] else {"melee": 3, CLIMB.key: 2}[skill]
    assert [each.values["result"] for each in table.events] == [1 + level]


@examples(40)
@given(st.integers(1, 8), st.integers(-9, 9), st.integers(0, 15))
def test_a_check_passes_from_its_threshold(face, modifier, threshold):
    fields = {"skill": CLIMB.key, "modifier": modifier, "threshold": threshold}
    (result,) = table_of().do(c.Check, "Anna", rolls={"check": [face]}, **fields).events
    kind = CheckLine.PASSES if face + 2 + modifier >= threshold else CheckLine.FAILS
    assert (result.sentence, result.values["result"]) == (kind.label, face + 2 + modifier)


@pytest.mark.parametrize(
    ("face", "outcome"),
    [
        (3, "Guard wins against Anna, 7 to 6"),
        (4, "Anna and Guard tie at 7: nothing changes"),
        (5, "Anna wins against Guard, 8 to 7"),
    ],
)
def test_an_opposed_check_shows_an_enemys_total_alone(face, outcome):
    table, rolls = table_of(), {"check": [face], "opposing": [2]}
    anna = table.player("Anna")
    table.do(c.Check, "Anna", skill="melee", target="Guard", rolls=rolls, by=anna)
    assert lines(table, anna)[-1] == outcome
    assert "5 Melee" in say_all(table.log()[1].details)
    assert say_all(table.log(anna)[1].details) == "Roll: 7"


def test_a_check_against_somebody_hidden_is_the_gms_secret():
    table = table_of()
    anna = table.player("Anna")
    assert table.refusal(c.Check, "Anna", skill="melee", target="Spy", by=anna) is (
        Reason.NO_SUCH_FIGHTER
    )
    assert lines(table.do(c.Check, "Anna", skill="melee", target="Spy"), anna) == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"skill": "own-swim"}, CheckReason.NO_SUCH_SKILL),
        ({"skill": XP.key}, CheckReason.NO_SUCH_SKILL),
        ({"skill": "melee", "target": "Anna"}, CheckReason.OWN_OPPONENT),
        ({"skill": "melee", "target": "Boris", "target_skill": "athletics"}, CheckReason.UNLIKE),
        ({"skill": "melee", "secret": True}, Reason.GM_ONLY),
    ],
)
def test_impossible_checks_are_refused(fields, reason):
    table = table_of("mixed")
    assert table.refusal(c.Check, "Anna", by=table.player("Anna"), **fields) is reason


def test_a_check_costs_nothing_and_needs_no_turn():
    table = table_of("ticks").start(Anna=6)
    before = table.state
    table.do(c.Check, "Anna", skill="melee", by=table.player("Anna"))
    assert replace(table.state, serial=before.serial) == before


def test_each_answers_once_even_when_down_or_in_a_pause():
    table = table_of().start().do(c.AskCheck(skill=CLIMB.key, threshold=5, modifier=1))
    table.do(c.Pause()).do(c.Set, "Anna", health=0)
    (check,), anna = table.state.checks, table.player("Anna")
    assert check.awaited == [table.id("Anna"), table.id("Boris")]
    assert table.refusal(c.Check, "Anna", skill="melee", by=anna) is Reason.PAUSED
    assert table.refusal(c.AnswerCheck, "Boris", check=check.id, by=anna) is Reason.NOT_YOURS
    table.do(c.AnswerCheck, "Anna", check=check.id, rolls={"check": [2]}, by=anna)
    assert lines(table, Viewer()) == ["Anna passes a check of Climb: 5"]
    assert table.refusal(c.AnswerCheck, "Anna", check=check.id, by=anna) is CheckReason.NOT_ASKED
    table.real_dice = by_hand(table, "Boris", gm=True)
    table.do(c.FinishCheck(check.id), rolls={"check": [3]})
    assert [each.result for each in table.state.checks[0].asked] == [5, 4]
    assert table.do(c.CloseCheck(check.id)).state.checks == ()


@pytest.mark.parametrize("secrecy", [Secrecy.PRIVATE, Secrecy.UNNOTICED])
def test_a_secret_check_leaves_no_trace_for_the_others(secrecy):
    table = table_of()
    table.real_dice = by_hand(table, "Anna", gm=True)
    anna, boris = table.player("Anna"), table.player("Boris")
    unaware = [boris, Viewer(), *[anna] * (secrecy is Secrecy.UNNOTICED)]
    before = [table.view(viewer) for viewer in unaware]

    def do(*command, **fields):
        table.do(*command, **fields)
        assert [table.view(viewer) for viewer in unaware] == before
        assert not any(table.log(viewer) for viewer in unaware)

    do(c.AskCheck(skill="melee", targets=(table.id("Anna"),), secrecy=secrecy))
    if secrecy is Secrecy.PRIVATE:
        do(c.AnswerCheck, "Anna", check=table.view(anna).state.checks[0].id, by=anna)
        assert table.view(anna).state.pending_rolls
    do(c.Supply(cue=table.state.pending_rolls[0].cue, value=4))
    assert lines(table)[-1] == "Anna rolls Melee: 7"
    assert bool(table.log(anna)) == (secrecy is Secrecy.PRIVATE)


def test_a_secret_check_that_is_closed_before_its_die_falls_stays_secret():
    table = table_of().do(c.AskCheck(skill="melee", secrecy=Secrecy.PRIVATE))
    table.real_dice, (check,) = by_hand(table, "Anna"), table.state.checks
    table.do(c.AnswerCheck, "Anna", check=check.id).do(c.CloseCheck(check.id))
    assert table.state.pending_rolls == ()
    assert lines(table, table.player("Boris")) == []


def test_only_open_checks_count_towards_the_limit():
    table = table_of()
    for _ in range(MAX_ASKED):
        table.do(c.AskCheck(skill="melee"))
    assert table.refusal(c.AskCheck(skill="melee")) is CheckReason.TOO_MANY_ASKED
    table.do(c.FinishCheck(table.state.checks[0].id)).do(c.AskCheck(skill="dodge"))
    assert len(table.state.checks) == MAX_ASKED


def test_own_values_are_set_like_any_other():
    table = table_of(player_edits="between_fights")
    anna = table.player("Anna")
    table.do(c.Set, "Anna", own={XP.key: 12_000}, was={XP.key: 0}, by=anna)
    assert say_all(table.log(anna)[0].details) == "Experience: 0 → 12000"
    assert table["Anna"].own(CLIMB.key) == 2
    assert table.refusal(c.Set, "Anna", own={XP.key: 5}, was={XP.key: 0}) is (
        Reason.CHANGED_MEANWHILE
    )
    assert table.refusal(c.Set, "Anna", own={CLIMB.key: 12_000}) is OwnReason.TOO_HIGH
    assert table.refusal(c.Set, "Anna", own={"own-swim": 1}) is OwnReason.UNLISTED
    assert table.do(c.Set, "Guard", own={CLIMB.key: 4}).log(anna) == ()
    assert table.view(anna).state.fighters[table.id("Guard")].own_levels == ()
    table = table_of().start()
    assert table.refusal(c.Set, "Anna", own={XP.key: 1}, by=anna) is Reason.NO_EDITS_NOW
