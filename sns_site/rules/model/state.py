"""Everything that is true at a table at one moment, as one value."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import msgspec
from msgspec import Meta

from ..visibility.viewer import Viewer
from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from ..wording.trade import NoDeal
from .checks import AskedCheck
from .conditions import ListedCondition
from .dice import Fallen, Roll
from .events import Event
from .fighters import Aim, Fighter
from .house_rules import HouseRules
from .items import Item
from .limits import (
    MAX_COMMAND,
    MAX_FIGHTERS,
    ONE_LINE,
    Few,
    Id,
    Keyed,
    Many,
    Money,
    Name,
    Number,
    Signed,
    Text,
)
from .own_values import OwnValue
from .pictures import Backdrop
from .record import Record
from .trader import TRADER, Trader

STASH = "stash"


class Errand(Labelled, stored_as="Errand"):
    PICK_UP = "pick_up", _("Pick something up")
    DOOR = "door", _("Open a complicated door")
    LEVER = "lever", _("Pull a lever")
    BOMB = "bomb", _("Defuse a bomb")
    MOVE = "move", _("Move")
    COVER = "cover", _("Take cover")
    LOCK = "lock", _("Pick a lock")
    BACKPACK = "backpack", _("Search a backpack")
    CALL = "call", _("Call out")
    LOOK = "look", _("Look around")


def _check_listed(name: str | Word) -> None:
    if isinstance(name, Word) and name not in [errand.word for errand in Errand]:
        raise ValueError(f"unknown action {name.key!r}")


class ListedAction(Record, frozen=True):
    """Something to do on the round clock, and its cost in actions (R3)."""

    name: Name | Word
    cost: Number

    def __post_init__(self) -> None:
        _check_listed(self.name)


class ListedTask(Record, frozen=True):
    """Something to do on the tick clock, and what it adds to the base cost (T7)."""

    name: Name | Word
    modifier: Signed

    def __post_init__(self) -> None:
        _check_listed(self.name)


class PlayerEdits(Labelled, stored_as="PlayerEdits"):
    """When players may change their own sheets and write down items."""

    BETWEEN_FIGHTS = "between_fights", _("Only outside fights")
    ALWAYS = "always", _("Always")
    NEVER = "never", _("Never")


class Options(Record, frozen=True, kw_only=True):
    late_defence: bool = False
    gm_advances: bool = False
    counter: bool = False
    odds: bool = True
    player_edits: PlayerEdits = PlayerEdits.BETWEEN_FIGHTS
    players_pick: bool = False
    currency: Annotated[str, Meta(max_length=12, pattern=ONE_LINE)] = ""
    # Whether fights are laid out on a field, and how far apart the sides then start.
    field: bool = False
    opening: Annotated[int, Meta(ge=0, le=1000)] = 15
    # None stands for the usual ones, whose numbers depend on the preset.
    conditions: Few[ListedCondition] | None = None
    skills: Few[OwnValue] = ()
    counters: Few[OwnValue] = ()
    tasks: Few[ListedTask] = (
        ListedTask(Errand.PICK_UP.word, 0),
        ListedTask(Errand.DOOR.word, 2),
        ListedTask(Errand.LEVER.word, -1),
        ListedTask(Errand.BOMB.word, 5),
    )
    actions: Few[ListedAction] = (
        ListedAction(Errand.LOCK.word, 2),
        ListedAction(Errand.BACKPACK.word, 2),
        ListedAction(Errand.CALL.word, 0),
        ListedAction(Errand.LOOK.word, 0),
    )


class Blow(Record, frozen=True, kw_only=True, cache_hash=True):
    """One shot or stroke that may still hit. It outlives its attacker and weapon (T10)."""

    attacker: Id
    attacker_name: Text
    keeper: Id | None
    weapon: Text | Word
    target: Id
    total: int
    damage: int = 0
    close: bool = False
    stuns: bool = False
    burst: bool = False
    aim: Aim | None = None
    defence_modifier: int = 0


class OpenAttack(Record, frozen=True, kw_only=True):
    """All blows of one attack at one target, awaiting one answer (M2)."""

    id: Id
    target: Id
    blows: Few[Blow]
    late: bool = False
    # What the log told of it, for the step that will answer it.
    told: Few[Event] = ()


class Marker(Record, frozen=True, kw_only=True):
    """Something that the GM has set for a tick or round. It holds the clock until dismissed."""

    id: Id
    name: Name
    at: int
    secret: bool = False
    reached: bool = False


class PendingRoll(Record, frozen=True, kw_only=True):
    """A command, as JSON, that waits for a real die, with the dice that have fallen so far."""

    id: Id
    # The step that asked for it, or 0 for an automatic answer, which undo cannot withdraw.
    version: int
    roll: Roll
    fighters: Many[Id]
    about: Event | None = None
    command: Annotated[str, Meta(max_length=MAX_COMMAND)] = ""
    actor: Viewer = Viewer()
    fallen: Fallen = {}
    earlier: Many[int] = ()
    # The rollers who have left the rest of their dice to the app.
    left_to_app: Many[Id] = ()
    asked: int = 1

    @property
    def cue(self) -> str:
        """Names this very die, since one command may ask for several in turn."""
        return f"{self.id}-{self.asked}"


class Fight(Record, frozen=True, kw_only=True):
    now: int = 0
    # What players see in place of `now` while the clock stands at something secret (H3).
    shown: int | None = None
    paused: bool = False
    # How far apart the sides were placed. None if the app places nobody.
    opening: Number | None = None
    has_cover: bool = True
    attacks: Many[OpenAttack] = ()
    markers: Few[Marker] = ()

    @property
    def public_now(self) -> int:
        return self.now if self.shown is None else self.shown

    def now_for(self, *, secret: bool) -> int:
        """The time to count from. What players can see must fit the time that they see."""
        return self.now if secret else max(self.now, self.public_now)


class State(Record, frozen=True, kw_only=True):
    rules: Id
    options: Options = Options()
    house: HouseRules = HouseRules()
    fighters: Annotated[dict[Id, Fighter], Meta(max_length=MAX_FIGHTERS)] = {}
    stash: Many[Item] = ()
    stash_money: Money = 0
    trader: Trader | None = None
    checks: Few[AskedCheck] = ()
    gm_note: Id = ""
    fight: Fight | None = None
    backdrop: Backdrop | None = None
    pending_rolls: Many[PendingRoll] = msgspec.field(default=(), name="questions")
    # Those that the latest step made impossible. Undoing it brings them back.
    lapsed_rolls: Many[PendingRoll] = ()
    highest_numbers: Keyed[Text, int] = {}
    serial: int = 0

    @property
    def running(self) -> Fight:
        if self.fight is None:
            raise Refused(Reason.NO_FIGHT)
        return self.fight

    @property
    def present_trader(self) -> Trader:
        self.check_no_fight()
        if self.trader is None:
            raise Refused(NoDeal.NO_TRADER)
        return self.trader

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    @property
    def rolling(self) -> set[Id]:
        """The fighters who can do nothing until a real die has fallen."""
        if not self.pending_rolls:
            return set()
        return {who for pending in self.pending_rolls for who in pending.fighters}

    @property
    def all_items(self) -> Iterator[Item]:
        wares = self.trader.wares if self.trader else ()
        return chain(self.stash, wares, *(fighter.items for fighter in self.fighters.values()))

    @property
    def item_count(self) -> int:
        return len(self.stash) + sum([len(fighter.items) for fighter in self.fighters.values()])

    def fighter(self, fighter_id: Id) -> Fighter:
        try:
            return self.fighters[fighter_id]
        except KeyError:
            raise Refused(Reason.NO_SUCH_FIGHTER) from None

    def items_of(self, holder: Id) -> tuple[Item, ...]:
        if holder == TRADER:
            return self.present_trader.wares
        return self.stash if holder == STASH else self.fighter(holder).items

    def check_no_fight(self) -> None:
        if self.fight:
            raise Refused(Reason.IN_FIGHT)

    def check_trading(self) -> None:
        """To a player, a closed trader is as absent as none."""
        if not self.present_trader.open:
            raise Refused(NoDeal.NO_TRADER)

    def money_of(self, holder: Id) -> int:
        return self.stash_money if holder == STASH else self.fighter(holder).money

    def item(self, holder: Id, item_id: Id) -> Item:
        for item in self.items_of(holder):
            if item.id == item_id:
                return item
        raise Refused(Reason.ITEM_GONE)
