"""One command in progress. If it is refused half way, the whole `Play` is thrown away."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from .model.dice import Dice, LoadedDice, Roll
from .model.events import GM_ONLY, Event, Sum, Term, add_up, event
from .model.fighters import Fighter, Skill
from .model.house_rules import HouseRules
from .model.items import Item, Mode
from .model.limits import MAX_WARES, Id
from .model.state import STASH, State
from .model.trader import TRADER
from .protocols import ModeRule, Preset, Quote
from .visibility.viewer import Viewer
from .wording.event_kinds import EventKind, Part
from .wording.labels import Labelled, Word
from .wording.refusals import Reason, Refused
from .wording.trade import NoDeal

_UNREAD = Event(EventKind.POOL)


class Play:
    def __init__(
        self,
        state: State,
        preset: Preset,
        dice: Dice,
        actor: Viewer,
        *,
        resumed: bool = False,
        narrated: bool = True,
    ) -> None:
        self.state = replace(state, fighters=dict(state.fighters), serial=state.serial + 1)
        self.preset, self.clock, self.resolution = preset, preset.clock, preset.resolution
        self.dice = dice
        self.actor = actor
        # The command was admitted earlier and has waited for a real die, which stands.
        self.resumed = resumed
        # Nobody reads a simulated fight's log, so what happens in every attack is left out of it.
        self.narrated = narrated
        self.events: list[Event] = []
        self.quote = Quote()
        self._ids_given = 0

    @property
    def house(self) -> HouseRules:
        return self.state.house

    @property
    def modes(self) -> Mapping[Mode, ModeRule]:
        return self.resolution.modes(self.state.house)

    def new_id(self) -> Id:
        """Unique for good, since the serial survives undo."""
        self._ids_given += 1
        return f"{self.state.serial}-{self._ids_given}"

    def fighter(self, fighter_id: Id) -> Fighter:
        """The fighter as of now. To a player, a hidden one is as absent as a removed one."""
        fighter = self.state.fighter(fighter_id)
        if not self.actor.sees(fighter):
            raise Refused(Reason.NO_SUCH_FIGHTER)
        return fighter

    def holder(self, holder: Id) -> Fighter | str | Word:
        if holder == TRADER:
            return self.state.present_trader.title
        return Part.STASH.word if holder == STASH else self.state.fighter(holder)

    def keeper(self, holder: Id) -> Id | None:
        """Whose secret the things are that this holder has."""
        if holder == STASH:
            return None
        if holder == TRADER:
            return None if self.state.present_trader.open else GM_ONLY
        fighter = self.state.fighter(holder)
        return GM_ONLY if fighter.hidden else fighter.keeper

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Try something for its refusal alone, and take back all that it did."""
        take_back, dice = self.savepoint(), self.dice
        self.dice = LoadedDice()
        try:
            yield
        finally:
            self.dice = dice
            take_back()

    def savepoint(self) -> Callable[[], None]:
        """Returns a function that takes back all that has happened since."""
        state, events, thrown = self.state, list(self.events), len(self.dice.thrown)
        self.change(fighters=dict(state.fighters))

        def take_back() -> None:
            self.state, self.events = state, events
            del self.dice.thrown[thrown:]

        return take_back

    def change(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def change_fight(self, **changes: object) -> None:
        self.state = replace(self.state, fight=replace(self.state.running, **changes))

    def change_fighter(self, who: Id, **changes: object) -> Fighter:
        fighter = self.state.fighters[who] = replace(self.state.fighters[who], **changes)
        return fighter

    def change_turn(self, who: Id, **changes: object) -> Fighter:
        before = self.state.fighters[who]
        fighter = self.state.fighters[who] = replace(before, turn=replace(before.turn, **changes))
        return fighter

    def new_turn(self, who: Id, **changes: object) -> Fighter:
        before = self.state.fighters[who]
        # Derived from the fighter's own id, so that it does not count hidden fighters.
        turn = replace(before.turn, id=f"{who}-{self.state.serial}", **changes)
        fighter = self.state.fighters[who] = replace(before, turn=turn)
        return fighter

    def set_items(self, holder: Id, items: tuple[Item, ...]) -> None:
        if holder == STASH:
            self.change(stash=items)
        elif holder == TRADER:
            if len(items) > MAX_WARES:
                raise Refused(NoDeal.TOO_MANY_WARES, limit=MAX_WARES)
            self.change(trader=replace(self.state.present_trader, wares=items))
        else:
            self.change_fighter(holder, items=items)

    def log(self, happened: Event) -> None:
        if fight := self.state.fight:
            happened = replace(happened, at=fight.now, seen_at=fight.public_now)
        self.events.append(happened)

    def explain(self, *details: Event, at: int = -1) -> None:
        """Add arithmetic to the latest event, or to the one at this place."""
        if self.narrated:
            explained = self.events[at]
            self.events[at] = replace(explained, details=explained.details + details)

    def roll_die(
        self, purpose: Labelled, fighter: Fighter, sides: int, on: Item | None = None
    ) -> int:
        subject = f"{fighter.name} ({on.name})" if on else fighter.name
        return self.dice.roll(Roll(str(purpose), fighter.id, sides, None, purpose.word, subject))

    def roll_pool(
        self, purpose: Labelled, fighter: Fighter, skill: Skill, modifier: int = 0, *terms: Term
    ) -> tuple[int, Event]:
        """Roll a skill as a pool (P1). Returns the successes, and a detail that names the dice."""
        house = self.state.house
        dice = _pool_size(house, fighter, skill, modifier, terms)
        sides, success = house.pool_die, house.lowest_success
        roll = Roll(
            str(purpose), fighter.id, sides, dice.total, purpose.word, fighter.name, success
        )
        if not self.narrated:
            return self.dice.roll(roll), _UNREAD
        return self.throw(roll, _pool_detail(fighter, dice))

    def throw(self, roll: Roll, detail: Event) -> tuple[int, Event]:
        """Roll a pool. The `detail` that names its dice gets their faces, if the app threw them."""
        successes = self.dice.roll(roll)
        if faces := self.dice.faces_of(roll):
            values = {**detail.values, "faces": tuple(map(str, faces))}
            detail = Event(EventKind.POOL_THROWN, values, keeper=detail.keeper)
        return successes, detail


def pool(
    house: HouseRules, fighter: Fighter, skill: Skill, modifier: int, *terms: Term
) -> tuple[int, Event]:
    dice = _pool_size(house, fighter, skill, modifier, terms)
    return dice.total, _pool_detail(fighter, dice)


def _pool_size(
    house: HouseRules, fighter: Fighter, skill: Skill, modifier: int, terms: tuple[Term, ...]
) -> Sum:
    if modifier:
        terms += (Term(modifier, Part.MODIFIER.word),)
    return pool_of(house, Term(fighter.skills[skill], skill.word), *terms)


def pool_of(house: HouseRules, *terms: Term) -> Sum:
    """How many dice these add up to: at least none, and at most the house's limit (P1)."""
    dice = add_up(None, *terms, least=0)
    return replace(dice, total=house.max_pool) if dice.total > house.max_pool else dice


def _pool_detail(fighter: Fighter, dice: Sum) -> Event:
    return event(EventKind.POOL, keeper=fighter.keeper, dice=dice)
