from random import Random

import pytest
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.model.fighters import Aim, Answers, Skill
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from sns_site.rules.odds.reckoner import Reckoner
from sns_site.rules.wording.event_kinds import EventKind
from tests.support.strategies import some_house
from tests.support.table import Table, armour, enemy, gun, hero, sword

from .enumeration import attack_of, chance_of, effect_of, outcomes

BOMB = Item(name="Bomb", kind=Kind.GRENADE, bonus=2, damage=1, count=2)
KNUCKLES = Item(name="Knuckles", kind=Kind.KNUCKLES, bonus=1, damage=1, equipped=True)
MISHAPS = EventKind.WEARS, EventKind.BREAKS, EventKind.JAMS, EventKind.DUD
CLOCKS = [("rounds", Answers.ASK), ("mixed", Answers.DEFEND), ("mixed", Answers.TAKE)]
AIMING = [Mode.NORMAL, Mode.BURST, Mode.DOUBLE, Mode.TRIPLE, Mode.THROW]


def check(table, targets=("Bo",), rolled_again=(), ignored=(), **fields):
    command = attack_of(table, targets, **fields)
    odds = Reckoner(table.view()).attack(command)
    played = list(outcomes(table.state, command, rolled_again, ignored))
    assert odds.effect == effect_of(played, targets)
    if "wear" not in ignored:
        assert (odds.wear or 0) == chance_of(played, *MISHAPS, who="Al")
    if len(targets) == 1:
        hits = Reckoner(table.view()).hits(command, command.targets)
        assert dict(hits) == {table.id(targets[0]): odds.effect.hit}
    return odds


def range_table(rules, answers, *weapons, die=3, house=None):
    """Bo's armour is about to protect less, and two good hits bring him down."""
    return Table(
        rules,
        hero("Al", *weapons, die=die, ranged=3, melee=2),
        enemy("Bo", armour(2, wear=9), die=3, dodge=2, health=5, answers=answers),
        enemy("Cy", die=2, dodge=4, health=2, answers=Answers.DEFEND),
        enemy("Di", die=2, dodge=4, health=2, answers=Answers.DEFEND),
        house=house,
    ).start()


@pytest.mark.parametrize(("rules", "answers"), CLOCKS)
@pytest.mark.parametrize("aim", [None, *Aim])
@pytest.mark.parametrize("mode", AIMING)
def test_modes_that_aim(rules, answers, mode, aim):
    table = range_table(rules, answers, gun(bonus=1, damage=1), die=4)
    again = ["wear"] if mode is Mode.THROW else []
    odds = check(table, rolled_again=again, mode=mode, aim=aim, distance=20, modifier=-1)
    assert 0 < odds.effect.hit < 1


@pytest.mark.parametrize(("rules", "answers"), CLOCKS)
@pytest.mark.parametrize(
    ("mode", "targets"),
    [
        (Mode.SALVO, ["Bo"]),
        (Mode.SALVO, ["Cy", "Bo"]),
        (Mode.HAIL, ["Bo"]),
        (Mode.HAIL, ["Bo", "Cy", "Bo"]),
        (Mode.HAIL, ["Di", "Cy", "Bo"]),
    ],
)
def test_several_shots(rules, answers, mode, targets):
    table = range_table(rules, answers, gun(bonus=3, damage=1))
    fields = {"mode": mode, "distance": 10, "modifier": -2, "defence_modifier": -1}
    odds = check(table, targets, ignored=["wear"], **fields)
    assert odds.effect.down


@pytest.mark.parametrize("mode", [Mode.SALVO, Mode.HAIL])
def test_each_shot_risks_wear(mode):
    check(range_table("rounds", Answers.ASK, gun(wear=7)), mode=mode, distance=200)


@pytest.mark.parametrize(
    "blades",
    [
        [sword(bonus=3, wear=7)],
        [sword(bonus=1, wear=9, count=2), sword(name="Axe", bonus=3, wear=8)],
    ],
)
def test_a_parrying_weapon_breaks_between_shots(blades):
    table = Table(
        "rounds",
        hero("Al", gun(bonus=3), die=2, ranged=2),
        enemy("Bo", armour(1, wear=8), *blades, die=2, melee=1, health=7),
    ).start()
    check(table, rolled_again=["defence_wear"], ignored=["wear"], mode=Mode.HAIL)


@pytest.mark.parametrize(("rules", "answers"), CLOCKS)
@pytest.mark.parametrize("targets", [["Bo"], ["Bo", "Cy", "Di"]])
def test_grenades_and_duds(rules, answers, targets):
    assert check(range_table(rules, answers, BOMB), targets, distance=10).wear


def test_two_weapons():
    one, two = (
        check(range_table("rounds", Answers.ASK, gun(bonus=1), *other), distance=10)
        for other in ([], [sword()])
    )
    assert two.effect.hit < one.effect.hit


@pytest.mark.parametrize("weapons", [[], [KNUCKLES]])
def test_fists_never_wear(weapons):
    assert check(range_table("rounds", Answers.ASK, *weapons, die=6)).wear is None


def test_an_attack_in_vain_risks_only_wear():
    table = range_table("rounds", Answers.ASK, gun(bonus=3)).do(c.NextRound())
    odds = check(table.do(c.Task, "Al", name="Dig", cost=2), distance=10)
    assert (odds.effect.hit, odds.reach) == (0, 0)
    assert odds.wear


