import re
from html import escape

import markupsafe
import pytest
from markdown_it import MarkdownIt

from combat.recap.transcripts import ZERO_WIDTH_SPACE
from sns_site.rules import commands as c
from tests.support.table import enemy, hero

from .journalled import Journalled

pytestmark = pytest.mark.django_db

NAMES = [
    '<b>&"',
    "{{ x }}",
    "[b]",
    "*x*",
    "# x",
    "🐉",
    "1. x",
    "- x",
    "[x](y)",
    "`x`",
    "a\\",
    "&lt;",
]


def waiting(name):
    return Journalled("ticks", hero(name)).start().do(c.Wait, name, cost=4)


def test_markdown():
    assert waiting("Anna").download("markdown") == (
        "# Docks\n\n## At the start\n\n- The fight begins\n- Anna starts at tick 1\n"
        "  - 2 × 1 − 6 Reflexes\n\n## Tick 1\n\n- Anna waits\n  - 4 IP → tick 5\n"
        "\n## In all\n\n- Anna · damage dealt: 0 · suffered: 0\n"
    )


def test_it_is_a_download():
    gm = waiting("Anna").saved.gm
    response = gm.get(gm.url("export-log", 1, "markdown"))
    assert response["Content-Disposition"] == 'attachment; filename="docks-1.md"'
    assert response["Content-Type"] == "text/markdown; charset=utf-8"


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    table = waiting(name)
    rendered = MarkdownIt().render(table.download("markdown"))
    assert f"<li>{escape(name)} waits" in rendered.replace(ZERO_WIDTH_SPACE, "")
    *_, line, _cost, _blank, _heading, total = table.download("bbcode").splitlines()
    assert line.replace(ZERO_WIDTH_SPACE, "") == f"{name} waits"
    assert not re.search(r"\[/?\w", line + total)
    assert f'class="fighter">{markupsafe.escape(name)}<' in table.pictures(name)


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize(
    "trigger",
    [
        *("8)", "8-)", "B)", ":)", ":-(", ":D", ";)", ":P", ":?", ":|", ":cool:", "=)", "<3"),
        *("^_^", ":/", "//", "www.", ".org", "@example"),
    ],
)
def test_nothing_becomes_a_smiley_or_a_link(markup, trigger):
    name = f"Al{trigger} https://www.example.org me@example.org"
    text = waiting(name).download(markup).replace("\\", "")
    assert trigger not in text
    assert name in text.replace(ZERO_WIDTH_SPACE, "")


def test_a_die_with_eight_sides_is_no_smiley():
    table = Journalled("rounds", hero("Anna")).start()
    table.saved.gm.press(c.RollDice(sides=8))
    text = table.download("bbcode")
    assert "d8" in text
    assert "8)" not in text


@pytest.fixture
def ambush():
    table = Journalled("ticks", hero("Anna"), enemy("Guard"), enemy("Assassin", hidden=True))
    return table.start().do(c.AddCondition, "Anna", name="Poisoned", secret=True)


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
def test_the_gm_downloads_what_the_players_see(ambush, markup):
    text = ambush.download(markup)
    assert not re.search("Assassin|Poisoned", text)
    assert text == ambush.download(markup, ambush.saved.player("Anna"))


def test_only_the_gm_can_ask_for_secrets_and_they_are_marked(ambush):
    gm = ambush.saved.gm
    assert "markdown/?secrets" in gm.read("recap")
    response = gm.get(gm.url("export-log", 1, "markdown") + "?secrets")
    assert response["Content-Disposition"] == 'attachment; filename="docks-1-gm-only.md"'
    assert re.match(r"# Docks · for the GM only.*Assassin.*Poisoned", response.text, re.DOTALL)
    player = ambush.saved.player("Anna")
    assert ambush.download("markdown", player, secrets="") == ambush.download("markdown")
