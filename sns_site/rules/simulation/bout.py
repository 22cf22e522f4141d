"""One fight from start to end, with every decision made by the tactics."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from ..actions.attack import Attack
from ..actions.base import Action, Command
from ..actions.fight import NextRound, StepClock
from ..actions.join import BringIn
from ..actions.table_rules import SetRules
from ..engine import preview
from ..model.dice import Dice
from ..model.fighters import Fighter, Side
from ..model.items import THROWING_MODES
from ..model.limits import Id
from ..model.state import State
from ..play import Play
from ..presets import PRESETS
from ..tactics import ready_to_attack
from ..visibility.viewer import GM
from ..wording.refusals import Refused
from .decisions import Decision
from .trial import Trial

# A stretch is so many actions for each fighter. One in which nobody is hurt ends the fight.
STRETCH = 40
MAX_STRETCHES = 10


class Bout:
    def __init__(self, trial: Trial, chance: Random) -> None:
        preset = PRESETS[trial.state.rules]
        self._play = Play(trial.state, preset, Dice(chance), GM, narrated=False)
        self._move_on = NextRound() if NextRound in preset.offers else StepClock()
        self._trial = trial
        self._chance = chance
        self._standing = trial.state.standing
        self._fallen: dict[Id, Fighter] = {}
        self.length = 0
        """The tick or round of the last action."""
        self.spent: Counter[Id] = Counter()
        """By weapon: the rounds that it fired, or how many of it were thrown."""

    @property
    def state(self) -> State:
        return self._play.state

    def play(self) -> Side | None:
        """Return the side that is left standing, or None for a draw."""
        self._do(self._trial.start)
        if not self.state.running.now:
            self._do(self._move_on)
        while True:
            self._fight_on()
            if not self._next_wave():
                break
        winner = self._last_standing() if self._decided else None
        self._play.change(fighters=self.state.fighters | self._fallen)
        return winner

    def _fight_on(self) -> None:
        """Until one side is gone, or the fight gets nowhere."""
        for _ in range(MAX_STRETCHES):
            before = self._strength()
            for _ in range(STRETCH * len(self._trial.state.fighters)):
                if self._decided:
                    return
                self._take_turn()
            if self._strength() == before:
                return

    def _next_wave(self) -> bool:
        """Bring in who waits for the GM, or else go on to the next arrival, if it matters."""
        sides = {fighter.side for fighter in self._standing} if self._decided else set()
        due = [
            (fighter.arrival.at or 0, fighter.id)
            for fighter in self.state.fighters.values()
            if fighter.arrival and fighter.side not in sides
        ]
        if not due:
            return False
        time, who = min(due, key=lambda each: each[0])
        if not time:
            self._do(BringIn(who))
        elif isinstance(self._move_on, NextRound):
            # The rounds in between are empty.
            self._play.change_fight(now=time - 1)
        while self.state.fighters[who].arrival:
            self._do(self._move_on)
        return True

    def _do(self, command: Command) -> None:
        """The tactics ask for nothing that is refused, so one play serves for the whole fight."""
        play = self._play
        command.run(play)
        play.clock.settle(play)
        play.events.clear()
        self._standing = play.state.standing

    @property
    def _decided(self) -> bool:
        """The party is listed first, so one side is gone when both ends belong to the other."""
        return not self._standing or self._standing[0].side is self._standing[-1].side

    def _strength(self) -> int:
        return sum(fighter.health + fighter.focus for fighter in self._standing)

    def _take_turn(self) -> None:
        play = self._play
        if len(self._standing) < len(play.state.fighters):
            self._clear_the_fallen()
        while not (ready := ready_to_attack(play.clock, play.state)):
            self._do(self._move_on)
            if self._decided:
                return
        self.length = play.state.running.now
        self._use(self._choose(ready[0]))
        fighter = play.state.fighters[ready[0].id]
        if fighter.turn.second_weapon and not self._decided:
            free = self._choose(fighter)
            if (
                isinstance(free, Attack)
                and free.weapon == fighter.turn.second_weapon
                and self._allows(free)
            ):
                self._use(free)

    def _clear_the_fallen(self) -> None:
        """Nobody heals them, and until the end the clock need not look at them again."""
        fighters = self.state.fighters
        for who in [who for who, fighter in fighters.items() if fighter.down]:
            self._fallen[who] = fighters.pop(who)

    def _allows(self, action: Action) -> bool:
        """A free attack has no walk, so on the field its target may be out of reach."""
        placed = self.state.fighters[action.who].at is not None
        return not (placed and isinstance(preview(self.state, action), Refused))

    def _choose(self, fighter: Fighter) -> Action:

        foes = [other for other in self._standing if other.side is not fighter.side]
        return Decision(self._trial, self._play, fighter, self._chance).among(foes)

    def _use(self, action: Action) -> None:
        if isinstance(action, Attack) and action.weapon and action.mode:
            if action.mode in THROWING_MODES:
                self.spent[action.weapon] += 1
            elif self._play.state.item(action.who, action.weapon).magazine:
                self.spent[action.weapon] += self._play.modes[action.mode].rounds
        self._do(action)

    def _last_standing(self) -> Side | None:
        if self.state.running.attacks:
            # T10, T13: the fallen's last attacks still land, and nothing is left to wait for.
            self._do(SetRules(replace(self.state.options, late_defence=False)))
        return self._standing[0].side if self._standing else None
