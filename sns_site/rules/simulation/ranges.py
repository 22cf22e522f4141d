"""How far each gun or thrown weapon carries in its owner's hands."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from ..actions.attack import Attack, has_range, modes_of, plan_attack
from ..model.dice import Dice
from ..model.fighters import Fighter
from ..model.items import Item
from ..model.limits import MAX_NUMBER, Id
from ..model.state import State
from ..odds.reckoner import MODELS
from ..odds.spreads import mean
from ..play import Play
from ..presets import PRESETS
from ..visibility.viewer import GM

# A shot is worth taking while it keeps this share of its point-blank chance to need a defence.
WORTHWHILE = Fraction(1, 3)


def useful_ranges(state: State) -> Iterator[tuple[Id, int]]:
    """In metres, for each weapon in hand that has a range."""
    everyone = {who: replace(fighter, arrival=None) for who, fighter in state.fighters.items()}
    play = Play(replace(state, fighters=everyone), PRESETS[state.rules], Dice(None), GM)
    for fighter in everyone.values():
        for weapon in fighter.weapons:
            if has_range(weapon, modes_of(play.resolution, weapon)[0]):
                yield weapon.id, _useful_range(play, fighter, weapon)


def _useful_range(play: Play, fighter: Fighter, weapon: Item) -> int:
    model = MODELS[type(play.resolution)](play.house)
    ready = replace(weapon, jammed=False, magazine=0)
    play.change_fighter(fighter.id, items=(ready,))
    target = next(other for other in play.state.standing if other.id != fighter.id)
    mode = modes_of(play.resolution, weapon)[0]

    def chance(metres: int) -> Fraction:
        attack = Attack(
            who=fighter.id, weapon=weapon.id, targets=(target.id,), mode=mode, distance=metres
        )
        plan = plan_attack(play, attack).against(0)
        return mean(
            model.rolls(plan),
            lambda rolled: bool(rolled is not None and model.blow(plan, 0, rolled)),
        )

    enough = WORTHWHILE * chance(0)
    return bisect_left(range(MAX_NUMBER), True, key=lambda metres: chance(metres) < enough) - 1
