import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.conditions import Usual
from sns_site.rules.model.items import Item, Kind
from tests.support.forms import filled
from tests.support.table import Table, enemy, hero

from .spreadsheets import read

TONIC = Item(name="Tonic", heal=4, count=2)


def party(rules):
    doc = hero("Doc", TONIC, medicine=3, at=(0, 0))
    hurt = {"health": 2, "max_health": 9}
    return Table(
        rules,
        doc,
        hero("Vera", at=(30, 0), **hurt),
        hero("Spy", hidden=True, **hurt),
        enemy("Guard", **hurt),
    )


def test_the_dialogs_list_known_companions_with_the_worst_off_first(sit):
    camp = sit(party("rounds"))
    doc, who = camp.player("Doc"), camp["Doc"].id
    use, aid = doc.read("use-item", who, camp.item("Doc", "Tonic").id), doc.read("first-aid", who)
    assert use.index("Vera 2/9") < use.index("Doc 10/10")
    assert "Vera 2/9</b> <small>Heals 3" in aid
    assert ("Doc 10" in aid, "Spy" in use + aid, "Guard" in use + aid) == (False, False, False)


def test_in_a_fight_the_dialog_says_who_is_out_of_reach(sit):
    fight = sit(party("rounds").start().do(c.NextRound()))
    assert "30 m" in fight.player("Doc").read("first-aid", fight["Doc"].id)


def test_first_aid_is_offered_to_a_medic_while_someone_needs_it(sit):
    camp = sit(party("rounds"))
    assert "First aid" in camp.player("Doc").read("gear")
    assert "First aid" not in camp.player("Vera").read("gear")
    camp.gm.press(c.FirstAid(who=camp["Doc"].id, target=camp["Vera"].id))
    assert "/aid/" not in camp.player("Doc").read("gear")


def test_a_shield_gets_its_bonus_with_pools_too_and_shows_in_hand(sit):
    camp = sit(party("ticks"))
    doc, who = camp.player("Doc"), camp["Doc"].id
    form = filled(doc.read("own-item", who), name="Lid", kind="shield", bonus=2, equipped="on")
    doc.send("own-item", who, **form)
    for page in (doc.read("gear"), doc.read("printable", who)):
        assert "Shield · defence +2" in page
        assert "in hand" in page


def test_an_item_grants_a_condition_chosen_from_the_list(sit):
    camp = sit(party("ticks"))
    ids = camp["Doc"].id, camp.item("Doc", "Tonic").id
    camp.gm.send("edit-item", *ids, **filled(camp.gm.read("edit-item", *ids), grants="dazed"))
    assert "heals 4 · grants Dazed" in camp.gm.read("gear", ids[0])
    camp.gm.press(c.Use(who=ids[0], item=ids[1]))
    assert "Dazed until 11: attack −1, +2 IP" in camp.gm.read("printable", ids[0])


@pytest.mark.parametrize(
    ("cell", "grants"),
    [("BLUTEND", Usual.BLEEDING), ("In cover", Usual.COVER), ("–", ""), ("Mut", "Mut")],
)
def test_a_file_names_a_condition_in_either_language(cell, grants):
    file = f"Name;Art;Heilt;Radius in m;Verleiht einen Zustand\nTopf;Schild;2;0;{cell}"
    assert read(file).items == [Item(name="Topf", kind=Kind.SHIELD, heal=2, blast=0, grants=grants)]
