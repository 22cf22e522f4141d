"""The odds of dice pools (P)."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ..health import force_of, margin_of, suffer, through_armour
from ..model.events import Term
from ..model.fighters import Fighter
from ..model.house_rules import HouseRules
from ..model.state import Blow
from ..modifiers import defence_modifiers
from ..play import pool
from ..protocols import AttackPlan
from ..resolutions.pools import attack_terms, blow_of, successes_left
from .spreads import ANYONE, RULE_STEPS, Budget, Spread, Wounds, mapped, successes


class PoolOdds(Struct, frozen=True):
    house: HouseRules

    def rolls(self, plan: AttackPlan) -> Spread[int | None]:
        dice, _detail = pool(
            self.house, plan.attacker, plan.skill, plan.modifier, *attack_terms(plan)
        )
        return dict(successes(self.house, dice).items())

    def blow(self, plan: AttackPlan, shot: int, rolled: int) -> Blow | None:
        left = successes_left(plan, rolled).total
        return blow_of(plan, left, ANYONE) if left else None

    def wear(self, plan: AttackPlan) -> Fraction | None:
        return None

    def land(
        self, target: Fighter, shots: Sequence[Spread[Blow | None]], budget: Budget, defended: bool
    ) -> Spread[Wounds]:
        (blows,) = shots
        # The blows differ in nothing but their totals.
        blow = next(filter(None, blows), None)
        if blow is None:
            return {Wounds(): 1}
        skill = target.defence_skill(close=blow.close)
        terms = defence_modifiers(self.house, target, skill)
        dice, _detail = pool(self.house, target, skill, blow.defence_modifier, *terms)
        defences = successes(self.house, dice if defended else 0)
        budget.spend(len(blows) * len(defences) + RULE_STEPS * (len(blows) + len(defences)))
        margins: Spread[int] = {}
        for each, ways in blows.items():
            for defence, further in defences.items():
                margin = margin_of(each.total, defence) if each else 0
                margins[margin] = margins.get(margin, 0) + ways * further
        armour = target.armour

        def wounds(margin: int) -> Wounds:
            if not margin:
                return Wounds()
            damage = through_armour(armour, force_of(blow, Term(margin)).total).total
            return Wounds(True, damage, suffer(target, blow, damage)[1])

        return mapped(margins, wounds)
