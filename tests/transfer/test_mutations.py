import json
from contextlib import suppress
from random import Random

import pytest

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.presets import PRESETS
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.seating import seat_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import new_command_id, submit
from sns_site.transfer.format import BadExport
from sns_site.transfer.reading import import_table
from tests.frozen.freeze import HERE
from tests.support.seats import Browser

ROUNDS = 70
ODD = [None, True, -1, 0, 9999, 10**11, 10**30, "", "stash", "a b/", "{x}", "\0", "9-9", [], {}]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(export, chance):
    state = export["state"]
    turns = [fighter["turn"] for fighter in state["fighters"].values()]
    parts = [export, state, state["fight"], state["questions"], turns, export["log"]]
    found = list(places(chance.choice(parts)))
    holder, key = chance.choice(found)
    alike = [h[k] for h, k in found if type(h[k]) is type(holder[key])]
    if chance.random() < 0.3:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(chance.choice(chance.choice((ODD, alike)))))


def show_and_play(table):
    state = current(table.pk).state
    gm, player = Browser(table.pk), Browser(table.pk)
    gm.get(seat_of(table.pk, "gm").get_absolute_url())
    player.get(seat_of(table.pk, "player", next(iter(state.fighters), "x")).get_absolute_url())
    player.read("fight")
    for page in ("fight", "gear", "prepare", "recap"):
        gm.read(page)
    commands = [c.Supply(cue=question.cue) for question in state.pending_rolls]
    commands += [c.Answer(who=who, choice=Choice.DEFEND) for who in list(state.fighters)[:2]]
    for command in (*commands, c.StepClock(), c.NextRound(), c.End()):
        with suppress(Refused):
            submit(table.pk, GM, command, new_command_id())
    gm.read("whole-log")


@pytest.mark.parametrize("rules", PRESETS)
def test_a_mutation_is_refused_or_can_be_shown_and_played(db, rules):
    chance, accepted = Random(rules), 0
    for _ in range(ROUNDS):
        export = json.loads((HERE / f"format-1-{rules}.json").read_text())
        mutate(export, chance)
        with suppress(BadExport):
            show_and_play(import_table(json.dumps(export).encode()))
            accepted += 1
    assert 0 < accepted < ROUNDS
