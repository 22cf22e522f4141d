"""Named rolls, supplied by a person or a file, or else left to chance."""

from collections.abc import Container, Mapping, Sequence
from random import Random

from .events import Event
from .limits import Id
from .record import Record
from .refusals import Reason, Refused

D6 = 6
LOWEST_SUCCESS = 5
MAX_POOL = 20
_SUCCESSES = [face >= LOWEST_SUCCESS for face in range(1, D6 + 1)]


class Roll(Record, frozen=True):
    """One die, read by its face, or a pool of W6, read by its number of successes (P1)."""

    name: str
    who: Id
    sides: int = D6
    pool: int | None = None

    @property
    def results(self) -> range:
        return range(1, self.sides + 1) if self.pool is None else range(self.pool + 1)

    def check(self, result: int) -> None:
        if result not in (results := self.results):
            raise Refused(
                Reason.IMPOSSIBLE_ROLL, value=result, lowest=results[0], highest=results[-1]
            )


class NeedsRoll(Exception):
    """A real die is missing. Add its result to `fallen` and apply the command again."""

    def __init__(self, roll: Roll, fallen: dict[str, list[int]]) -> None:
        super().__init__(roll)
        self.roll = roll
        self.fallen = fallen
        self.about: Event | None = None


class Dice:
    """The dice of one command. Without `chance`, and for those `by_hand`, nothing is made up."""

    def __init__(
        self,
        chance: Random | None,
        given: Mapping[str, Sequence[int]] | None = None,
        by_hand: Container[Id] = (),
    ) -> None:
        self._chance = chance
        self._given = given or {}
        self._by_hand = by_hand
        self.fallen: dict[str, list[int]] = {}

    def roll(self, roll: Roll) -> int:
        given = self._given.get(roll.name)
        if given and (used := len(self.fallen.get(roll.name, ()))) < len(given):
            result = given[used]
            roll.check(result)
        else:
            result = self._throw(roll)
        self.fallen.setdefault(roll.name, []).append(result)
        return result

    def resumed(self, fallen: Mapping[str, Sequence[int]]) -> "Dice":
        return Dice(self._chance, fallen, self._by_hand)

    def _throw(self, roll: Roll) -> int:
        if len(results := roll.results) == 1:
            return results[0]
        if roll.who in self._by_hand:
            raise NeedsRoll(roll, self.fallen)
        return self.by_chance(roll)

    def by_chance(self, roll: Roll) -> int:
        if self._chance is None:
            raise NeedsRoll(roll, self.fallen)
        if roll.pool is None:
            return self._chance.choice(roll.results)
        return sum(self._chance.choices(_SUCCESSES, k=roll.pool))
