"""Tables that differ only in their secrets look the same to a player, byte for byte."""

import re

import pytest
from django.utils import timezone
from hypothesis import given
from msgspec.structs import replace

from sns_site.regions import REGIONS
from sns_site.rules import commands as c
from sns_site.rules.history import History
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.tables.journal.recent import LoggedStep
from sns_site.tables.journal.rows import Stamp
from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.journal.storage import FORMAT, pack
from sns_site.tables.live.renderer import Renderer
from tests.browser.tables import blade, enemy, hero
from tests.support import table as rules
from tests.support.remote import Remote, pushes_until
from tests.support.server import Server
from tests.support.strategies import examples, played_tables
from tests.support.table import Table


def secret_fight(preset, lurker, worth):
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
        {"do": "add_marker", "name": f"Trap {worth}", "at": 40 + worth, "secret": True},
        {"do": "reveal", "who": lurker},
        {"do": "undo"},
        {"do": "set", "who": "Guard", "name": f"{lurker}'s twin", "hidden": True},
    ]
    fighters = [hidden, hero("Anna", skills={"unarmed": 20}), guard]
    return {"rules": preset, "fighters": fighters, "stash": [found], "steps": steps}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


def all_that_anna_gets(server, content):
    links = server.demo(content)
    gm, anna = Remote(server.port, links["gm"]), Remote(server.port, links["players"]["Anna"])
    with anna.socket() as socket:
        received = pushes_until(socket, 8)
        for version, command in enumerate((*[c.Undo()] * 5, c.Redo()), 9):
            gm.press(command)
            received += pushes_until(socket, version)
    texts = [message["content"] for message in received if "content" in message]
    downloads = "recap/1/markdown/", "recap/1/bbcode/"
    pages = "", "gear/", "log/all/", "recap/", *downloads
    texts += [anna.request("GET", anna.home + page).text for page in pages]
    texts += [gm.request("GET", gm.home + page).text for page in downloads]
    return re.sub(rf'{anna.table}|data-csrf="\w+"', "", "\n".join(texts))


@pytest.mark.parametrize("preset", ["ticks", "rounds", "mixed"])
def test_pages_pushes_and_downloads_are_the_same(server, preset):
    first = all_that_anna_gets(server, secret_fight(preset, "Viper", 1))
    assert "Anna hits Guard" in first
    assert first == all_that_anna_gets(server, secret_fight(preset, "Basilisk", 4))


def drawn(table, state, viewer, subject):
    entry = LoggedStep(1, "", False, FORMAT, pack(table.events))
    snapshot = Snapshot(
        table="table",
        name="Docks",
        code="ABCDEF",
        joining_open=True,
        stamp=Stamp(1, timezone.now()),
        history=History(version=1),
        state=state,
        held_seats=(),
        log=(entry,),
        undo=None,
        redo=None,
    )
    renderer = Renderer(snapshot)
    scene, shown = renderer.scene(viewer, subject), {}
    for name, region in REGIONS.items():
        fragment = renderer.draw(name, scene)
        shown[name] = str(fragment or "")
        # Even that figures are sent again must tell nothing, so their basis counts too.
        if fragment and region.figures and (calculation := region.figures(scene, fragment)):
            shown[name, "figures"] = calculation.basis, calculation.run()
    return shown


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
        assert drawn(table, state, GM, subject)["profile"]
        player = Viewer(fighters=frozenset({subject}))
        assert drawn(table, state, player, subject) == drawn(table, other, player, subject)


def test_no_number_of_secret_steps_pushes_the_players_entries_out(sit):
    table = sit(Table("rounds", rules.hero("Anna"), rules.enemy("Lurker", hidden=True)))
    anna, lurker = table.player("Anna"), table["Lurker"].id
    for number in range(13):
        table.gm.press(c.RollDice(name=f"Omen {number}"))
    before = [re.findall(r"Omen \d+", anna.read(page)) for page in ("log", "whole-log")]
    for level in range(1, 120):
        table.gm.press(c.Set(who=lurker, exhaustion=level))
    for command in (c.RollDice(secret=True), c.Undo()):
        table.gm.press(command)
        assert [re.findall(r"Omen \d+", anna.read(page)) for page in ("log", "whole-log")] == before
    assert [len(set(omens)) for omens in before] == [12, 13]