@pytest.mark.parametrize("answers", [Answers.DEFEND, Answers.TAKE])
@pytest.mark.parametrize(
    ("weapons", "fields"),
    [
        ([], {}),
        ([KNUCKLES], {"modifier": -2}),
        ([sword(damage=2)], {"defence_modifier": 2}),
        ([sword(damage=-1)], {"mode": Mode.THROW, "distance": 5}),
        ([gun(damage=1)], {"distance": 11}),
        ([BOMB], {"targets": ["Bo", "Cy"], "distance": 3}),
    ],
)
def test_pools(weapons, fields, answers):
    sheet = {"melee": 4, "unarmed": 2, "dodge": 3, "health": 4, "focus": 2, "answers": answers}
    table = Table(
        "ticks",
        hero("Al", *weapons, melee=6, unarmed=7, ranged=8),
        enemy("Bo", sword(), armour(1), **sheet),
        enemy("Cy", dodge=2, health=3, answers=Answers.DEFEND),
        counter=True,
    ).start()
    assert check(table, **fields).effect.down


def test_twenty_against_twenty():
    table = Table(
        "ticks",
        hero("Al", sword(damage=2), melee=25),
        enemy("Bo", sword(), armour(3), melee=20, answers=Answers.DEFEND),
    )
    check(table.start())


def test_who_cannot_defend_is_assumed_to_take_the_hit():
    table = Table(
        "ticks",
        hero("Al", sword(), melee=3),
        enemy("Bo", gun(speed=Speed.RIFLE), unarmed=9, answers=Answers.DEFEND),
    )
    odds = check(table.start().do(c.Task, "Bo", name="Dig"))
    assert odds.effect.hit == odds.reach


@pytest.mark.parametrize("busy", [False, True])
@pytest.mark.parametrize("choice", Choice)
@pytest.mark.parametrize(
    ("rules", "dice", "fields"),
    [
        ("ticks", [4], {"distance": 5}),
        ("mixed", [3, 4, 5], {"mode": Mode.HAIL}),
        ("mixed", [5], {"aim": Aim.WEAK_SPOT, "distance": 5}),
    ],
)
def test_answers(rules, dice, fields, choice, busy):
    sheet = {"die": 4, "dodge": 2, "discipline": 5, "dexterity": 4, "health": 6}
    table = Table(
        rules,
        hero("Al", gun(damage=1), ranged=5 if rules == "ticks" else 0),
        enemy("Bo", sword(bonus=1, wear=8), armour(2, wear=9), **sheet),
    ).start()
    if busy:
        table.do(c.Task, "Bo", name="Dig")
    table.attack("Al", "Bo", dice, weapon="Gun", **fields)
    command = table.command(c.Answer, "Bo", choice=choice, modifier=-1, check_modifier=1)
    odds = Reckoner(table.view()).answer(command)
    if choice is Choice.ABANDON and not busy:
        assert odds is None
        return
    played = list(outcomes(table.state, command, ["defence_wear"]))
    assert odds.effect == effect_of(played, ["Bo"])
    setbacks = EventKind.RESTARTS, EventKind.DELAYED, EventKind.ABANDONS, EventKind.GOES_DOWN
    assert odds.keeps == (1 - chance_of(played, *setbacks) if busy else None)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("rules", "answers"), [*CLOCKS, ("ticks", Answers.DEFEND)])
def test_the_odds_follow_any_house_rules(rules, answers, seed):
    house = replace(some_house(Random(seed)), wear_die=3, salvo_shots=2, double_dice=2)
    grenade = Item(name="Bomb", kind=Kind.GRENADE, damage=2)
    table = range_table(rules, answers, gun(magazine=0, bonus=2), grenade, house=house)
    attacks = [{"weapon": "Bomb"}, {}]
    if rules != "ticks":
        attacks += [{"mode": Mode.SALVO}, {"mode": Mode.DOUBLE, "aim": Aim.WEAK_SPOT}]
    for fields in attacks:
        check(table, distance=10, **fields)


@pytest.mark.parametrize(("rules", "answers"), [*CLOCKS, ("ticks", Answers.DEFEND)])
def test_on_the_field_each_target_has_its_own_distance_cover_and_conditions(rules, answers):
    table = range_table(rules, answers, gun(magazine=0, range_step=40), BOMB, die=4)
    for name, at in {"Al": (0, 0), "Bo": (15, 0), "Cy": (17, 0), "Di": (40, 9)}.items():
        table.do(c.Set, name, at=at)
    table.do(c.AddCondition, "Bo", name="Wall", cover=2, defence=1)
    table.do(c.Set, "Al", skills={Skill.RANGED: 6 if rules == "ticks" else 4})
    table.do(c.AddCondition, "Al", name="Steady", attack=1)
    alone = {table.id(n): check(table, [n]).effect.hit for n in ("Bo", "Cy", "Di")}
    assert dict(Reckoner(table.view()).hits(attack_of(table), alone)) == alone
    assert len(set(alone.values())) > 1
    if rules != "ticks":
        check(table, ["Bo", "Cy"], mode=Mode.SALVO, ignored=["wear"])
    throw = attack_of(table, (), weapon="Bomb", spot=(15, 1))
    played = list(outcomes(table.state, throw))
    assert Reckoner(table.view()).attack(throw).effect == effect_of(played, ["Bo", "Cy"])
