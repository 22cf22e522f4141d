"""What a clock and a resolution must offer, and the values that they exchange."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .model.events import Event, Term
from .model.fighters import Aim, Fighter, Skill
from .model.house_rules import HouseRules
from .model.items import THROWING_MODES, Item, Mode
from .model.limits import Id
from .model.points import Point
from .model.state import Blow, OpenAttack, Options, State
from .modifiers import condition_terms
from .wording.event_kinds import Field, Option, Part
from .wording.labels import Word

if TYPE_CHECKING:
    from .actions.answer import Answer
    from .actions.base import Action, Command
    from .play import Play


class Feature(StrEnum):
    """What a clock or a resolution offers. Commands, forms and rule texts name what they need."""

    TICKS = auto()
    ROUNDS = auto()
    # The target of an attack chooses how to meet it.
    ANSWERS = auto()
    # A fighter may walk during an action.
    WALKING = auto()
    POOLS = auto()
    CONTEST = auto()
    WEAR = auto()
    SECOND_ATTACK = auto()


class TimeUnit(StrEnum):
    """What a clock counts."""

    TICK = auto()
    ROUND = auto()


class Price(Struct, frozen=True, kw_only=True):
    """What an action asks for, in the units of both clocks. Each clock reads its own."""

    extra_ip: Term = Term(0)
    # In place of the base cost and the extra.
    fixed_ip: int | None = None
    actions: int = 1
    # A walk is given in metres or, on the field, by where it leads.
    walk: int = 0
    to: Point | None = None
    # Whether the base cost bounds the walk too.
    slow: bool = False
    attack: bool = False
    # Whether it takes effect only once it is paid in full.
    timed: bool = False


class Quote(Struct, frozen=True, kw_only=True):
    """What an action costs this fighter now."""

    details: tuple[Event, ...] = ()
    lands: int | None = None
    # Where a failed check would leave the marker instead.
    restart: int | None = None
    # The whole cost of a timed action that is still to be paid off, and how much of it is paid.
    unpaid: tuple[int, int] | None = None
    in_vain: bool = False
    # How far the action allows the fighter to walk or move, and where that leads.
    farthest: int = 0
    to: Point | None = None


class AttackPlan(Struct, frozen=True, kw_only=True):
    """An attack that has passed every check."""

    house: HouseRules
    attacker: Fighter
    weapon: Item | None
    mode: Mode
    aim: Aim | None
    targets: tuple[Fighter, ...]
    # For each target. Within reach, a measured one is 0.
    distances: tuple[int, ...]
    # That of a spot or as typed; after `against`, that of one target, whose cover also counts then.
    distance: int
    cover: tuple[Term, ...] = ()
    # Where the attacker walks first, and where a grenade is thrown.
    to: Point | None = None
    spot: Point | None = None
    modifier: int
    defence_modifier: int
    skill: Skill

    def against(self, place: int) -> AttackPlan:
        """The attack as it meets one of its targets (F2, E1)."""
        target, metres = self.targets[place], self.distances[place]
        cover = condition_terms(target, "cover", sign=-1) if metres and target.conditions else ()
        if metres == self.distance and cover == self.cover:
            return self
        return replace(self, distance=metres, cover=cover)

    @property
    def thrown(self) -> bool:
        return self.mode in THROWING_MODES

    @property
    def weapon_name(self) -> str | Word:
        return self.weapon.name if self.weapon else Part.BARE_HANDS.word

    def blow(
        self,
        target: Fighter,
        total: int,
        *,
        close: bool,
        stuns: bool = False,
        burst: bool = False,
        aim: Aim | None = None,
    ) -> Blow:
        return Blow(
            attacker=self.attacker.id,
            attacker_name=self.attacker.name,
            keeper=self.attacker.keeper,
            weapon=self.weapon_name,
            target=target.id,
            total=total,
            damage=self.weapon.damage if self.weapon else 0,
            close=close,
            stuns=stuns,
            burst=burst,
            aim=aim,
            defence_modifier=self.defence_modifier,
        )


class ModeRule(Struct, frozen=True, kw_only=True):
    """How an attack mode uses dice, targets and ammunition (C6, G3)."""

    penalties: tuple[int, ...] = (0,)
    best_of: int = 1
    rounds: int = 1
    aims: bool = False
    area: bool = False

    @property
    def shots(self) -> int:
        return len(self.penalties)


class RangeBand(Struct, frozen=True):
    """`last` is None for the open-ended band."""

    name: Word | None
    first: int
    last: int | None
    minimum: int


class Harm(Struct, frozen=True):
    damage: int = 0
    lost_actions: int = 0


class Clock(Protocol):
    """Who may act, and what it costs."""

    unit: TimeUnit
    offers: frozenset[Feature]
    # The options, sheet values and skills that only some rules use, as far as this clock does.
    options: tuple[Option, ...]
    fields: frozenset[Field]
    skills: tuple[Skill, ...]

    def begin(self, play: Play) -> None:
        """Set the clock going, once all fighters have entered."""

    def enter(self, play: Play, who: Id, modifier: int = 0, *, surprised: bool = False) -> None:
        """Give a place in the running fight to a fighter."""

    def order(self, state: State) -> list[Fighter]:
        """All fighters, as the board lists them."""

    def due(self, state: State) -> list[Fighter]:
        """Those whose turn it is."""

    def able(self, state: State) -> list[Fighter]:
        """Those who are due, and those who can at least do something for free."""

    def waiting(self, state: State) -> list[Fighter]:
        """Those who must answer an attack now."""

    def automatic_answers(self, state: State) -> Iterable[Answer]:
        """The answers to open attacks that nobody needs to choose."""

    def update_public_time(self, play: Play) -> None:
        """Work out anew which time players may see (H3)."""

    def attack_to_answer(self, state: State, fighter: Fighter) -> OpenAttack | None: ...

    def answer(self, play: Play, answer: Answer) -> None:
        """Meet an open attack. The quote is set before any roll."""

    def move_on(self, play: Play, *, by_one: bool) -> None:
        """The GM moves the clock by one unit, or else to the next fighter."""

    def pay(self, play: Play, fighter: Fighter, price: Price) -> Quote:
        """Charge for an action, or refuse it."""

    def check_free(self, play: Play, fighter: Fighter) -> None:
        """Refuse if this fighter may not even do what is free."""

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """Bring an attack's blows to their targets."""

    def farthest(self, state: State, fighter: Fighter, price: Price) -> int:
        """How many metres this fighter may walk during an action of this price."""

    def rouse(self, play: Play, who: Id) -> None:
        """Give a place in the fight to a fighter who has just been healed to their feet (A3)."""

    def interrupt(self, play: Play, fighter: Fighter) -> None: ...

    def settle(self, play: Play) -> None:
        """Move on as far as is possible without anyone's decision."""


