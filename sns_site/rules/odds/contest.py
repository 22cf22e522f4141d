"""The odds of the contest (C) and its wear (W)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ..health import margin_of, suffer
from ..model.fighters import Aim, Fighter
from ..model.house_rules import HouseRules
from ..model.items import Item
from ..model.state import Blow
from ..protocols import AttackPlan
from ..resolutions import shots as rules
from ..resolutions.wear import Mishap, can_fumble, mishap_of, worn
from .spreads import ANYONE, RULE_STEPS, Budget, Spread, Wounds, die, mapped, then

# The wear that the attack has so far put on each of the target's weapons.
Notches = tuple[int, ...]
# How a shot met the defence: its margin and aim, whether it takes out, and the notches after it.
Clash = tuple[int, Aim | None, bool, Notches]
# A target between two shots: its wounds so far, the wear on its armour, and the notches.
Standing = tuple[bool, int, bool, int, Notches]


class ContestOdds(Struct, frozen=True):
    house: HouseRules

    def rolls(self, plan: AttackPlan) -> Spread[int | None]:
        faces = die(plan.attacker.die, rules.mode_rules(self.house)[plan.mode].best_of)
        mishaps = _mishaps(self.house, plan.weapon, thrown=True) if plan.thrown else {}
        duds = sum(mishap is Mishap.DUD for mishap, _face in mishaps)
        if not (duds and self._fumbles(plan)):
            return dict(faces.items())
        # A grenade is one shot of one die, so a dud takes its share of the fumbling faces alone.
        live = ((face, len(mishaps) - duds * (face <= self.house.fumble_face)) for face in faces)
        return {**dict(live), None: duds * self._fumbles(plan)}

    def blow(self, plan: AttackPlan, shot: int, rolled: int) -> Blow | None:
        penalty = rules.mode_rules(self.house)[plan.mode].penalties[shot]
        total = rolled + sum(term.value for term in rules.attack_terms(plan, penalty))
        held = rules.shot_of(plan, total, rules.minimum(plan).total)
        return rules.blow_of(plan, held, ANYONE) if held.reaches else None

    def wear(self, plan: AttackPlan) -> Fraction | None:
        mishaps = _mishaps(self.house, plan.weapon, thrown=plan.thrown)
        harmful = self._fumbles(plan) * sum(each is not Mishap.HARMLESS for each, _face in mishaps)
        if not harmful:
            return None
        # Each shot has one die that counts for wear.
        ways = plan.attacker.die * len(mishaps)
        shots = rules.mode_rules(self.house)[plan.mode].shots
        return Fraction(ways**shots - (ways - harmful) ** shots, ways**shots)

    def _fumbles(self, plan: AttackPlan) -> int:
        """How many faces of the attacker's die call for the wear die."""
        return min(self.house.fumble_face, plan.attacker.die)

    def land(
        self, target: Fighter, shots: Sequence[Spread[Blow | None]], budget: Budget, defended: bool
    ) -> Spread[Wounds]:
        # The blows of one attack differ in nothing but their totals and aims.
        by_aim = {blow.aim: blow for blows in shots for blow in blows if blow}
        if not by_aim:
            return {Wounds(): 1}
        return _UnderFire(self.house, target, by_aim, budget, defended).outcomes(shots)


def _mishaps(house: HouseRules, weapon: Item | None, *, thrown: bool) -> Spread[tuple[Mishap, int]]:
    """What may follow a natural 1, with the W6's face. One that is rolled again drops out."""
    if weapon is None or not can_fumble(weapon):
        return {(Mishap.HARMLESS, 0): 1}
    outcomes = (
        (mishap_of(house, weapon, face, thrown=thrown), face) for face in die(house.wear_die)
    )
    return {(mishap, face): 1 for mishap, face in outcomes if mishap}


