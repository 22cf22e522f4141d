"""The rules refuse whatever the forms withhold from players."""

import pytest

from sns_site.rules import commands as c
from sns_site.rules.history import Advance
from sns_site.rules.model.fighters import Answers, Skill
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_OWN_ITEMS
from sns_site.rules.model.state import PlayerEdits
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, gun, hero, sword

EDITS = [
    (c.Set, {"max_health": 9999}),
    (c.Set, {"skills": {Skill.MELEE: 9999}}),
    (c.AddItem, {"item": sword(equipped=False, damage=99)}),
    (c.SetItem, {"item": "Gun", "changes": {Field.DAMAGE: 99}}),
    (c.AddCondition, {"name": "Blessed"}),
]


def table_with(when, *, fighting):
    table = Table("rounds", hero("Anna", gun()), enemy("Guard"), player_edits=PlayerEdits(when))
    return table.start() if fighting else table


@pytest.mark.parametrize(("kind", "fields"), EDITS)
@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("when", PlayerEdits)
def test_players_edit_when_the_gm_lets_them(kind, fields, fighting, when):
    table = table_with(when, fighting=fighting)
    outcome = table.attempt(kind, "Anna", by=table.player("Anna"), **fields)
    allowed = {"always": True, "never": False, "between_fights": not fighting}[when]
    assert isinstance(outcome, Advance) == allowed


def test_a_standing_answer_and_using_something_up_are_no_edits():
    table = table_with("never", fighting=True)
    table.do(c.Set, "Anna", answers=Answers.TAKE, by=table.player("Anna"))
    assert table.do(c.RemoveItem, "Anna", item="Gun", by=table.player("Anna"))["Anna"].items == ()


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (c.Attack, {"targets": ["Guard"], "defence_modifier": -9999}),
        (c.AddItem, {"item": sword()}),
        (c.AddItem, {"item": sword(equipped=False, count=1900), "roll_wear": True}),
        (c.AddItem, {"item": sword(equipped=False, wear_known=False, appraised_by=("x",))}),
        (c.SetItem, {"item": "Gun", "changes": {Field.EQUIPPED: False}}),
        (c.Give, {"item": "Gun", "to": "Guard"}),
        (c.AddCondition, {"name": "Blessed", "secret": True}),
    ],
)
def test_what_no_form_offers_is_refused(kind, fields):
    table = table_with("always", fighting=True)
    refusal = table.refusal(kind, "Anna", by=table.player("Anna"), **fields)
    assert refusal in (Reason.GM_ONLY, Reason.IN_FIGHT)


def test_no_player_fills_the_table_with_items():
    table = Table("rounds", hero("Anna", *(Item(name=str(n)) for n in range(MAX_OWN_ITEMS))))
    refusal = table.refusal(c.AddItem, "Anna", item=Item(name="More"), by=table.player("Anna"))
    assert refusal is Reason.TOO_MANY_OWN_ITEMS
