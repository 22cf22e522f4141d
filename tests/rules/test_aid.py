"""Examples of conditions, aid, leaving, shields and the optional rules (E, A, G5, G6, K3)."""

import pytest
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.model.conditions import ListedCondition, Usual
from sns_site.rules.model.fighters import Out
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.items import Item, Kind, Speed
from sns_site.rules.modifiers import attack_modifiers
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Reason
from sns_site.tables.wording import say_all
from tests.support.table import Table, by_hand, enemy, gun, hero, sword

TONIC = Item(name="Tonic", heal=4, count=2)
SHIELD = Item(name="Shield", kind=Kind.SHIELD, bonus=2, equipped=True)


def rounds(*fighters, **options):
    return Table("rounds", *fighters, **options).start().do(c.NextRound())


def told(table, viewer):
    return say_all(part for each in table.log(viewer) for part in (each, *each.details))


def test_conditions_add_up_and_cover_counts_only_from_afar():
    table = rounds(hero("Anna", gun()), hero("Boris", gun()), enemy("Guard", health=30))
    for numbers in ({"attack": 3}, {"attack": -1}):
        table.do(c.AddCondition, "Anna", name="Odd", **numbers)
    table.do(c.AddCondition, "Guard", name="Wall", cover=2)
    assert table.attack("Anna", "Guard", [5], [2], weapon="Gun", distance=10)["Guard"].health == 27
    assert table.attack("Boris", "Guard", [5], [2], weapon="Gun", distance=0)["Guard"].health == 24


def test_a_secret_condition_is_an_unnamed_term_for_its_player():
    table = rounds(hero("Anna", sword()), enemy("Guard"))
    table.do(c.AddCondition, "Anna", name="Venom", attack=-2, health=-1, secret=True)
    anna = table.player("Anna")
    assert "5 (d6) − 2 = 3" in told(table.attack("Anna", "Guard", [5], [6]), anna)
    assert "Venom" not in told(table, anna) + told(table.do(c.NextRound()), anna)
    assert table["Anna"].health == 9


def test_first_aid_ends_a_secret_poison_without_naming_it():
    table = Table("rounds", hero("Doc", medicine=2, health=5, max_health=9))
    table.do(c.AddCondition, "Doc", name="Venom", health=-1, secret=True).do(c.FirstAid, "Doc")
    assert (table["Doc"].conditions, "Venom" in told(table, table.player("Doc"))) == ((), False)


def test_afflicting_a_hidden_fighter_tells_players_nothing():
    table = rounds(hero("Anna"), enemy("Spy", sword(speed=Speed.TWO_HANDED), hidden=True))
    anna, spy = table.player("Anna"), (table.id("Spy"),)
    bleeding = ListedCondition(name="Cut", health=-1, duration=1)
    for command in (
        c.Afflict(targets=spy, health=-3, condition=bleeding),
        c.Cripple(who=spy[0], limb="arm"),
        c.Withdraw(who=spy[0]),
        c.Return(spy[0]),
    ):
        assert table.do(command).log(anna) == ()
    assert "Spy" not in told(table.do(c.NextRound()), anna) + told(table.do(c.WrapUp()), anna)


def test_a_hidden_companion_cannot_be_treated_or_found_by_a_player():
    table = Table("rounds", hero("Doc", TONIC), hero("Spy", hidden=True, health=1, max_health=9))
    why = table.refusal(c.Use, "Doc", item="Tonic", target="Spy", by=table.player("Doc"))
    assert why is Reason.NO_SUCH_FIGHTER


def test_one_bleeds_out_before_ones_turn_and_then_no_further():
    table = Table("ticks", hero("Anna", health=2), hero("Boris")).start()
    table.do(c.AddCondition, "Anna", name="Cut", health=-1, every=3)
    table.do(c.Wait, "Anna", cost=6).do(c.Wait, "Boris", cost=20)
    assert (table["Anna"].down, table.now, table.due) == (True, 21, ["Boris"])


