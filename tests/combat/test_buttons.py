"""Every button that a page shows as enabled is accepted, and costs what it says."""

import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlencode

import msgspec
import pytest
from django.http import QueryDict
from msgspec.structs import replace

from combat.panel.submission import submitted_form
from inventory.forms.items import MoveForm
from sns_site.rules import commands as c
from sns_site.rules.actions.base import Action
from sns_site.rules.history import Advance, advance
from sns_site.rules.model.dice import Dice
from sns_site.rules.model.events import leading
from sns_site.rules.model.fighters import Side
from sns_site.rules.presets import PRESETS, any_command
from sns_site.rules.visibility.view import view_of
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Checkpoint
from sns_site.tables.wording import say_all
from tests.support.forms import filled
from tests.support.strategies import SUPPLIES, some_command, some_fighter
from tests.support.table import Table

STEPS = 14
COST = re.compile(r"\d+ IP → tick \d+|1 action|\d+ actions|Actions: \d+ of \d+ now")


class Buttons(HTMLParser):
    """The enabled buttons outside hidden forms, each with its attributes and its text."""

    def __init__(self, page):
        super().__init__()
        self.found, self._open, self._hidden = [], None, False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._hidden = "hidden" in attributes
        elif tag == "button" and not (self._hidden or "disabled" in attributes):
            self.found.append(attributes | {"text": ""})
            self._open = self.found[-1]

    def handle_data(self, text):
        if self._open:
            self._open["text"] += text

    def handle_endtag(self, tag):
        self._open = None if tag == "button" else self._open
        self._hidden &= tag != "form"


class Screen:
    def __init__(self, browser, viewer, chance):
        self.browser, self.viewer, self.chance = browser, viewer, chance

    def offers(self, state):
        """The commands behind the fight page, a tab of its form, a gear page and some dialogs."""
        pick, fight = self.chance.choice, self.browser.read("fight")
        self.on_fight_page = list(self._commands(fight))
        yield from self.on_fight_page
        if tabs := re.findall(r'name="tab" value="(\w+)"', fight):
            draft = self._form(fight) | {"tab": pick(tabs)}
            yield from self._commands(self.browser.read("draft", **draft))
        known = [who for who, f in state.fighters.items() if f.is_companion or self.viewer.gm]
        gear = self.browser.read("gear", pick(known)) if known else ""
        yield from self._commands(gear)
        dialogs = re.findall(r'data-dialog="([^"]*/(?:items|fighters|fallen)/[^"]*)"', fight + gear)
        for path in self.chance.sample(dialogs, min(3, len(dialogs))):
            response = self.browser.get(path)
            assert response.status_code == 200, path
            yield from self._commands(response.text, path)

    def _form(self, page):
        return filled(re.search(r'<form id="panel-.*?</form>', page, re.DOTALL)[0])

    def _commands(self, page, path=""):
        for button in Buttons(page).found:
            name, value = button.get("name"), button.get("value")
            if name == "command":
                yield msgspec.json.decode(value, type=any_command()), button["text"]
            elif name in ("do", "to"):
                fields = self._form(page) if name == "do" else {"count": 1}
                data = QueryDict(urlencode(fields | {name: value}, doseq=True))
                holder_and_item = path.split("/")[4:6]
                form = (
                    submitted_form(view_of(current(self.browser.table).state, self.viewer), data)
                    if name == "do"
                    else MoveForm(data, self.viewer, *holder_and_item)
                )
                assert form.is_valid(), form.errors
                yield form.command(), button["text"]


def check(snapshot, viewer, command, text):
    def state_at(version):
        return Checkpoint.objects.get(table=snapshot.table, version=version).unpack()

    outcome = advance(snapshot.history, snapshot.state, command, Dice(Random(1)), viewer, state_at)
    assert isinstance(outcome, Advance), (text, command, outcome)
    if isinstance(command, Action) and not isinstance(command, c.Answer):
        name = snapshot.state.fighters[command.who].name
        paid = COST.findall(say_all(leading(outcome.events).details, totals=True))
        if isinstance(command, c.Sprint) and command.to:
            # Its dice can only make it cheaper.
            assert int(paid[0].split()[0]) <= int(COST.findall(text)[0].split()[0])
        else:
            assert COST.findall(text) == paid, (name, text, command)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("real_dice", [False, True], ids=["app dice", "real dice"])
@pytest.mark.parametrize("rules", PRESETS)
def test_every_enabled_button_is_accepted_and_the_table_never_waits_for_nobody(
    sit, rules, real_dice, seed, monkeypatch
):
    chance = Random(f"{rules}{real_dice}{seed}")
    monkeypatch.setattr("sns_site.tables.journal.writing._CHANCE", Random(seed))
    looks = [("Anna", "party", False), ("Boris", "party", False), ("Guard", "enemies", False)]
    cast = (
        replace(some_fighter(chance), name=name, side=Side(side), hidden=hidden, health=30)
        for name, side, hidden in [*looks, ("Lurker", "enemies", True)]
    )
    options = {"late_defence": seed == 1, "gm_advances": seed == 2, "counter": seed == 3}
    options |= {"field": seed % 2 == real_dice, "opening": 4 * seed + 2}
    sitting = sit(Table(rules, *cast, stash=SUPPLIES, **options).start())
    gm = Screen(sitting.gm, GM, chance)
    screens = [gm] + [
        Screen(sitting.player(name), Viewer(fighters=frozenset({sitting[name].id})), chance)
        for name in ("Anna", "Boris")
    ]
    for seat in ("gm", sitting["Anna"].id) if real_dice else ():
        assert sitting.gm.send("set-dice", seat, real="on").status_code == 200
    for step in range(STEPS):
        snapshot = current(sitting.pk)
        state, moves = snapshot.state, []
        for screen in screens:
            for command, text in list(screen.offers(state)):
                check(snapshot, screen.viewer, command, text)
            onward = Action | c.Supply | c.Charge | c.RemoveMarker | c.Resume | c.Start
            moves += [
                (screen, each) for each, _ in screen.on_fight_page if isinstance(each, onward)
            ]
        steppers = [
            (gm, each)
            for each, _ in gm.on_fight_page
            if isinstance(each, c.StepClock | c.NextRound)
        ]
        if state.pending_rolls:
            assert {q.cue for q in state.pending_rolls} <= {getattr(m, "cue", "") for _, m in moves}
        elif state.standing:
            assert moves or (steppers and not PRESETS[rules].clock.due(state))
        if step in (5, 7):
            sitting.gm.press(c.Pause() if step == 5 else c.Resume())
        elif chance.random() < 0.3 or not moves + steppers:
            sitting.gm.press(some_command(chance, state)[0])
        else:
            screen, command = chance.choice(moves or steppers)
            assert screen.browser.press(command).status_code == 200
