import html
import re
from io import StringIO
from pathlib import Path
from string import Formatter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import translation

from combat.rulebook.book import chapters_for
from combat.rulebook.sections import SECTIONS
from sns_site.rules import commands as c
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.state import Errand, Options
from sns_site.rules.presets import PRESETS
from sns_site.tables.journal.snapshot import current
from sns_site.tables.wording import word
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero

ROOT = Path(__file__).parents[3]
RULES = [rule for section in SECTIONS for rule in section.rules]
TEXTS = [passage.text for rule in RULES for passage in rule.passages]
MARK = re.compile(r"\b[TPRCWMGFEASH]\d{1,2}\b")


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


def test_every_house_rule_stands_beside_a_rule():
    chapters = chapters_for(list(PRESETS.values()), HouseRules(), Options())
    named = {key for chapter in chapters for each in chapter.articles for key in each.settings}
    assert named == {*HouseRules.__struct_fields__, "tasks", "actions"}


def test_every_text_is_translated_with_its_figures():
    with translation.override("de"):
        for text in TEXTS:
            german = translation.gettext(text)
            assert german != text
            assert figures_in(german) == figures_in(text)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_references_stay_within_the_preset(preset):
    articles = [
        article
        for chapter in chapters_for([preset], HouseRules(), Options())
        for article in chapter.articles
    ]
    text = " ".join(paragraph.text for article in articles for paragraph in article.paragraphs)
    assert set(MARK.findall(text)) <= {article.mark for article in articles}


@pytest.mark.parametrize(
    ("rules", "letters"), [("ticks", "TPGFEASH"), ("rounds", "RCWGFEASH"), ("mixed", "TCWMGFEASH")]
)
def test_a_table_shows_its_own_sections(sit, rules, letters):
    page = sit(Table(rules, hero("Anna"))).player("Anna").read("rules")
    assert "".join(re.findall(r'class="card chapter" id="(.)"', page)) == letters
    assert "unofficial" in page


def test_a_rule_is_told_for_the_tables_clock(sit):
    page = sit(Table("rounds")).gm.read("rules")
    assert "In a fight it takes 2 actions" in page
    assert "it takes base + 5 IP" not in page


def test_only_the_gm_is_offered_the_options(sit):
    table = sit(Table("ticks", hero("Anna"), counter=True))
    page = table.player("Anna").read("rules")
    assert re.findall(r'class="tag[^>]*>(on|off)<', page)[:3] == ["off", "off", "on"]
    assert table.gm.url("options") not in page
    assert table.gm.url("options") in table.gm.read("rules")


def test_listed_actions_stay_text(sit):
    table = sit(Table("rounds"))
    set_rule(table, "actions", name_0="<b>Climb", number_0=3)
    assert "<td>&lt;b&gt;Climb</td><td>3</td>" in table.gm.read("rules")


def set_rule(table, key, **values):
    return table.gm.send("house-rule", key, **filled(table.gm.read("house-rule", key), **values))


def test_a_changed_number_shows_at_once_in_the_rule_the_form_and_the_odds(sit):
    table = sit(Table("ticks", hero("Anna", unarmed=1), enemy("Guard", sheet_open=True)))
    set_rule(table, "lowest_success", lowest_success=4)
    set_rule(table, "base_ip", number_1=6, name_3=8, number_3=4)
    anna = table.player("Anna")
    page = anna.read("rules")
    assert "Every 4 or more is a success." in page
    assert "House rule. Default: 5" in page
    assert "<td>8–9</td><td>4</td>" in page
    assert "house/lowest_success" not in page
    table.gm.press(c.Start())
    table.gm.press(c.Set(who=table["Anna"].id, next=0))
    fight = anna.read("fight")
    assert "6 IP → tick" in fight
    line, *_chips = anna.figures("panel").values()
    assert "50\xa0% to hit" in line


def test_the_way_back_is_one_button(sit):
    table = sit(Table("ticks", house=HouseRules(defence_ip=1, reload_ip=2)))
    button = re.search('name="command" value="(.*?)"', table.gm.read("house-rule", "defence_ip"))
    table.gm.send("press", command=html.unescape(button[1]))
    assert table.state.house == HouseRules(reload_ip=2)


@pytest.mark.parametrize(
    ("key", "values", "cause"),
    [
        ("pool_die", {"pool_die": 1}, "greater than or equal to 2"),
        ("pool_die", {"pool_die": 4}, "Lowest success cannot be 5"),
        ("base_ip", {"name_2": ""}, "needs a row that starts at 0"),
        ("tasks", {"name_5": "Climb"}, "Give this row a number"),
    ],
)
def test_an_impossible_value_is_refused_with_the_cause(sit, key, values, cause):
    table = sit(Table("ticks"))
    assert cause in set_rule(table, key, **values).text
    assert table.version == 0


def test_the_gms_own_task_is_offered_at_its_price(sit):
    table = sit(Table("ticks", hero("Anna")).start())
    set_rule(table, "tasks", name_4="Climb", number_4="+4", name_0="")
    assert [word(task.name) for task in table.state.options.tasks][2:] == ["Defuse a bomb", "Climb"]
    assert table.state.options.tasks[0].name == Errand.DOOR.word
    who = {"who": table["Anna"].id, "turn": table["Anna"].turn.id}
    key = re.search(
        r'value="(\w+)"[^>]*> <b class="name"><span>Climb',
        table.gm.read("draft", tab="task", **who),
    )
    table.gm.send("act", do="task", listed=key[1], **who)
    assert table["Anna"].turn.next == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_house_rules_travel_in_a_file(sit, encoding):
    source = sit(Table("mixed", house=HouseRules(defence_ip=1), late_defence=True, odds=False))
    target = sit(Table("ticks"))
    file = SimpleUploadedFile("rules.json", source.gm.read("save-rules").encode(encoding))
    assert target.gm.send("load-rules", file=file).status_code == 200
    assert (target.state.house, target.state.options) == (
        source.state.house,
        Options(late_defence=True),
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,kind", "not a file of house rules"),
        (b'{"kind": "sns-combat house rules", "format": 99}', "A newer version"),
        (b'{"kind": "sns-combat house rules", "format": 2, "house": {"hands": 0}}', "house.hands"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(sit, content, cause):
    table = sit(Table("ticks"))
    assert cause in table.gm.send("load-rules", file=SimpleUploadedFile("r.json", content)).text


def test_house_rules_travel_with_an_export_and_to_a_new_table(sit):
    table, stranger = sit(Table("mixed", house=HouseRules(defence_ip=1))), sit(Table("ticks"))
    file = SimpleUploadedFile("table.json", table.gm.read("export").encode())
    for made in (
        table.gm.post("/import/", {"file": file}),
        table.gm.post("/new/", {"rules": "ticks", "like": table.pk}),
    ):
        assert current(made.url.split("/")[2]).state.house.defence_ip == 1
    assert table.gm.post("/new/", {"rules": "ticks", "like": stranger.pk}).status_code == 422


def test_outsiders_get_no_rules(sit):
    outsider = sit(Table("ticks")).browser()
    assert outsider.get(outsider.url("rules")).status_code == 404
