"""Whom a simulated fighter goes for, and how it gets there."""

from random import Random

from msgspec.structs import replace

from ..actions.attack import Attack, attack_price, has_range
from ..actions.base import Action
from ..actions.task import Task
from ..actions.wait import Wait
from ..engine import preview
from ..field import after_its_run, beside, measured
from ..model.fighters import Fighter
from ..model.items import Mode
from ..model.points import along
from ..play import Play
from ..protocols import Price
from ..tactics import USUAL_DISTANCE, closing_in, usual_action
from ..wording.refusals import Refused
from .trial import Trial


class Decision:
    """One fighter's next action."""

    def __init__(self, trial: Trial, play: Play, fighter: Fighter, chance: Random) -> None:
        self._trial, self._play, self._fighter, self._chance = trial, play, fighter, chance

    def among(self, foes: list[Fighter]) -> Action:
        play, fighter, typed = self._play, self._fighter, self._trial.tactics.distance
        if fighter.at is None or any(foe.at is None for foe in foes):
            typed = USUAL_DISTANCE if typed is None else typed
            action = usual_action(play, fighter, self._target(foes), typed)
        else:
            action = self._on_the_field(foes)
        # House rules can leave a fighter on the field no way to move.
        stuck = fighter.at is not None and not isinstance(action, Attack)
        if stuck and isinstance(preview(play.state, action), Refused):
            return Task(who=fighter.id)
        return action

    def _target(self, foes: list[Fighter]) -> Fighter:
        if self._fighter.side in self._trial.tactics.focusing:
            return min(foes, key=lambda foe: foe.health)
        return self._chance.choice(foes)

    def _on_the_field(self, foes: list[Fighter]) -> Action:
        """The target is one of those in range or, failing that, of the nearest."""
        play, fighter = self._play, self._fighter
        # Asked of someone with no position, this says what the weapon allows, wherever they are.
        attack = usual_action(play, fighter, replace(foes[0], at=None), 0)
        if not isinstance(attack, Attack):
            return attack
        weapon = attack.armed_with(play.state)
        mode = attack.mode or Mode.NORMAL
        shoots = weapon and has_range(weapon, mode)
        reach = max(play.house.reach, self._trial.ranges.get(attack.weapon or "", 0))
        metres = {foe.id: measured(fighter, foe) or 0 for foe in foes}
        within = max(reach, min(metres.values()))
        target = self._target([foe for foe in foes if metres[foe.id] <= within])
        attack = replace(attack, targets=(target.id,), distance=None)
        price = attack_price(play.house, weapon, mode)
        if not shoots:
            return self._catch(target, price) or attack
        if within > reach and fighter.at and target.at:
            # Whoever reaches this mark has the target in range.
            ahead = within - reach + play.house.reach + 1
            mark = replace(target, at=along(fighter.at, target.at, ahead))
            walking = replace(attack, to=beside(play.house, fighter, mark))
            return closing_in(play, fighter, mark, price) or walking
        return attack

    def _catch(self, target: Fighter, price: Price) -> Action | None:
        """A sprinter is met where its run ends, or two would run past each other for ever."""
        play, fighter, stopped = self._play, self._fighter, after_its_run(target)
        approach = closing_in(play, fighter, target, price)
        if approach is None or stopped is target:
            return approach
        ticks = max(play.house.least_ip, target.turn.next - play.state.running.now)
        return closing_in(play, fighter, stopped, price) or Wait(who=fighter.id, cost=ticks)
