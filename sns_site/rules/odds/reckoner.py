"""The odds of an attack or an answer, from nothing but what one viewer may know."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Protocol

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


class Outcome(Struct, frozen=True):
    """The chance to hit any target, the damage expected in all, and the chance to down any."""

    hit: Fraction
    damage: Fraction
    down: Fraction


class AttackOdds(Struct, frozen=True, kw_only=True):
    # None if any target's sheet is closed.
    effect: Outcome | None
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
    effect: Outcome | None = None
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
        area = self._view.modes[plan.mode].area
        places = range(self._view.modes[plan.mode].shots)
        shots = [self._blows(plan if area else plan.against(n), n, rolls) for n in places]
        if area:
            reaching = mapped(rolls, lambda rolled: any(self._meeting(plan, rolled)))
        known = all(target.id in self._view.open_sheets for target in plan.targets)
        counted = Feature.POOLS in self._view.preset.offers
        total = mean(shots[0], lambda blow: blow.total if blow else 0)
        return AttackOdds(
            effect=(self._area_effect(plan, rolls) if area else self._effect(plan, shots))
            if known
            else None,
            reach=mean(reaching, bool) if area else _any(mean(blows, bool) for blows in shots),
            successes=total if counted else None,
            total=None if counted else total,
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
                _figure(replace(target, health=1, items=tuple(target.held))),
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
        fates = self._model.land(fighter, shots, self._budget, choice is not Choice.TAKE)
        effect, steadies = _summary(fates), ahead.restart is not None
        needed = state.house.dexterity_needed
        skill = Skill.DEXTERITY if steadies else Skill.DISCIPLINE
        rolls = successes(state.house, pool(state.house, fighter, skill, command.check_modifier)[0])
        self._budget.spend(len(fates) * len(rolls))

        def passing(threshold: int) -> Fraction:
            return mean(rolls, lambda count: not shortfall(count, threshold))

        def carries_on(fate: Wounds) -> Fraction:
            lost = fate.down or choice is Choice.ABANDON
            return Fraction(0) if lost else passing(needed if steadies else fate.damage)

        # Up to the first hit no damage matters, so the chance of one gives nothing away.
        odds = AnswerOdds(hit=effect.hit, steady=passing(needed) if steadies else None)
        if not self._view.viewer.knows(attack.blows[0].keeper):
            return odds
        return replace(
            odds, effect=effect, keeps=mean(fates, carries_on) if fighter.turn.work else None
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
        return mapped(rolls, lambda n: None if n is None else self._model.blow(plan, shot, n))

    def _meeting(self, plan: AttackPlan, rolled: int | None) -> list[Blow | None]:
        """What one roll of a grenade is to each of its targets."""
        self._budget.spend(RULE_STEPS * len(plan.targets))
        places = range(len(plan.targets))
        return [
            None if rolled is None else self._model.blow(plan.against(n), 0, rolled) for n in places
        ]

    def _effect(self, plan: AttackPlan, shots: Shots) -> Outcome:
        if len({target.id for target in plan.targets}) == 1:
            return self._on(plan.targets[0], shots)
        aimed: dict[Id, list[Spread[Blow | None]]] = {}
        for target, blows in zip(plan.targets, shots, strict=True):
            aimed.setdefault(target.id, []).append(blows)
        fighters = self._view.state.fighters
        return _together([self._on(fighters[who], theirs) for who, theirs in aimed.items()])

    def _area_effect(self, plan: AttackPlan, rolls: Spread[int | None]) -> Outcome:
        """One roll meets all targets, so they are independent only once it has fallen."""
        figures = [(_figure(target), self.defends(target)) for target in plan.targets]
        known: dict[Hashable, Outcome] = {}
        hit = damage = down = Fraction(0)
        for rolled, ways in rolls.items():
            outcomes = []
            for target, figure, blow in zip(
                plan.targets, figures, self._meeting(plan, rolled), strict=True
            ):
                if (figure, blow) not in known:
                    known[figure, blow] = self._on(target, [{blow: 1}])
                outcomes.append(known[figure, blow])
            effect, share = _together(outcomes), Fraction(ways, sum(rolls.values()))
            hit += share * effect.hit
            damage += share * effect.damage
            down += share * effect.down
        return Outcome(hit, damage, down)

    def _on(self, target: Fighter, shots: Shots) -> Outcome:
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
    fates = model.land(target, list(map(dict, shots)), budget, defended)
    return mean(fates, lambda fate: fate.hit), budget.spent


def _figure(target: Fighter) -> Fighter:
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


def _summary(fates: Spread[Wounds]) -> Outcome:
    return Outcome(
        mean(fates, lambda fate: fate.hit),
        mean(fates, lambda fate: fate.damage),
        mean(fates, lambda fate: fate.down),
    )


def _together(effects: Sequence[Outcome]) -> Outcome:
    """Of independent effects."""
    return Outcome(
        _any(effect.hit for effect in effects),
        sum((effect.damage for effect in effects), Fraction(0)),
        _any(effect.down for effect in effects),
    )


def _any(chances: Iterable[Fraction]) -> Fraction:
    ratios = [chance.as_integer_ratio() for chance in chances]
    ways = prod(total for _, total in ratios)
    return Fraction(ways - prod(total - part for part, total in ratios), ways)
