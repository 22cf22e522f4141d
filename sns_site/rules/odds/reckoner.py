"""The odds of an attack or an answer, from nothing but what one viewer may know."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import prod
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..actions.answer import Answer, Choice
from ..actions.attack import Attack, plan_attack
from ..clocks.answers import blows_met, prospect, shortfall, usual_choice
from ..clocks.timeline import attack_to_answer
from ..engine import preview
from ..model.conditions import Condition
from ..model.fighters import Fighter, Skill
from ..model.house_rules import HouseRules
from ..model.limits import Id
from ..model.state import Blow
from ..play import pool
from ..protocols import AttackPlan, Feature, Resolution
from ..resolutions.contest import Contest
from ..resolutions.pools import Pools
from ..visibility.view import View
from ..wording.refusals import Refused
from .contest import ContestOdds
from .pools import PoolOdds
from .spreads import RULE_STEPS, Budget, Spread, Wounds, mapped, mean, successes

Shots = Sequence[Spread[Blow | None]]

# What one roll of a grenade is to each of its targets.
Blast = tuple[Blow | None, ...]

Hurt = TypeVar("Hurt", Wounds, "Effect")
_NO_ROLL: Spread[int | None] = {None: 1}


class Model(Hashable, Protocol):
    """A resolution's `strike` and `land`, for all the ways in which the dice may fall."""

    def rolls(self, plan: AttackPlan) -> Spread[int | None]:
        """How the dice of each shot may fall, with None for a dud. Shots are independent."""

    def blow(self, plan: AttackPlan, shot: int, rolled: int) -> Blow | None:
        """What becomes of that roll at the plan's distance and cover."""

    def wear(self, plan: AttackPlan) -> Fraction | None: ...

    def land(
        self, target: Fighter, shots: Shots, budget: Budget, defended: bool
    ) -> Spread[Wounds]: ...


MODELS: Mapping[type[Resolution], Callable[[HouseRules], Model]] = {
    Contest: ContestOdds,
    Pools: PoolOdds,
}


class Effect(Struct, frozen=True):
    """The chance to hit any target, the damage expected in all, and the chance to down any."""

    hit: Fraction
    damage: Fraction
    down: Fraction


class AttackOdds(Struct, frozen=True, kw_only=True):
    # None if any target's sheet is closed.
    effect: Effect | None
    # The chance that any shot gets as far as a defence.
    reach: Fraction
    successes: Fraction | None
    # In a contest, the first shot's mean total, counting one that falls short as 0.
    total: Fraction | None
    # The chance of wear, a jam or a dud. None if there is no such risk.
    wear: Fraction | None


class AnswerOdds(Struct, frozen=True, kw_only=True):
    """Whatever depends on a weapon's damage that the viewer does not know is None."""

    hit: Fraction
    effect: Effect | None = None
    # The chance that an unfinished action is neither lost, restarted nor lengthened by pain.
    keeps: Fraction | None = None
    # The chance to pass the Dexterity check, if the answer calls for one.
    steady: Fraction | None = None


