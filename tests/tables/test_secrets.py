"""Tables that differ only in their secrets look the same to a player, byte for byte."""

import re

import pytest
from django.utils import timezone
from hypothesis import given
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.history import History
from sns_site.rules.items import Item, Kind
from sns_site.rules.viewer import GM, Viewer
from sns_site.tables.live.scene import REGIONS
from sns_site.tables.live.stage import Stage
from sns_site.tables.snapshot import Entry, Snapshot
from sns_site.tables.statements import Stamp
from sns_site.tables.storage import FORMAT, pack
from tests.browser.tables import blade, enemy, hero
from tests.remote import Remote, pushes_until
from tests.rules.strategies import examples, played_tables
from tests.server import Server


def secret_fight(rules, lurker, worth):
    """Everything that depends on the arguments is something that players may not see."""
    mail = {"name": f"Mail {worth}", "kind": "armour", "equipped": True, "protection": worth}
    loot = [{"name": f"Gem {number}"} for number in range(worth)]
    guard = enemy("Guard", blade(), mail, *loot, health=900 + worth, wits=worth, answers="defend")
    hidden = enemy(lurker, blade(f"{lurker}'s fang"), *loot, hidden=True, reflexes=worth)
    found = {"name": "Old gun", "kind": "ranged", "wear": worth, "wear_known": False}
    rolls = {"attack": [6], "defence": [1]}
    steps = [
        {"do": "start", "rolls": {"Anna": [1], "Guard": [6], lurker: [worth]}},
        {"do": "attack", "who": "Anna", "targets": ["Guard"], "modifier": 9, "rolls": rolls},
        {"do": "set", "who": lurker, "health": worth},
        {"do": "add_effect", "who": "Anna", "name": f"Curse {worth}", "secret": True},
    ]
    fighters = [hidden, hero("Anna", skills={"unarmed": 20}), guard]
    return {"rules": rules, "fighters": fighters, "stash": [found], "steps": steps}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def all_that_anna_gets(server, content):
    links = server.demo(content)
    gm, anna = Remote(server.port, links["gm"]), Remote(server.port, links["players"]["Anna"])
    with anna.socket() as socket:
        received = pushes_until(socket, 4)
        for version, command in enumerate((c.Undo(), c.Undo(), c.Undo(), c.Redo()), 5):
            gm.press(command)
            received += pushes_until(socket, version)
    texts = [message["content"] for message in received if "content" in message]
    texts += [anna.request("GET", anna.home + page).text for page in ("", "gear/", "log/all/")]
    return re.sub(rf'{anna.table}|data-csrf="\w+"', "", "\n".join(texts))


@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_pages_and_pushes_are_the_same(server, rules):
    first = all_that_anna_gets(server, secret_fight(rules, "Viper", 1))
    assert "Anna hits Guard" in first
    assert first == all_that_anna_gets(server, secret_fight(rules, "Basilisk", 4))


def drawn(table, state, viewer, subject):
    entry = Entry(1, "", False, FORMAT, pack(table.events))
    snapshot = Snapshot(
        table="table",
        name="Docks",
        code="ABCDEF",
        joining_open=True,
        stamp=Stamp(1, timezone.now()),
        history=History(version=1),
        state=state,
        places=(),
        log=(entry,),
        undo=None,
        redo=None,
    )
    stage = Stage(snapshot)
    return {name: str(stage.draw(name, stage.scene(viewer, subject)) or "") for name in REGIONS}


@examples(40)
@given(played_tables())
def test_every_region_draws_any_table_and_none_shows_a_hidden_sheet(table):
    state, fang = table.state, Item(id="fang", name="Fang", kind=Kind.MELEE)
    disguised = {
        who: replace(fighter, name="Basilisk", max_health=777, items=(fang,))
        for who, fighter in state.fighters.items()
        if fighter.hidden
    }
    other = replace(state, fighters=state.fighters | disguised)
    for subject in state.fighters:
        assert drawn(table, state, GM, subject)["sheet"]
        player = Viewer(fighters=frozenset({subject}))
        assert drawn(table, state, player, subject) == drawn(table, other, player, subject)
