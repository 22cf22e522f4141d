from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.model.fighters import Answers
from sns_site.rules.model.items import Speed
from sns_site.rules.wording.refusals import Reason
from tests.support.table import Table, enemy, gun, hero, sword


def charge(table, target, *names):
    return c.Charge(attackers=tuple(map(table.id, names)), target=table.id(target))


def test_standing_answers_are_given_unasked():
    guards = enemy("Shield", answers=Answers.DEFEND), enemy("Ox", answers=Answers.TAKE)
    table = Table("ticks", hero("Anna", unarmed=4), hero("Boris", unarmed=4), *guards).start()
    table.attack("Anna", "Shield", [2]).attack("Boris", "Ox", [3])
    assert (table["Shield"].turn.next, table["Ox"].turn.next, table["Ox"].health) == (4, 1, 7)
    assert table.waiting == []


def test_who_always_defends_but_cannot_takes_the_hit_and_carries_on():
    sniper = enemy("Sniper", gun(speed=Speed.RIFLE, loaded=0), answers=Answers.DEFEND)
    table = Table("ticks", hero("Anna", unarmed=4), sniper).start().do(c.Reload, "Sniper")
    table.attack("Anna", "Sniper", [2])
    assert (table["Sniper"].health, table["Sniper"].turn.next) == (8, 15)


def test_a_charge_is_one_step_in_which_each_attacks_or_reloads():
    guards = enemy("A", sword()), enemy("B", gun(loaded=0)), enemy("C", gun(loaded=0, ammo="Shot"))
    table = Table("mixed", hero("Anna"), *guards).start()
    table.do(charge(table, "Anna", "A", "B", "C"))
    assert [table[name].turn.next for name in "ABC"] == [10, 13, 8]
    assert table.do(c.Undo()).due == ["Anna", "A", "B", "C"]


def test_those_whose_target_has_fallen_keep_their_actions():
    table = Table(
        "rounds", hero("Anna", health=1, die=1), enemy("A", unarmed=5), enemy("B")
    ).start()
    table.do(charge(table, "Anna", "A", "B"))
    assert (table["Anna"].down, table["A"].turn.actions, table["B"].turn.actions) == (True, 1, 2)


def test_a_charge_with_somebody_who_has_acted_meanwhile_is_stale():
    table = Table("ticks", hero("Anna"), enemy("A"), enemy("B")).start().do(c.Wait, "B", cost=3)
    assert table.refusal(charge(table, "Anna", "A", "B")) is Reason.STALE


def test_a_parked_character_is_skipped_and_safe_until_brought_back():
    table = Table("ticks", hero("Anna"), enemy("Guard")).start().do(c.Set, "Anna", parked=True)
    assert table.refusal(c.Attack, "Guard", targets=["Anna"]) is Reason.PARKED
    assert table.do(c.Wait, "Guard", cost=6).now == 7
    assert table.do(c.Set, "Anna", parked=False).due == ["Anna", "Guard"]


def test_modifiers_apply_to_defence_and_to_the_roll_that_follows():
    table = Table("ticks", hero("Anna", gun(loaded=0)), enemy("Guard", unarmed=3)).start()
    table.do(c.Reload, "Anna").attack("Guard", "Anna", [2])
    rolls = {"defence": [2], "dexterity": [3]}
    defend = {"choice": Choice.DEFEND, "rolls": rolls}
    assert table.refusal(c.Answer, "Anna", modifier=2, **defend) is Reason.IMPOSSIBLE_ROLL
    table.do(c.Answer, "Anna", modifier=2, check_modifier=3, **defend)
    assert (table["Anna"].health, table["Anna"].turn.next) == (10, 16)


def test_cover_adds_to_an_automatic_defence():
    table = Table("rounds", hero("Anna"), enemy("Raider")).start()
    assert table.attack("Anna", "Raider", [6], [2], defence_modifier=3)["Raider"].health == 9


def test_an_encounter_joins_a_running_fight_without_restarting_it():
    table = Table("ticks", hero("Anna")).start().do(c.Wait, "Anna", cost=9)
    table.do(c.Deploy((c.Join(enemy("Guard"), 2),)), rolls={"Guard 1": [6], "Guard 2": [1]})
    assert [fighter.turn.next for fighter in table.state.fighters.values()] == [10, 16, 11]
