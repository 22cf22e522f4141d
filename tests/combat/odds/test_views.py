import re
from fractions import Fraction

import pytest

from combat.odds.texts import percent
from sns_site.rules import commands as c
from sns_site.rules.model.fighters import Answers
from sns_site.rules.model.items import Mode
from sns_site.tables.models import Role
from tests.support.forms import filled
from tests.support.table import Table, armour, enemy, gun, hero, sword


def slots(figures):
    """The text of each slot, by the end of its id."""
    return {
        "_".join(name.split("_")[2:]): " ".join(" ".join(texts).split())
        for name, texts in figures.items()
    }


def form_of(sitting, **choices):
    al = sitting["Al"]
    usual = {"who": al.id, "turn": al.turn.id, "targets": sitting["Bo"].id, "distance": 20}
    return usual | {"mode_of": al.items[0].id} | choices


def duel(rules="rounds", *gear, own_die=6, options=None, **sheet):
    shooter = hero("Al", gun(bonus=1, loaded=2), die=own_die, ranged=1 if rules != "ticks" else 3)
    return Table(rules, shooter, enemy("Bo", *gear, **sheet), **options or {}).start(Bo=6)


def attacked(damage, melee):
    table = Table(
        "ticks",
        hero("Al", dexterity=3, discipline=1, health=20),
        enemy("Bo", sword(damage=damage), melee=melee),
    )
    return table.start().do(c.Task, "Al", name="Dig")


def test_the_gm_sees_odds_for_the_attack_each_mode_and_each_target(sit):
    sitting = sit(duel())
    shown = slots(sitting.gm.odds(**form_of(sitting)))
    # Faces 3 to 6 reach the minimum, for totals of 5 to 8: 21 of 36 hit, for 73 damage in all.
    assert shown[""] == "58 % to hit Ø 2.0 damage 17 % wear"
    assert shown["mode_normal"] == "58 % · Ø 2.0 17 % wear"
    assert shown["mode_salvo"].endswith("31 % wear")
    assert shown["mode_hail"] == "", "two rounds are too few"
    assert shown[f"target_{sitting['Bo'].id}"] == "58 % to hit"


def test_each_slot_of_the_form_is_filled_and_none_is_pushed_full(sit):
    sitting = sit(duel())
    page = sitting.gm.read("fight")
    assert set(re.findall('id="(odds_.*?)"', page)) == sitting.gm.figures("panel").keys() != set()
    assert "to hit" not in page


@pytest.mark.parametrize("field", [False, True])
@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_the_usual_form_gets_the_odds_that_it_would_as_a_draft(sit, rules, field):
    gm = sit(duel(rules, options={"field": field})).gm
    assert slots(gm.figures("panel"))[""]
    assert gm.figures("panel") == gm.odds(**filled(gm.read("draft")))


def test_an_attack_that_is_sure_to_reach_its_minimum_gets_its_mean_total(sit):
    sitting = sit(duel())
    shown = slots(sitting.player("Al").odds(**form_of(sitting, distance=5)))
    assert shown[""] == "Ø attack 5.5 17 % wear"


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("rounds", "67 % to reach the minimum 17 % wear"),
        ("ticks", "Ø 0.0 successes 4 % for at least one"),
    ],
)
def test_against_a_closed_sheet_players_see_only_their_own_part(sit, rules, text):
    sitting = sit(duel(rules))
    shown = slots(sitting.player("Al").odds(**form_of(sitting)))
    assert shown[""] == text
    assert f"target_{sitting['Bo'].id}" not in shown


def test_an_opened_sheet_gives_players_the_odds_of_the_gm(sit):
    sitting = sit(duel("mixed", armour(1), sheet_open=True, answers=Answers.TAKE))
    mine, full = (each.odds(**form_of(sitting)) for each in (sitting.player("Al"), sitting.gm))
    assert mine == full
    assert slots(mine)[""].endswith("if not defended")


@pytest.mark.parametrize("rules", ["ticks", "rounds", "mixed"])
def test_secrets_do_not_change_a_players_attack_odds(sit, rules):
    tough = {"die": 9999, "dodge": 5, "health": 1, "answers": Answers.TAKE}
    sittings = sit(duel(rules)), sit(duel(rules, armour(3), sword(), **tough))
    player, gm = (
        {str(browser(each).odds(**form_of(each, distance=5))) for each in sittings}
        for browser in (lambda each: each.player("Al"), lambda each: each.gm)
    )
    assert (len(player), len(gm)) == (1, 2)


def test_secrets_do_not_change_a_players_answer_odds(sit):
    sittings = [
        sit(attacked(damage, melee=melee).attack("Bo", "Al", [2], weapon="Sword"))
        for damage, melee in ((1, 4), (5, 9))
    ]
    weak, strong = (slots(each.player("Al").figures("prompts")) for each in sittings)
    assert weak == strong
    assert weak["defend"] == "0 % to avoid the hit 4 % Dexterity holds"
    full = slots(sittings[1].gm.figures("prompts"))
    assert (full["take"], full[""]) == ("Ø 7.0 damage", "")


def test_nobody_gets_odds_for_a_fighter_of_others(sit):
    sitting = sit(duel())
    theirs = form_of(sitting, who=sitting["Bo"].id, turn=sitting["Bo"].turn.id)
    assert not slots(sitting.player("Al").odds(**theirs))
    assert not slots(sitting.browser(Role.SCREEN).odds(**form_of(sitting)))


@pytest.mark.parametrize(
    "choices",
    [{"distance": "far"}, {"targets": "gone"}, {"targets": "nobody"}, {"turn": "past"}],
)
def test_a_form_that_cannot_be_sent_has_no_odds(sit, choices):
    sitting = sit(duel())
    assert not slots(sitting.gm.odds(**form_of(sitting, **choices))).get("")


def test_odds_can_be_switched_off(sit):
    sitting = sit(duel(options={"odds": False}))
    assert 'id="odds_' not in sitting.gm.read("fight")
    assert sitting.gm.figures("panel") == sitting.gm.odds(**form_of(sitting)) == {}


def test_huge_dice_are_left_out(sit):
    sitting = sit(duel(own_die=9999))
    shown = slots(sitting.gm.odds(**form_of(sitting)))
    assert shown.pop("") == "Too big to work out the odds."
    assert not any(shown.values())


def test_in_a_crowd_the_chosen_attack_keeps_its_odds(sit):
    crowd = (enemy(f"Foe {n}", die=100, dodge=n) for n in range(148))
    table = Table("rounds", hero("Al", gun(), die=100), enemy("Bo"), *crowd).start()
    sitting = sit(table)
    shown = slots(sitting.gm.odds(**form_of(sitting, mode=Mode.NORMAL)))
    assert re.fullmatch(r"\d+ % to hit .* the rest is too big", shown[""])
    assert shown[f"target_{sitting['Foe 147'].id}"] == ""


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0", "0"), ("1/999", "<1"), ("2/3", "67"), ("998/999", ">99"), ("1", "100")],
)
def test_only_certainty_is_shown_as_certain(chance, text):
    assert percent(Fraction(chance)) == f"{text}\xa0%"


def test_odds_follow_an_ally_who_is_the_only_target(sit):
    table = Table("rounds", hero("Al", gun()), hero("Cy")).start()
    sitting = sit(table)
    al = sitting.player("Al")
    before = al.calculation("panel")
    sitting.gm.press(c.Set(who=sitting["Cy"].id, skills={"dodge": 4}))
    after = al.calculation("panel")
    assert before.run() != after.run()
    assert before.basis != after.basis
