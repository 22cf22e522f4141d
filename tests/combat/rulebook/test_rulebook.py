import re
from io import StringIO
from pathlib import Path
from string import Formatter

import pytest
from django.core.management import call_command
from django.utils import translation

from combat.rulebook.book import FIGURES, chapters_for
from combat.rulebook.sections import SECTIONS
from sns_site.rules.clocks.ticks import TASK_IP
from sns_site.rules.model.state import Errand
from sns_site.rules.presets import PRESETS
from tests.support.forms import filled
from tests.support.table import Table, hero

ROOT = Path(__file__).parents[3]
RULES = [rule for section in SECTIONS for rule in section.rules]
TEXTS = [passage.text for rule in RULES for passage in rule.passages]
MARK = re.compile(r"\b[TPRCWMGH]\d{1,2}\b")


def figures_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_reference_is_current(tmp_path):
    call_command("rules_reference", tmp_path / "rules.md", stdout=StringIO())
    written, committed = tmp_path / "rules.md", ROOT / "docs" / "rules.md"
    assert written.read_text("utf-8") == committed.read_text("utf-8"), "manage.py rules_reference"


def test_every_mark_in_the_engine_has_its_rule():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "sns_site/rules").rglob("*.py"))
    dice = {"W6"}  # The German name of the six-sided die.
    assert set(MARK.findall(code)) - dice <= {rule.mark for rule in RULES}


def test_no_text_has_a_figure_of_its_own():
    assert [
        text for text in TEXTS if re.search(r"\d", re.sub(r"{\w+}", "", MARK.sub("", text)))
    ] == []
    assert set().union(*map(figures_in, TEXTS)) == FIGURES.keys()


def test_every_text_is_translated_with_its_figures():
    with translation.override("de"):
        for text in TEXTS:
            german = translation.gettext(text)
            assert german != text
            assert figures_in(german) == figures_in(text)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_references_stay_within_the_preset(preset):
    articles = [article for chapter in chapters_for([preset]) for article in chapter.articles]
    text = " ".join(paragraph.text for article in articles for paragraph in article.paragraphs)
    assert set(MARK.findall(text)) <= {article.mark for article in articles}


@pytest.mark.parametrize(
    ("rules", "letters"), [("ticks", "TPGH"), ("rounds", "RCWGH"), ("mixed", "TCWMGH")]
)
def test_a_table_shows_its_own_sections(sit, rules, letters):
    page = sit(Table(rules, hero("Anna"))).player("Anna").read("rules")
    assert "".join(re.findall(r'class="card chapter" id="(.)"', page)) == letters
    assert "unofficial" in page


def test_a_rule_is_told_for_the_tables_clock(sit):
    page = sit(Table("rounds")).gm.read("rules")
    assert "In a fight it takes 2 actions" in page
    assert "it takes base + 5 IP" not in page


def test_tables_follow_the_engine(sit, monkeypatch):
    monkeypatch.setitem(TASK_IP, Errand.BOMB, 17)
    assert "<td>Defuse a bomb</td><td>+17</td>" in sit(Table("ticks")).gm.read("rules")


def test_only_the_gm_is_offered_the_options(sit):
    table = sit(Table("ticks", hero("Anna"), counter=True))
    page = table.player("Anna").read("rules")
    assert re.findall(r'class="tag[^>]*>(on|off)<', page)[:3] == ["off", "off", "on"]
    assert table.gm.url("options") not in page
    assert table.gm.url("options") in table.gm.read("rules")


def test_listed_actions_stay_text(sit):
    table = sit(Table("rounds"))
    table.gm.send("options", **filled(table.gm.read("options"), paid="<b>Climb: 3", free=""))
    assert "&lt;b&gt;Climb: 3" in table.gm.read("rules")


def test_outsiders_get_no_rules(sit):
    outsider = sit(Table("ticks")).browser()
    assert outsider.get(outsider.url("rules")).status_code == 404
