"""Copies for a forum."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.post import forum
from combat.post.annex import Prose
from combat.post.forms import ProseField
from combat.post.models import PostalTable
from combat.recap.transcripts import MARKUPS, ZERO_WIDTH_SPACE
from sns_site.rules import commands as c
from tests.support.strategies import examples
from tests.support.table import Table, enemy, hero

from .games import button

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


@pytest.fixture
def table(game):
    table = game("rounds", enemy("Assassin", hidden=True), round_mark=":runde:")
    table.do(table.gm, c.NextRound)
    table.do(table.anna, c.Task, "Anna", name="Climbs", prose="Up she goes.\nHigher.")
    table.do(table.gm, c.Task, "Assassin", name="Lurks", prose="Unseen.")
    table.say(table.boris, "Careful!")
    return table


def mark_as_copied(browser, **query):
    until = re.search(r'data-until="([^"]*)"', browser.read("forum-copy", **query))[1]
    assert browser.send("report-progress", copied=until).status_code == 200


def test_a_round_as_bbcode(table):
    table.do(table.gm, c.NextRound)
    assert table.copy(table.gm, what="round") == (
        "[b]:runde: Round 2 begins[/b]\n"
        "[quote][b]Anna[/b]\nUp she goes.\nHigher.[/quote]\n"
        "Anna: Climbs\n[i]1 action[/i]\n"
        "[quote][b]Boris[/b]\nCareful![/quote]\n\n"
        "[b]:runde: Round 3 begins[/b]\n\n"
        "[b]As things stand · Round 3[/b]\n[table]"
        "[tr][td][b]Name[/b][/td][td][b]Health[/b][/td][td][b]Conditions[/b][/td]"
        "[td][b]Actions left[/b][/td][/tr]"
        "[tr][td]Anna[/td][td]500/500[/td][td]–[/td][td]2[/td][/tr]"
        "[tr][td]Boris[/td][td]500/500[/td][td]–[/td][td]2[/td][/tr]"
        "[tr][td]Guard[/td][td]unhurt[/td][td]–[/td][td]2[/td][/tr][/table]\n"
    )


@pytest.mark.parametrize("tail", [0, 1, 3, 99])
def test_the_end_of_a_fight_tells_its_last_round(table, monkeypatch, tail):
    monkeypatch.setattr(forum, "_TAIL", tail)
    table.do(table.gm, c.NextRound)
    assert forum.last_round(table.pk) == 2
    table.do(table.gm, c.Task, "Assassin", name="Lurks")
    table.do(table.gm, c.Task, "Assassin", name="Lurks on")
    assert forum.last_round(table.pk) == 2
    table.say(table.anna, "Who is there?")
    assert forum.last_round(table.pk) == 3
    assert "Who is there?" in table.copy(table.boris, what="round")


def test_the_last_round_as_markdown(table):
    table.do(table.gm, c.End)
    table.say(table.anna, "Afterwards")
    page = MARKDOWN.render(table.copy(table.anna, what="round", markup="markdown"))
    assert re.findall("<h2>(.*)</h2>", page) == [
        ":runde: Round 2 begins",
        "■ The fight ends",
        "As things stand",
    ]
    assert "Up she goes.<br />\nHigher.</p>\n</blockquote>\n<ul>\n<li>Anna: Climbs" in page
    assert ("<td>Guard</td>" in page, "Afterwards" in page) == (True, False)


@pytest.mark.parametrize("markup", MARKUPS)
def test_the_gm_copies_what_a_player_does(table, markup):
    table.do(table.gm, c.AddCondition, "Anna", name="Cursed", secret=True)
    table.do(table.gm, c.Set, "Guard", health=321)
    asked = [{"what": "new"}, {"what": "round"}]
    asked += [{"what": "step", "number": number} for number in range(table.version + 1)]
    for query in asked:
        text = table.copy(table.gm, markup=markup, **query)
        assert text == table.copy(table.anna, markup=markup, **query)
        assert not re.search("Assassin|Lurks|Unseen|Cursed|321", text)


def test_each_seat_copies_what_is_new_to_it(table):
    assert table.copy(table.anna).startswith("The fight begins")
    mark_as_copied(table.anna)
    assert table.copy(table.anna) == ""
    table.say(table.gm, "Thunder.")
    table.do(table.boris, c.Task, "Boris", name="Hides")
    mark_as_copied(table.anna, what="step", number=table.version)
    assert table.copy(table.anna).startswith("[quote][b]GM[/b]\nThunder.[/quote]\nBoris: Hides")
    assert "Careful!" in table.copy(table.boris)


def test_a_round_that_is_copied_on_the_way_takes_nothing_out_of_what_is_new(table):
    dialog = table.anna.read("forum-copy", what="round")
    mark_as_copied(table.anna, what="round")
    new = table.anna.get(button(dialog, "Since my last copy")["data-dialog"])
    assert "The fight begins" in new.text


def test_a_long_backlog_comes_in_parts_that_leave_nothing_out(table, monkeypatch):
    mark_as_copied(table.anna)
    monkeypatch.setattr(forum, "MAX_COPIED", 2)
    for number, what in enumerate("pppsssbpsb"):
        if what == "p":
            table.say(table.boris, f"№{number}")
        else:
            prose = f"№{number}" if what == "b" else ""
            table.do(
                table.anna, c.RollDice, "Anna", name="" if prose else f"№{number}", prose=prose
            )
    parts = []
    while (text := table.copy(table.anna)) and len(parts) < 9:
        parts.append("".join(re.findall(r"№(\d)", text)))
        mark_as_copied(table.anna)
    assert parts == ["01", "23", "45", "67", "89"]


def test_the_status_table_says_who_is_down_or_has_fled(table):
    table.do(table.gm, c.Set, "Boris", health=0)
    table.do(table.gm, c.Withdraw, "Guard", how="fled")
    table.do(table.gm, c.AddCondition, "Anna", name="Wet")
    assert table.copy(table.anna, markup="markdown").splitlines()[-3:] == [
        "| Anna | 500/500 | Wet | 1 |",
        "| Boris | 0/500, down | – | – |",
        "| Guard | unhurt | fled | – |",
    ]


def test_the_tick_clock_has_headings_and_next_ticks(game):
    table = game("ticks")
    table.do(table.anna, c.Wait, "Anna", cost=4, prose="She listens.")
    text = table.copy(table.anna)
    assert "[b]Tick 1[/b]\n[quote][b]Anna[/b]\nShe listens.[/quote]\nAnna waits" in text
    assert "[td]Anna[/td][td]500/500[/td][td]–[/td][td]5[/td]" in text


@examples(300)
@given(st.text("ab1 \n\t.-=+*_#>|`~[]()<&\\!:/{}", min_size=1, max_size=30).filter(str.strip))
def test_any_prose_stays_text(typed):
    text = ProseField().clean(typed)
    prose = Prose(1, 1, False, "1-1", "Anna", text, False, None, None, False)
    excerpt, view = forum.Excerpt([forum.Piece(prose, 0, None)]), Table("rounds", hero("A")).view()

    def copied(markup):
        whole = forum.forum_text(excerpt, MARKUPS[markup], PostalTable(), view)
        return whole[: whole.rindex("\n\n")]

    page = MARKDOWN.render(copied("markdown").partition("\n## ")[0])
    assert set(re.findall(r"</?(\w+)", page)) <= {"blockquote", "p", "strong", "br"}
    shown = html.unescape(re.sub("<[^>]*>", "", page)).replace(ZERO_WIDTH_SPACE, "")
    assert shown.split() == ["Anna", *text.split()]
    assert re.findall(r"\[/?\w+", copied("bbcode")) == ["[quote", "[b", "[/b", "[/quote"]
