import re

import pytest

from sns_site.rules import commands as c
from sns_site.rules.model.items import Item, Kind, Mode
from tests.support.forms import filled
from tests.support.table import Table, enemy, gun, hero


@pytest.fixture
def fight(sit):
    bomb = Item(name="Bomb", kind=Kind.GRENADE, count=2)
    anna = hero("Anna", gun(loaded=2, modes=frozenset({Mode.NORMAL, Mode.BURST})), bomb, ranged=3)
    return sit(Table("mixed", anna, enemy("Guard"), enemy("Lurker", hidden=True)).start())


def form(fight, **fields):
    anna, weapon = fight["Anna"], fight.item("Anna", "Gun").id
    usual = {"who": anna.id, "turn": anna.turn.id, "tab": "attack", "shown_tab": "attack"}
    return usual | {"weapon": weapon, "mode_of": weapon, "targets": fight["Guard"].id} | fields


def test_the_preview_gives_cost_landing_tick_and_minimum(fight):
    panel = fight.player("Anna").read("draft", **form(fight, distance=31, modifier=-1))
    assert "9 IP → tick 10 · d6 +2 · Minimum: 7" in panel
    assert 'data-ghost="10"' in panel


def test_with_too_few_rounds_the_button_reloads(fight):
    panel = fight.player("Anna").read("draft", **form(fight, mode="burst"))
    assert "Too few rounds in Gun: 2 of 3. 12 IP → tick 13" in panel
    assert "<b>Reload</b>" in panel


def test_an_invalid_number_is_kept_with_its_reason(fight):
    panel = fight.player("Anna").read("draft", **form(fight, distance=10000))
    assert 'value="10000"' in panel
    assert "Distance in m: Ensure this value is less than or equal to 9999." in panel


def test_a_draft_from_a_past_turn_gives_way_to_the_usual_form(fight):
    assert "data-draft" not in fight.player("Anna").read("draft", **form(fight, turn="past"))


def test_a_player_gets_no_form_for_another_fighter(fight):
    guard = fight["Guard"]
    panel = fight.player("Anna").read("draft", who=guard.id, actor=guard.id, turn=guard.turn.id)
    assert f'name="who" value="{fight["Anna"].id}"' in panel


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"mode": "salvo"}, "Gun does not allow this mode: Salvo."),
        ({"mode": "burst"}, "Too few rounds in Gun: 2 of 3."),
        ({"aim": "limb"}, "This attack cannot be aimed."),
        ({"targets": []}, "Choose a target."),
        ({"walk": 10}, "This action allows a walk of 9 m at most."),
        ({"distance": "far"}, "Distance in m: Enter a whole number."),
        ({"do": "wait", "cost": 0}, "That takes at least 1 IP."),
    ],
)
def test_bad_input_gets_its_reason_and_costs_nothing(fight, fields, reason):
    response = fight.player("Anna").send("act", **form(fight, **{"do": "attack"} | fields))
    assert (response.status_code, response.text, fight.version) == (422, reason, 0)


def test_a_hidden_target_is_refused_like_one_that_does_not_exist(fight):
    anna = fight.player("Anna")
    hidden, absent = (
        anna.send("act", **form(fight, do="attack", targets=who)).text
        for who in (fight["Lurker"].id, "99-9")
    )
    assert hidden == absent == "That fighter is not at the table."


def test_a_grenade_is_thrown_from_the_pack(fight):
    bomb = fight.item("Anna", "Bomb").id
    anna = fight.player("Anna")
    assert 'type="checkbox" name="targets"' in anna.read("draft", **form(fight, weapon=bomb))
    anna.send("act", **form(fight, do="attack", weapon=bomb, mode="grenade", distance=5))
    assert fight.item("Anna", "Bomb").count == 1


def test_while_paused_a_players_button_is_off_and_the_gms_is_not(fight):
    fight.gm.press(c.Pause())
    assert "<small>The fight is paused.</small>" in fight.player("Anna").read("fight")
    assert fight.gm.send("act", **form(fight, do="wait", cost=2)).status_code == 200