class Reckoner:
    """Answers the questions of one form. Past the limits of them all it raises `TooMuchWork`."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._model = MODELS[type(view.preset.resolution)](view.state.house)
        self._budget = Budget()

    def attack(self, command: Attack) -> AttackOdds | None:
        """None for an attack that would be refused, or that has no target."""
        if not (planned := self._plan(command)):
            return None
        plan, rolls = planned
        rule = self._view.modes[plan.mode]
        known = all(target.id in self._view.open_sheets for target in plan.targets)
        if rule.area:
            blasts = self._blasts(plan, rolls)
            first, reach = self._blows(plan, 0, rolls), mean(blasts, any)
            effect = self._area_effect(plan, blasts) if known else None
        else:
            shots = [self._blows(plan.against(n), n, rolls) for n in range(rule.shots)]
            first, reach = shots[0], _any(mean(blows, bool) for blows in shots)
            effect = self._effect(plan, shots) if known else None
        total = mean(first, lambda blow: blow.total if blow else 0)
        counts_successes = Feature.POOLS in self._view.preset.offers
        return AttackOdds(
            effect=effect,
            reach=reach,
            successes=total if counts_successes else None,
            total=None if counts_successes else total,
            wear=self._model.wear(plan),
        )

    def hits(self, command: Attack, targets: Iterable[Id]) -> Iterator[tuple[Id, Fraction]]:
        """For each of these with an open sheet, the chance to hit if all shots went there."""
        known = [who for who in targets if who in self._view.open_sheets]
        in_vain = self._is_in_vain(command) if known else None
        play, met = self._view.play(), set()
        struck: dict[Hashable, tuple[tuple[tuple[Blow | None, int], ...], ...]] = {}
        for who in known if in_vain is not None else ():
            try:
                aimed = replace(command, targets=(who,), spot=None, shown_at=None)
                plan = plan_attack(play, aimed).against(0)
            except Refused:
                continue
            way = plan.distance, plan.cover, plan.attacker.conditions
            if way not in struck:
                rolls = _NO_ROLL if in_vain else self._model.rolls(plan)
                places = range(self._view.modes[plan.mode].shots)
                struck[way] = tuple(tuple(self._blows(plan, n, rolls).items()) for n in places)
            # Up to the first hit neither armour nor health matters, so more targets are alike.
            target = plan.targets[0]
            case = (
                struck[way],
                _as_target(replace(target, health=1, items=tuple(target.held))),
                self.defends(target),
            )
            chance, steps = hit_chance(self._model, *case)
            self._budget.spend(0 if case in met else steps)
            met.add(case)
            yield who, chance

    def answer(self, command: Answer) -> AnswerOdds | None:
        """None for an answer that cannot be given."""
        state, choice = self._view.state, command.choice
        fighter = state.fighters[command.who]
        attack = attack_to_answer(state, fighter)
        if attack is None or fighter.id not in self._view.open_sheets:
            return None
        try:
            ahead = prospect(state, fighter, choice)
        except Refused:
            return None
        shots: Shots = [{blow: 1} for blow in blows_met(attack, command)]
        outcomes = self._model.land(fighter, shots, self._budget, choice is not Choice.TAKE)
        effect, steadies = _summary(outcomes), ahead.restart is not None
        needed = state.house.dexterity_needed
        skill = Skill.DEXTERITY if steadies else Skill.DISCIPLINE
        rolls = successes(state.house, pool(state.house, fighter, skill, command.check_modifier)[0])
        self._budget.spend(len(outcomes) * len(rolls))

        def passing(threshold: int) -> Fraction:
            return mean(rolls, lambda count: not shortfall(count, threshold))

        def carries_on(wounds: Wounds) -> Fraction:
            lost = wounds.down or choice is Choice.ABANDON
            return Fraction(0) if lost else passing(needed if steadies else wounds.damage)

        # Up to the first hit no damage matters, so the chance of one gives nothing away.
        odds = AnswerOdds(hit=effect.hit, steady=passing(needed) if steadies else None)
        if not self._view.viewer.knows(attack.blows[0].keeper):
            return odds
        return replace(
            odds, effect=effect, keeps=mean(outcomes, carries_on) if fighter.turn.work else None
        )

    def defends(self, target: Fighter) -> bool:
        """The answer that an attack's odds assume."""
        asked = Feature.ANSWERS in self._view.preset.offers
        return not asked or usual_choice(self._view.state, target) is Choice.DEFEND

    def _is_in_vain(self, command: Attack) -> bool | None:
        """None if it could not be paid for. Without its targets an attack is only paid for."""
        ahead = preview(
            self._view.state, replace(command, targets=(), spot=None), self._view.viewer
        )
        return None if isinstance(ahead, Refused) else ahead.quote.in_vain

    def _plan(self, command: Attack) -> tuple[AttackPlan, Spread[int | None]] | None:
        try:
            plan = plan_attack(self._view.play(), command)
        except Refused:
            return None
        if not plan.targets or (in_vain := self._is_in_vain(replace(command, to=plan.to))) is None:
            return None
        return plan, _NO_ROLL if in_vain else self._model.rolls(plan)

    def _blows(self, plan: AttackPlan, shot: int, rolls: Spread[int | None]) -> Spread[Blow | None]:
        self._budget.spend(RULE_STEPS * len(rolls))
        return mapped(rolls, partial(self._blow, plan, shot))

    def _blow(self, plan: AttackPlan, shot: int, rolled: int | None) -> Blow | None:
        return None if rolled is None else self._model.blow(plan, shot, rolled)

    def _blasts(self, plan: AttackPlan, rolls: Spread[int | None]) -> Spread[Blast]:
        """Targets at one distance and in the same cover are met by the same blow."""
        plans = [plan.against(place) for place in range(len(plan.targets))]
        alike = {(each.distance, each.cover): each for each in plans}
        self._budget.spend(len(rolls) * (RULE_STEPS * len(alike) + len(plans)))

        def blast(rolled: int | None) -> Blast:
            blows = {way: self._blow(each, 0, rolled) for way, each in alike.items()}
            return tuple(blows[each.distance, each.cover] for each in plans)

        return mapped(rolls, blast)

    def _effect(self, plan: AttackPlan, shots: Shots) -> Effect:
        if len({target.id for target in plan.targets}) == 1:
            return self._on(plan.targets[0], shots)
        aimed: dict[Id, list[Spread[Blow | None]]] = {}
        for target, blows in zip(plan.targets, shots, strict=True):
            aimed.setdefault(target.id, []).append(blows)
        fighters = self._view.state.fighters
        return _together([self._on(fighters[who], theirs) for who, theirs in aimed.items()])

    def _area_effect(self, plan: AttackPlan, blasts: Spread[Blast]) -> Effect:
        """One roll meets all targets, so they are independent only once it has fallen."""
        # Each target stands for all that are like it.
        like: dict[tuple[Fighter, bool], int] = {}
        kinds = [
            like.setdefault((_as_target(target), self.defends(target)), place)
            for place, target in enumerate(plan.targets)
        ]

        @cache
        def on(kind: int, blow: Blow) -> Effect:
            return self._on(plan.targets[kind], [{blow: 1}])

        def on_all(blast: Blast) -> Effect:
            return _together([on(*met) for met in zip(kinds, blast, strict=True) if met[1]])

        return _summary(mapped(blasts, on_all))

    def _on(self, target: Fighter, shots: Shots) -> Effect:
        return _summary(self._model.land(target, shots, self._budget, self.defends(target)))