class Resolution(Protocol):
    """What an attack does."""

    offers: frozenset[Feature]
    options: tuple[Option, ...]
    fields: frozenset[Field]
    skills: tuple[Skill, ...]

    def modes(self, house: HouseRules) -> Mapping[Mode, ModeRule]: ...

    def range_bands(self, house: HouseRules) -> Sequence[RangeBand]:
        """The distances at which a hit gets harder, nearest first."""

    def weapon_modes(self, weapon: Item) -> tuple[Mode, ...]:
        """The modes of a weapon that is no grenade, with throwing it last."""

    def forecast(self, plan: AttackPlan) -> list[Event]:
        """What the attacker can know before rolling."""

    def strike(self, play: Play, plan: AttackPlan, *, in_vain: bool) -> list[Blow]:
        """Roll an attack and return the blows that may still hit."""

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm: ...


@dataclass(frozen=True, eq=False)
class Preset:
    """A way to play: a clock, a resolution, the commands that go with them, and their numbers."""

    name: str
    label: str
    summary: str
    clock: Clock
    resolution: Resolution
    # Which samples and demo a new table gets.
    setting: str
    # Those whose needs clock and resolution do not meet are left out.
    commands: tuple[type[Command], ...]
    house: HouseRules = field(default_factory=HouseRules)

    @cached_property
    def offers(self) -> frozenset[Feature | type[Command]]:
        features = self.clock.offers | self.resolution.offers
        return features | {command for command in self.commands if command.needs <= features}

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:
        """What fighters can do under these rules."""
        offered = (command for command in self.commands if command in self.offers)
        return tuple(command for command in offered if hasattr(command, "tab"))  # type: ignore[misc]

    @cached_property
    def fields(self) -> frozenset[Field]:
        """The values that only some rules use, as far as these use them."""
        return self.clock.fields | self.resolution.fields

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        rolled = (command.skills_used for command in self.commands if command in self.offers)
        used = set(self.clock.skills + self.resolution.skills).union(*rolled)
        return tuple(skill for skill in Skill if skill in used)

    @property
    def options(self) -> tuple[Option, ...]:
        return self.clock.options + self.resolution.options

    @property
    def wears(self) -> bool:
        return Feature.WEAR in self.offers

    @cached_property
    def decoder(self) -> msgspec.json.Decoder[Command]:
        return msgspec.json.Decoder(reduce(or_, self.commands))

    def new_state(self) -> State:
        """Stored tables leave defaults out, so only here can new ones be given their field."""
        return State(rules=self.name, house=self.house, options=Options(field=True))
