"""What conditions, exhaustion and a shield add to a roll or a cost, as named terms."""

from typing import Literal

from .model.events import Term
from .model.fighters import Fighter, Skill
from .model.house_rules import HouseRules
from .model.items import Kind
from .wording.event_kinds import Field, Part

ConditionNumber = Literal["attack", "defence", "cover", "ip"]


def condition_terms(fighter: Fighter, number: ConditionNumber, sign: int = 1) -> tuple[Term, ...]:
    """Those of several conditions add up (E1)."""
    return tuple(
        [
            Term(sign * value, condition.name, secret=condition.secret)
            for condition in fighter.conditions
            if (value := getattr(condition, number))
        ]
    )


def attack_modifiers(house: HouseRules, fighter: Fighter, *, two_weapons: bool) -> tuple[Term, ...]:
    """`two_weapons` says whether holding two costs anything under these rules (C7, K3)."""
    terms = _hampered(house, fighter, "attack")
    if two_weapons and len(fighter.weapons) > 1:
        return Term(-house.two_weapons_penalty, Part.TWO_WEAPONS.word), *terms
    return terms


def defence_modifiers(house: HouseRules, fighter: Fighter, skill: Skill) -> tuple[Term, ...]:
    """A shield helps with every defence but a dodge (G6)."""
    terms = _hampered(house, fighter, "defence")
    if skill is Skill.DODGE:
        return terms
    if shields := [item for item in fighter.items if item.equipped and item.kind is Kind.SHIELD]:
        best = max(shields, key=lambda shield: shield.bonus)
        return Term(best.bonus, best.name), *terms
    return terms


def _hampered(house: HouseRules, fighter: Fighter, number: ConditionNumber) -> tuple[Term, ...]:
    terms = condition_terms(fighter, number) if fighter.conditions else ()
    if penalty := house.exhaustion_penalty * fighter.exhaustion:
        return *terms, Term(-penalty, Field.EXHAUSTION.word)
    return terms