def test_regeneration_does_not_raise_the_fallen():
    table = rounds(hero("Troll"), hero("Anna")).do(
        c.AddCondition, "Troll", name="Regrows", health=2
    )
    assert table.do(c.Set, "Troll", health=0).do(c.NextRound())["Troll"].health == 0


def test_the_base_cost_stays_at_least_one():
    table = Table("ticks", hero("Anna"), hero("Boris")).start()
    table.do(c.AddCondition, "Anna", name="Haste", ip=-20).do(c.TakeCover, "Anna")
    assert table["Anna"].turn.next == 2


def test_cover_does_not_add_up_and_ends_with_a_move_or_the_fight():
    table = rounds(hero("Anna"), hero("Boris"))
    table.do(c.TakeCover, "Anna").do(c.TakeCover, "Anna").do(c.TakeCover, "Boris")
    assert [each.cover for each in table["Anna"].conditions] == [2]
    assert table.do(c.Move, "Boris")["Boris"].conditions == ()
    assert table.do(c.End())["Anna"].conditions == ()


@pytest.mark.parametrize("given_by", ["cripple", "afflict"])
def test_a_crippled_arm_packs_what_no_longer_fits(given_by):
    table = rounds(hero("Anna", sword(), SHIELD))
    who, arm = table.id("Anna"), ListedCondition(name=Usual.ARM.word)
    commands = {
        "cripple": c.Cripple(who=who, limb="arm"),
        "afflict": c.Afflict(targets=(who,), condition=arm),
    }
    assert [item.name for item in table.do(commands[given_by])["Anna"].held] == ["Sword"]


def test_a_crippled_leg_halves_a_move_and_outlasts_the_fight_until_a_rest():
    table = rounds(hero("Anna", at=(0, 0))).do(c.Cripple, "Anna", limb="leg")
    assert table.refusal(c.Move, "Anna", to=(6, 0)) is Reason.MOVE_TOO_FAR
    assert table.do(c.Move, "Anna", to=(5, 0)).do(c.End())["Anna"].lame
    assert not table.do(c.Rest(limbs=True))["Anna"].lame


def test_first_aid_helps_once_a_wound_and_not_if_it_restores_nothing():
    table = Table("ticks", hero("Doc", medicine=4, health=2, max_health=9))
    table.do(c.AddCondition, "Doc", name="Cut", health=-1)
    table.do(c.FirstAid, "Doc", rolls={"medicine": [0]})
    assert (table["Doc"].treated, len(table["Doc"].conditions)) == (False, 1)
    table.do(c.FirstAid, "Doc", rolls={"medicine": [2]})
    assert (table["Doc"].health, table["Doc"].conditions) == (4, ())
    assert table.refusal(c.FirstAid, "Doc") is Reason.TREATED
    table.do(c.Afflict(targets=(table.id("Doc"),), health=-1))
    assert table.do(c.FirstAid, "Doc", rolls={"medicine": [2]})["Doc"].health == 5


def test_a_tonic_is_kept_if_its_patient_has_walked_away():
    doc, vera = hero("Doc", TONIC, at=(0, 0)), hero("Vera", at=(1, 0), health=2, max_health=9)
    table = Table("ticks", doc, vera).start().do(c.Use, "Doc", item="Tonic", target="Vera")
    table.do(c.Wait, "Vera", cost=20, to=(7, 0))
    assert EventKind.COMES_TO_NOTHING in [each.kind for each in table.events]
    assert (table["Vera"].health, table.item("Doc", "Tonic").count) == (2, 2)


def test_who_is_healed_gets_up_with_no_actions_unless_out_of_focus():
    fallen = {"health": 0, "max_health": 9}
    table = rounds(hero("Doc", TONIC), hero("Vera", **fallen), hero("Jo", max_focus=5, **fallen))
    table.do(c.Use, "Doc", item="Tonic", target="Vera").do(c.Use, "Doc", item="Tonic", target="Jo")
    assert (table["Vera"].down, table["Vera"].turn.actions, table["Jo"].down) == (False, 0, True)