def test_all_attack_with_the_forms_values(sit):
    raiders = (enemy(name, gun(), ranged=20) for name in ("A", "B"))
    table = sit(Table("rounds", hero("Anna", health=999), *raiders).start())
    leader, weapon = table["A"], table.item("A", "Gun").id
    values = {"who": leader.id, "turn": leader.turn.id, "weapon": weapon, "mode": "salvo"}
    values |= {"targets": table["Anna"].id, "chargers": [leader.id, table["B"].id]}
    table.gm.send("act", do="charge", distance=120, modifier="−3", **values)
    log = table.gm.read("whole-log")
    assert (log.count("Gun · Salvo · 120 m"), log.count("− 3 modifier")) == (2, 4)


def test_a_listed_action_that_the_gm_has_changed_is_not_done(sit):
    table = sit(Table("rounds", hero("Anna")).start())
    anna = table.player("Anna")
    who = {"who": table["Anna"].id, "turn": table["Anna"].turn.id}
    chosen = filled(anna.read("draft", tab="task", **who))
    rows = filled(table.gm.read("house-rule", "actions"), name_0="Surrender")
    table.gm.send("house-rule", "actions", **rows)
    assert "The GM has changed the list." in anna.send("act", **chosen, do="task").text
    assert "The GM has changed the list." in anna.read("draft", **chosen)


def test_the_big_button_does_not_act_for_another_tab_than_the_chosen_one(fight):
    response = fight.player("Anna").send("act", **form(fight, do="attack", tab="wait"))
    assert (response.status_code, fight.version) == (422, 0)


def test_at_a_reached_marker_dismissing_is_the_highlighted_step(sit):
    table = sit(
        Table("ticks", hero("Anna")).start().do(c.AddMarker("Boiler", 3)).do(c.Task, "Anna")
    )
    controls = re.search('<div class="gm-controls.*?</div>', table.gm.read("fight"))[0]
    assert re.findall(r'class="primary".*?<b>(.*?)</b>', controls) == ["Dismiss: Boiler"]


def big_button(page):
    return re.search(r'id="act".*?<b>(.*?)</b>', page, re.DOTALL)[1]


def after_a_shot():
    table = Table("rounds", hero("Anna", gun(), at=(0, 0)), enemy("Guard", at=(9, 0), health=99))
    return table.start().do(c.NextRound()).attack("Anna", "Guard", [3], weapon="Gun")


def test_after_a_shot_taking_cover_is_one_tap(sit):
    page = sit(after_a_shot()).player("Anna").read("fight")
    assert (big_button(page), "<b>Take cover</b>" in page) == ("Move 7 m", True)


def test_with_no_action_left_the_form_folds_until_a_tab_is_chosen(sit):
    table = sit(after_a_shot().do(c.TakeCover, "Anna"))
    anna = table.player("Anna")
    page = anna.read("fight")
    assert (big_button(page), "To Guard" in page) == ("No action left", False)
    unfolded = anna.read("draft", tab="move", who=table["Anna"].id, turn=table["Anna"].turn.id)
    assert (big_button(unfolded), unfolded.count("has no action left")) == ("Move 7 m", 1)


def test_once_no_foe_is_in_sight_a_medic_is_offered_first_aid(sit):
    boris = hero("Boris", health=0, max_health=9)
    lurker = enemy("Lurker", hidden=True)
    table = sit(Table("ticks", hero("Anna", medicine=3), boris, enemy("Guard"), lurker).start())
    anna = table.player("Anna")
    assert big_button(anna.read("fight")) == "Attack unarmed"
    table.gm.press(c.Withdraw(who=table["Guard"].id))
    assert big_button(anna.read("fight")) == "First aid for Boris"
    assert "Down: Boris" not in anna.read("fight")
    table.gm.press(c.End())
    assert "Down: Boris" in anna.read("fight")
    assert anna.url("first-aid", table["Anna"].id) in anna.read("fight")


@pytest.mark.parametrize(("foes", "label"), [((), "Encounter"), (("Guard",), "Start the fight")])
def test_between_fights_the_highlighted_step_brings_enemies_if_there_are_none(sit, foes, label):
    table = sit(Table("ticks", hero("Anna"), *map(enemy, foes)))
    controls = re.search('<div class="gm-controls.*?</div>', table.gm.read("fight"))[0]
    assert re.findall(r'class="primary".*?<b>(.*?)</b>', controls) == [label]