@lru_cache(maxsize=1024)
def hit_chance(
    model: Model,
    shots: tuple[tuple[tuple[Blow | None, int], ...], ...],
    target: Fighter,
    defended: bool,
) -> tuple[Fraction, int]:
    """Remembered, since each of a fighter's turns asks again. So are the steps that it took."""
    budget = Budget()
    outcomes = model.land(target, list(map(dict, shots)), budget, defended)
    return mean(outcomes, lambda wounds: wounds.hit), budget.spent


def _as_target(target: Fighter) -> Fighter:
    """All of a target that a blow meets, so that six guards are worked out once."""
    gear = (item for item in target.items if item.equipped)
    return Fighter(
        name="",
        health=target.health,
        focus=target.focus,
        max_focus=target.max_focus,
        die=target.die,
        skills=target.skills,
        exhaustion=target.exhaustion,
        conditions=tuple(
            Condition(name="", defence=c.defence) for c in target.conditions if c.defence
        ),
        items=tuple(replace(item, id=str(place)) for place, item in enumerate(gear)),
    )


def _summary(outcomes: Spread[Hurt]) -> Effect:
    return Effect(
        mean(outcomes, lambda wounds: wounds.hit),
        mean(outcomes, lambda wounds: wounds.damage),
        mean(outcomes, lambda wounds: wounds.down),
    )


def _together(effects: Sequence[Effect]) -> Effect:
    """Of independent effects."""
    return Effect(
        _any(effect.hit for effect in effects),
        sum((effect.damage for effect in effects), Fraction(0)),
        _any(effect.down for effect in effects),
    )


def _any(chances: Iterable[Fraction]) -> Fraction:
    ratios = [chance.as_integer_ratio() for chance in chances]
    ways = prod(total for _, total in ratios)
    return Fraction(ways - prod(total - part for part, total in ratios), ways)