def test_a_day_of_rest_waits_for_real_dice_and_then_ends_the_fight():
    table = rounds(hero("Anna", health=2, max_health=9), hero("Boris"), enemy("Guard", down=True))
    table.real_dice = by_hand(table, "Anna", "Boris")
    (pending,) = table.do(c.WrapUp(rest=c.Rest(rolled=True))).state.pending_rolls
    table.do(c.Supply(cue=pending.cue, value=5), by=table.player("Anna"))
    assert (table["Anna"].health, table.names, table.state.fight) == (7, ["Anna", "Boris"], None)


def test_who_has_fled_can_neither_act_nor_be_attacked():
    table = rounds(hero("Anna"), enemy("Guard")).do(c.Withdraw, "Guard")
    assert table.refusal(c.TakeCover, "Guard") is Reason.OUT
    assert table.refusal(c.Attack, "Anna", targets=["Guard"]) in (Reason.OUT, Reason.TARGET_DOWN)


def test_a_player_cannot_flee_from_an_open_attack():
    table = Table("mixed", hero("Anna"), enemy("Guard")).start().attack("Guard", "Anna", [6])
    assert table.refusal(c.Withdraw, "Anna", by=table.player("Anna")) is Reason.ANSWER_FIRST


@pytest.mark.parametrize(("waited", "due"), [(2, 8), (30, 31)])
def test_leaving_and_returning_wins_no_time(waited, due):
    table = Table("ticks", hero("Anna"), hero("Boris")).start().do(c.Wait, "Anna", cost=waited)
    anna = table.player("Anna")
    table.do(c.Withdraw, "Anna", by=anna).do(c.Return, "Anna", by=anna)
    assert table["Anna"].turn.next == due
    assert table.do(c.Withdraw, "Boris").refusal(c.Return, "Boris", by=anna) is Reason.NOT_YOURS


def test_only_those_who_stay_behind_are_looted_and_only_the_parked_remain():
    gone, held = (enemy(name, sword(name=name)) for name in ("Gone", "Held"))
    table = rounds(hero("Anna"), gone, held, enemy("Later", parked=True))
    table.do(c.Withdraw, "Gone").do(c.Withdraw, "Held", how=Out.SURRENDERED)
    assert table.do(c.WrapUp(dismiss=False)).names == ["Anna", "Held", "Later"]
    assert [item.name for item in table.state.stash] == ["Held"]
    assert table.do(c.WrapUp()).names == ["Anna", "Later"]


def test_reinforcements_that_came_too_late_miss_the_next_fight_too():
    table = rounds(hero("Anna")).do(c.Join(enemy("Late"), arrives=3))
    assert table.do(c.End()).names == ["Anna"]


@pytest.mark.parametrize(("distance", "health"), [(0, 9), (10, 7)])
def test_a_shield_helps_against_all_but_what_is_dodged(distance, health):
    table = rounds(hero("Anna", SHIELD), enemy("Guard", gun()))
    assert (
        table.attack("Guard", "Anna", [5], [2], weapon="Gun", distance=distance)["Anna"].health
        == health
    )


def test_a_shield_is_no_second_weapon_and_needs_its_hand():
    axe = sword(name="Axe", speed=Speed.TWO_HANDED, equipped=False)
    table = Table("rounds", hero("Anna", sword(), SHIELD, axe))
    assert attack_modifiers(HouseRules(), table["Anna"], two_weapons=True) == ()
    assert [item.name for item in table.do(c.Equip, "Anna", item="Axe")["Anna"].held] == ["Axe"]


@pytest.mark.parametrize(("penalty", "health"), [(0, 7), (1, 8)])
def test_exhaustion_counts_only_by_option(penalty, health):
    house = replace(HouseRules(), exhaustion_penalty=penalty)
    table = rounds(hero("Anna", exhaustion=2), enemy("Guard", exhaustion=1), house=house)
    assert table.attack("Anna", "Guard", [6], [3])["Guard"].health == health
