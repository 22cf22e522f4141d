"""Named rolls, supplied by a person or a file, or else left to chance."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .events import Event
from .limits import Id, Keyed, Many, Text
from .record import Record

# Who rolls what no fighter at the table rolls: the GM, or the app even if the GM has real dice.
BY_GM = "by_gm"
BY_APP = ""

Fallen = Keyed[Id, Many[int]]
"""The results so far, under their rolls' names."""


class Purpose(Labelled, stored_as="Purpose"):
    """What a roll is for. The value is the roll's name in a scenario."""

    START = "start", _("Start tick")
    ATTACK = "attack", _("Attack")
    DEFENCE = "defence", _("Defence")
    WEAR = "wear", _("Wear")
    DEFENCE_WEAR = "defence_wear", _("Wear")
    DISCIPLINE = "discipline", _("Discipline")
    DEXTERITY = "dexterity", _("Dexterity")
    ATHLETICS = "athletics", _("Athletics")
    APPRAISAL = "appraisal", _("Appraisal")
    MEDICINE = "medicine", _("Medicine")
    REST = "rest", _("Rest")
    YIELD = "yield", _("Yield")


class Roll(Record, frozen=True):
    """One die, read by its face, or a pool of dice, read by its number of successes (P1)."""

    name: Id
    who: Id
    sides: int = 6
    pool: int | None = None
    purpose: Word | None = None
    # The fighter or item that it is rolled for.
    subject: Text = ""
    lowest_success: int = 5

    @property
    def results(self) -> range:
        return range(1, self.sides + 1) if self.pool is None else range(self.pool + 1)

    def check(self, result: int) -> None:
        if result not in (results := self.results):
            raise Refused(
                Reason.IMPOSSIBLE_ROLL, value=result, lowest=results[0], highest=results[-1]
            )


class RealDice(Struct, frozen=True, kw_only=True):
    """Who rolls by hand. The GM rolls for everyone who has no player, newcomers too."""

    gm: bool = False
    players: frozenset[Id] = frozenset()
    seated: frozenset[Id] = frozenset()

    def __contains__(self, who: Id) -> bool:
        return who in self.players or (self.gm and who != BY_APP and who not in self.seated)

    def without(self, rollers: Iterable[Id]) -> "RealDice":
        """With the app rolling for whoever holds the dice of these."""
        waived = frozenset(rollers)
        return replace(self, gm=self.gm and waived <= self.seated, players=self.players - waived)


NO_REAL_DICE = RealDice()


class NeedsRoll(Exception):
    """A real die is missing. Add its result to `fallen` and apply the command again."""

    def __init__(self, roll: Roll, fallen: Fallen, earlier: tuple[int, ...]) -> None:
        super().__init__(roll)
        self.roll = roll
        self.fallen = fallen
        # What the same roller has thrown for the same purpose.
        self.earlier = earlier
        self.about: Event | None = None


class Dice:
    """The dice of one command. Without `chance`, and for those `by_hand`, nothing is made up."""

    def __init__(
        self,
        chance: Random | None,
        given: Mapping[str, Sequence[int]] | None = None,
        by_hand: RealDice = NO_REAL_DICE,
    ) -> None:
        self._chance = chance
        self._given = given or {}
        self.by_hand = by_hand
        self.thrown: list[tuple[Roll, int]] = []
        self._latest_pool: tuple[Roll, list[int]] | None = None

    @property
    def fallen(self) -> Fallen:
        names = dict.fromkeys(roll.name for roll, _result in self.thrown)
        return {name: self._results(name) for name in names}

    def roll(self, roll: Roll) -> int:
        given = self._given.get(roll.name)
        if given and (used := len(self._results(roll.name))) < len(given):
            result = given[used]
            roll.check(result)
        else:
            result = self._throw(roll)
        self.thrown.append((roll, result))
        return result

    def resumed(self, fallen: Fallen, left_to_app: Iterable[Id]) -> "Dice":
        dice = Dice(self._chance, fallen, self.by_hand.without(left_to_app))
        dice._latest_pool = self._latest_pool
        return dice

    def faces_of(self, roll: Roll) -> Sequence[int]:
        """Those of the pool just rolled. Of real dice and given results, none are known."""
        if self._latest_pool is None or self._latest_pool[0] != roll:
            return ()
        faces, self._latest_pool = self._latest_pool[1], None
        return faces

    def by_chance(self, roll: Roll) -> int:
        if self._chance is None:
            raise self._missing(roll)
        if roll.pool is None:
            return self._chance.choice(roll.results)
        faces = self._chance.choices(range(1, roll.sides + 1), k=roll.pool)
        self._latest_pool = roll, faces
        return len([face for face in faces if face >= roll.lowest_success])

    def _throw(self, roll: Roll) -> int:
        if roll.pool == 0 or (roll.pool is None and roll.sides == 1):
            return roll.results[0]
        if self.by_hand is not NO_REAL_DICE and roll.who in self.by_hand:
            raise self._missing(roll)
        return self.by_chance(roll)

    def _results(self, name: str) -> tuple[int, ...]:
        return tuple(result for roll, result in self.thrown if roll.name == name)

    def _missing(self, roll: Roll) -> NeedsRoll:
        return NeedsRoll(roll, self.fallen, tuple(r for each, r in self.thrown if each == roll))


class LoadedDice(Dice):
    """Always the lowest result, for finding out whether something would be refused."""

    def __init__(self) -> None:
        super().__init__(None)

    def roll(self, roll: Roll) -> int:
        return roll.results[0]
