"""What a clock and a resolution must offer, and the values that they exchange."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from .commands import Answer, Command, Task
from .model.events import Event, Term
from .model.fighters import Aim, Fighter, Skill, Work
from .model.items import THROWING_MODES, Item, Mode
from .model.limits import Id
from .model.state import Blow, State
from .wording.event_kinds import Field, Part
from .wording.labels import Word

if TYPE_CHECKING:
    from .play import Play

Handlers = Mapping[type[Command], Callable[["Play", Any], None]]


class Effort(Struct, frozen=True, kw_only=True):
    """What an action asks for, in the units of both clocks. Each clock reads its own."""

    extra_ip: Term = Term(0)
    fixed_ip: int | None = None
    walk: int = 0
    actions: int = 1
    attack: bool = False


class Quote(Struct, frozen=True, kw_only=True):
    """What an action costs this fighter now."""

    details: tuple[Event, ...] = ()
    lands: int | None = None
    at_once: bool = True
    in_vain: bool = False


class AttackPlan(Struct, frozen=True, kw_only=True):
    """An attack that has passed every check."""

    attacker: Fighter
    weapon: Item | None
    mode: Mode
    aim: Aim | None
    targets: tuple[Fighter, ...]
    distance: int
    modifier: int
    defence_modifier: int
    skill: Skill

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


class Harm(Struct, frozen=True):
    damage: int = 0
    lost_actions: int = 0


class Clock(Protocol):
    """Who may act, and what it costs."""

    unit: str
    options: tuple[str, ...]
    fields: frozenset[Field]
    handlers: Handlers
    # Whether the target of an attack chooses how to meet it.
    asks_for_answers: bool

    def start(self, play: Play, modifiers: Mapping[Id, int]) -> None: ...

    def enter(self, play: Play, who: Id, modifier: int = 0) -> None:
        """Give a place in the running fight to a fighter."""

    def order(self, state: State) -> list[Fighter]:
        """All fighters, as the board lists them."""

    def due(self, state: State) -> list[Fighter]:
        """Those whose turn it is."""

    def able(self, state: State) -> list[Fighter]:
        """Those who are due, and those who can at least do something for free."""

    def waiting(self, state: State) -> list[Fighter]:
        """Those who must answer an attack now."""

    def automatic_answers(self, state: State) -> Iterator[Answer]:
        """The answers to open attacks that nobody needs to choose."""

    def update_public_time(self, play: Play) -> None:
        """Work out anew which time players may see (H3)."""

    def listed_tasks(self, state: State, who: Id) -> list[Task]: ...

    def pay(self, play: Play, fighter: Fighter, effort: Effort, work: Work | None = None) -> Quote:
        """Charge for an action or refuse it. Work that is not done `at_once` is left pending."""

    def check_free(self, play: Play, fighter: Fighter) -> None:
        """Refuse if this fighter may not even do what is free."""

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """Bring an attack's blows to their targets."""

    def interrupt(self, play: Play, fighter: Fighter) -> None: ...

    def settle(self, play: Play) -> None:
        """Move on as far as is possible without anyone's decision."""


class Resolution(Protocol):
    """What an attack does."""

    name: str
    options: tuple[str, ...]
    fields: frozenset[Field]
    modes: Mapping[Mode, ModeRule]
    range_bands: Sequence[tuple[Word, int]]
    second_attack: bool
    wears: bool

    def weapon_modes(self, weapon: Item) -> tuple[Mode, ...]:
        """The modes of a weapon that is no grenade, with throwing it last."""

    def forecast(self, plan: AttackPlan) -> list[Event]:
        """What the attacker can know before rolling."""

    def strike(self, play: Play, plan: AttackPlan, *, in_vain: bool) -> list[Blow]:
        """Roll an attack and return the blows that may still hit."""

    def land(self, play: Play, blow: Blow, *, defended: bool) -> Harm: ...


class Preset(Struct, frozen=True):
    name: str
    label: str
    summary: str
    clock: Clock
    resolution: Resolution
    # Which samples and demo a new table gets.
    setting: str

    @property
    def fields(self) -> frozenset[Field]:
        """The values that only some rules use, as far as these use them."""
        return self.clock.fields | self.resolution.fields

    @property
    def options(self) -> tuple[str, ...]:
        return self.clock.options + self.resolution.options