class _UnderFire:
    """One target meeting the shots of one attack in turn. Each rule is asked once a case."""

    def __init__(
        self,
        house: HouseRules,
        target: Fighter,
        by_aim: dict[Aim | None, Blow],
        budget: Budget,
        defended: bool,
    ) -> None:
        self._house, self._target = house, target
        self._by_aim = by_aim
        self._blow = next(iter(by_aim.values()))
        self._budget = budget
        self._defended = defended
        self._armours = {0: target.armour}
        self._wounds: dict[int, dict[tuple[int, Aim | None], tuple[int, int]]] = {}
        self._falls: dict[int, bool] = {}

    def outcomes(self, shots: Sequence[Spread[Blow | None]]) -> Spread[Wounds]:
        unworn = (0,) * len(self._target.weapons)
        standings: Spread[Standing] = {(False, 0, False, 0, unworn): 1}
        for number, blows in enumerate(shots, 1):
            last = number == len(shots)
            cases = {standing[-1] for standing in standings if not standing[2]}
            clashes = {notches: self._clashes(blows, notches, last) for notches in cases}
            standings = then(standings, partial(self._meet, clashes, last))
        return mapped(standings, lambda standing: Wounds(*standing[:3]))

    def _clashes(self, blows: Spread[Blow | None], notches: Notches, last: bool) -> Spread[Clash]:
        """After the last shot no wear matters, and leaving it out merges more outcomes."""
        after = () if last else notches
        if not self._defended:
            self._budget.spend(RULE_STEPS * len(blows))
            return mapped(blows, partial(self._taken, after))
        defences = self._defences(notches, last)
        self._budget.spend(len(blows) * len(defences) + RULE_STEPS * (len(blows) + 4))
        all_ways = sum(defences.values())
        clashes: Spread[Clash] = {}
        for blow, ways in blows.items():
            if blow is None:
                clash: Clash = 0, None, False, after
                clashes[clash] = clashes.get(clash, 0) + ways * all_ways
                continue
            attack, aim = blow.total, blow.aim
            for (face, total, notched), further in defences.items():
                if margin := margin_of(attack, total):
                    clash = (
                        margin,
                        aim,
                        rules.critical(self._house, blow, face) is Aim.WEAK_SPOT,
                        notched,
                    )
                else:
                    clash = 0, None, False, notched
                clashes[clash] = clashes.get(clash, 0) + ways * further
        return clashes

    def _taken(self, notches: Notches, blow: Blow | None) -> Clash:
        if blow is None:
            return 0, None, False, notches
        margin = rules.margin_when_taken(self._house, blow, self._target).total
        return margin, blow.aim, False, notches

    def _defences(self, notches: Notches, last: bool) -> Spread[tuple[int, int, Notches]]:
        """The defender's face and total, and the notches that the roll leaves."""
        target, faces = self._target, die(self._target.die)
        if any(notches):
            others = (item for item in target.items if not item.is_weapon)
            target = replace(target, items=(*map(worn, target.weapons, notches), *others))
        parry = rules.parrying(target, self._blow)
        bonus = sum(
            term.value for term in rules.defence_terms(self._house, target, self._blow, parry)
        )
        if last or parry is None:
            return {(face, face + bonus, () if last else notches): 1 for face in faces}
        place = [each.id for each in self._target.weapons].index(parry.id)

        def notched(mishap: tuple[Mishap, int]) -> Notches:
            amount = mishap[1] if mishap[0] is Mishap.WEAR else 0
            return (*notches[:place], notches[place] + amount, *notches[place + 1 :])

        def roll(face: int) -> Spread[tuple[int, int, Notches]]:
            if face > self._house.fumble_face:
                return {(face, face + bonus, notches): 1}
            mishaps = _mishaps(self._house, parry, thrown=False)
            return mapped(mishaps, lambda mishap: (face, face + bonus, notched(mishap)))

        return then(faces, roll)

    def _meet(
        self, clashes: dict[Notches, Spread[Clash]], last: bool, standing: Standing
    ) -> Spread[Standing]:
        hit, suffered, down, dents, notches = standing
        if down:
            return {standing: 1}
        self._budget.spend(2 * len(clashes[notches]) + 4)
        armour = self._armour(dents)
        wounds = self._wounds.setdefault(armour.present_protection if armour else 0, {})
        results: Spread[Standing] = {}
        for (margin, aim, out, notched), ways in clashes[notches].items():
            if not margin:
                result = hit, suffered, False, 0 if last else dents, notched
            else:
                if (margin, aim) not in wounds:
                    wounds[margin, aim] = self._wound(self._by_aim[aim], armour, margin)
                damage, wear = wounds[margin, aim]
                if out or self._falls_from(suffered + damage):
                    result = True, suffered + damage, True, 0, ()
                else:
                    result = True, suffered + damage, False, 0 if last else dents + wear, notched
            results[result] = results.get(result, 0) + ways
        return results

    def _armour(self, dents: int) -> Item | None:
        if dents not in self._armours:
            whole = self._armours[0]
            self._armours[dents] = whole and worn(whole, dents)
        return self._armours[dents]

    def _wound(self, blow: Blow, armour: Item | None, margin: int) -> tuple[int, int]:
        self._budget.spend(RULE_STEPS)
        force = rules.force_of_hit(self._house, blow, margin).total
        damage, wear = rules.wound(self._house, blow, armour, force)
        return damage.total, wear

    def _falls_from(self, damage: int) -> bool:
        if damage not in self._falls:
            self._falls[damage] = suffer(self._target, self._blow, damage)[1]
        return self._falls[damage]
