import re
from html import escape

import markupsafe
import pytest
from markdown_it import MarkdownIt

from combat.recap.transcripts import ZERO_WIDTH_SPACE
from sns_site.rules import commands as c
from tests.rules.table import hero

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
    )


def test_it_is_a_download():
    gm = waiting("Anna").saved.gm
    response = gm.get(gm.url("export-log", 1, "markdown"))
    assert response["Content-Disposition"] == 'attachment; filename="docks-1.md"'
    assert response["Content-Type"] == "text/markdown; charset=utf-8"


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    table = waiting(name)
    assert f"<li>{escape(name)} waits" in MarkdownIt().render(table.download("markdown"))
    line = table.download("bbcode").splitlines()[-2]
    assert line.replace(ZERO_WIDTH_SPACE, "") == f"{name} waits"
    assert not re.search(r"\[/?\w", line)
    assert f'class="fighter">{markupsafe.escape(name)}<' in table.pictures(name)
