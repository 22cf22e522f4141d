"""Seeded junk at every form, and awkward names on every page."""

import html
import json
from random import Random

import msgspec
import pytest
from django.db import transaction
from markupsafe import escape

from combat.models import Encounter, Enemy
from combat.recap.transcripts import ZERO_WIDTH_SPACE
from inventory import catalogue
from sns_site.rules import commands as c
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_FIGHTERS
from tests.support.forms import filled
from tests.support.guards import Guarded, routes
from tests.support.strategies import some_command
from tests.support.table import hero

JUNK = (
    *("", " ", "0", "-1", "1e9", "NaN", "10000", "9" * 30, "9" * 5000, "٣", "²", "1,5", "on"),
    *("\0", "a\nb", "x" * 81, "<b>", "{{ x }}", "%s", "{0}", "💥", "stash", "gm", "../..", "1-1"),
    *("{}", "[]", "null", '{"health": [[]]}', "[" * 5000, '{"do": "set"}'),
)
NAMES = ('<b>&"', "{{ x }}", "{% x %}", "{x} {} %s", "=1+1", "[b]", "💥", "</hx-partial>", "a'b\\")
ROUNDS = 12
# Valid input here would start a process, or leave no table to compare.
NOT_VALID = {"trial": {"runs": "0"}, "delete-table": {"confirm": "no"}}


def changeless(sitting, request):
    """Junk may happen to be valid. If it is refused, nothing changes, and it never crashes."""
    with transaction.atomic():
        before = sitting.version, sitting.state
        response = request()
        assert response.status_code < 500
        if response.status_code >= 400:
            assert (sitting.version, sitting.state) == before
        elif sitting.version != before[0]:
            assert sitting.gm.get(sitting.gm.url("fight")).status_code == 200
        transaction.set_rollback(True)


@pytest.mark.parametrize("who", ["gm", "player"])
def test_junk_in_every_form(sit, who):
    guarded, chance = Guarded(sit), Random(who)
    sitting, browser = guarded.sitting, guarded.browser(who)
    panel = filled(browser.read("fight"), do="attack")
    known = {"act": panel, "draft": panel}
    extra = ("name", "count", "to", "rules", "fighter", "enemy", "encounter", "entry", "q", "page")
    for name, parameters in routes():
        url = guarded.url(name, parameters)
        page = browser.get(url)
        usual = known.get(name) or (filled(page.text) if "html" in page["Content-Type"] else {})
        for _ in range(ROUNDS if name not in known else 5 * ROUNDS):
            spoilt = chance.sample([*usual, *usual, *extra], 2)
            data = usual | {field: chance.choice(JUNK) for field in spoilt}
            data |= NOT_VALID.get(name, {})
            method = chance.choice((browser.post, browser.post, browser.get))
            changeless(sitting, lambda: method(url, data))  # noqa: B023


def test_junk_in_every_command(sit):
    guarded, chance = Guarded(sit), Random(7)
    sitting = guarded.sitting
    values = (
        *JUNK,
        -1,
        0,
        10**30,
        1.5,
        True,
        None,
        [],
        {},
        ["x"],
        [[]],
        {"name": 1},
        {"id": "1-1"},
    )
    for _ in range(400):
        command = msgspec.to_builtins(some_command(chance, sitting.state)[0])
        inner = chance.choice([command, *(v for v in command.values() if isinstance(v, dict))])
        inner[chance.choice([*inner, "who", "id"])] = chance.choice(values)
        changeless(sitting, lambda: sitting.gm.send("press", command=json.dumps(command)))  # noqa: B023


def test_past_the_limits_a_command_is_refused_with_the_limit(sit):
    sitting = Guarded(sit).sitting
    pile = Item(name="Knife", kind="melee", count=9999)
    crowd = sitting.gm.press(c.Join(hero("Extra"), MAX_FIGHTERS))
    hoard = sitting.gm.press(c.AddItem(who="stash", item=pile, roll_wear=True))
    assert crowd.text == "A table holds at most 150 fighters."
    assert hoard.text == "A table holds at most 2000 items."


@pytest.mark.parametrize("name", NAMES)
def test_an_awkward_name_stays_text_on_every_page(sit, name):
    marked = f"⟦{name}⟧"
    guarded = Guarded(sit, marked)
    sitting, gm = guarded.sitting, guarded.sitting.gm
    for command in (c.AddCondition(who=guarded.anna.id, name=marked), c.AddMarker(marked, 90)):
        gm.press(command)
    catalogue.store(sitting.pk, [Item(name=marked)])
    Encounter.objects.update(name=marked)
    Enemy.objects.update(data={"name": marked, "side": "enemies"})
    shown = 0
    for route, parameters in routes():
        response = gm.get(guarded.url(route, parameters))
        if response["Content-Type"].startswith("text/html"):
            # In a button's command, the name is a JSON string inside the attribute.
            forms = {escape(marked), escape(json.dumps(marked, ensure_ascii=False)[1:-1])}
            page = response.text.replace("</span> ", " ")  # Lanes set a name's ending apart.
            page = page.replace(ZERO_WIDTH_SPACE, "")  # It keeps a name inert in a forum.
            assert page.count("⟦") == sum(map(page.count, forms)), route
            shown += marked in html.unescape(response.text)
    assert shown > 20
