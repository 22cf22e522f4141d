"""The same questions put to icepool, with the rules written out again from their text."""

import icepool
from icepool import Die

from sns_site.rules.model.fighters import Aim, Answers
from sns_site.rules.model.items import Item, Kind, Mode
from sns_site.rules.odds.reckoner import Effect
from tests.support.table import Table, armour, enemy, gun, hero

from .enumeration import attack_of

SKILL, BONUS, DAMAGE, DODGE, PROTECTION, WEAR, HEALTH = 3, 2, 1, 2, 2, 7, 12
DISTANCE, MINIMUM = 20, 4
PENALTIES = {Mode.SALVO: (0, -2), Mode.HAIL: (0, -2, -2)}
BEST_OF = {Mode.DOUBLE: 2, Mode.TRIPLE: 3}


def _die(sides):
    """`icepool.d` would hand back a die that remembers its earlier results."""
    return Die(range(1, sides + 1))


def _target(**sheet):
    vest = armour(PROTECTION, wear=WEAR)
    return enemy("Bo", vest, health=HEALTH, answers=Answers.DEFEND, **sheet)


def pool_question(attack, defence):
    shooter = hero("Al", gun(damage=DAMAGE), ranged=attack)
    table = Table("ticks", shooter, _target(dodge=defence)).start()
    return table.view(), attack_of(table, distance=10)


def pool_effect(attack, defence):
    success = Die({0: 2, 1: 1})
    margin = attack @ success - 1 - defence @ success
    damage = margin.map(lambda by: max(0, by + DAMAGE - PROTECTION) if by > 0 else 0)
    return Effect(margin.probability(">", 0), damage.mean(), damage.probability(">=", HEALTH))


def contest_question(sides, mode, aim=None):
    weapon = gun(bonus=BONUS, damage=DAMAGE)
    if mode is Mode.GRENADE:
        weapon = Item(name="Bomb", kind=Kind.GRENADE, bonus=BONUS, damage=DAMAGE)
    shooter = hero("Al", weapon, die=sides, ranged=SKILL, melee=SKILL)
    table = Table("rounds", shooter, _target(die=sides, dodge=DODGE)).start()
    return table.view(), attack_of(table, distance=DISTANCE, mode=mode, aim=aim)


def contest_effect(sides, mode, aim=None):
    needed, faces = MINIMUM + (2 if aim else 0), _die(sides)
    best = faces.highest(BEST_OF[mode]) if mode in BEST_OF else faces
    if mode is Mode.GRENADE:
        best = best.map({1: Die({1: 5, -99: 1})})

    def clash(roll, face):
        margin = roll + BONUS - face - DODGE
        if margin <= 0 or roll < needed - bool(aim):
            return 0, False, False
        weak_spot = aim is Aim.WEAK_SPOT and roll >= needed
        return margin, weak_spot, weak_spot and face == 1

    def land(state, clashed):
        (_hit, suffered, down, wear), (margin, weak_spot, out) = state, clashed
        if down or not margin:
            return state
        through = max(0, margin + DAMAGE - max(0, PROTECTION - wear // 10))
        through += mode is Mode.BURST and through > 0
        suffered += through + 2 * weak_spot
        return True, suffered, out or suffered >= HEALTH, wear + through

    state = Die([(False, 0, False, WEAR)])
    for penalty in PENALTIES.get(mode, (0,)):
        clashes = icepool.map(clash, best + (SKILL + penalty), faces, star=False)
        state = icepool.map(land, state, clashes, star=False)
    hit, damage, down = (state.marginals[place] for place in range(3))
    return Effect(hit.probability(True), damage.mean(), down.probability(True))
