"""Everything that can be asked of a table. The tags are the `do` of a scenario step."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from .model.fighters import Aim, Answers, Fighter, Limbs, Side, Skill
from .model.items import Item, Mode
from .model.limits import (
    MAX_FIGHTERS,
    MAX_LISTED,
    Few,
    Id,
    Keyed,
    Name,
    Number,
    OptionalName,
    PerFighter,
    Positive,
    Signed,
    Text,
    Tick,
)
from .model.record import Record
from .model.state import STASH, Errand, Options
from .wording.event_kinds import Field
from .wording.labels import Labelled, Word
from .wording.labels import gettext_noop as _

Setting = bool | int | Text | Few[Text] | None


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


class Command(Record, frozen=True, tag_field="do", tag=_snake_case):
    """Only the GM may give it, unless it is a `Deed` or an `Edit`, or says otherwise."""


class Deed(Command, frozen=True, kw_only=True):
    """Something a fighter does. `turn` is the turn that the form showed, if there was one."""

    who: Id
    turn: Id | None = None


class Edit(Command, frozen=True, kw_only=True):
    """A change by hand. `who` is a fighter or, for items, the stash."""

    who: Id


class Choice(Labelled, stored_as="Choice"):
    DEFEND = "defend", _("Defend")
    TAKE = "take", _("Take the hit")
    ABANDON = "abandon", _("Abandon and defend")


class Attack(Deed, frozen=True, kw_only=True):
    weapon: Id | None = None
    targets: PerFighter[Id] = ()
    distance: Number = 0
    mode: Mode | None = None
    aim: Aim | None = None
    modifier: Signed = 0
    defence_modifier: Signed = 0
    walk: Number = 0


class Answer(Deed, frozen=True, kw_only=True):
    choice: Choice
    attack: Id | None = None
    modifier: Signed = 0
    check_modifier: Signed = 0


class Reload(Deed, frozen=True, kw_only=True):
    weapon: Id | None = None
    walk: Number = 0


class Unload(Deed, frozen=True, kw_only=True):
    item: Id


class Task(Deed, frozen=True, kw_only=True):
    errand: Errand | None = None
    name: OptionalName = ""
    modifier: Signed = 0
    cost: Number = 1
    walk: Number = 0
    # Chosen from the table's list, which the GM may have changed since.
    listed: bool = False

    @property
    def title(self) -> str | Word:
        return self.errand.word if self.errand and not self.name else self.name


class Sprint(Deed, frozen=True, kw_only=True):
    metres: Signed
    modifier: Signed = 0


class Wait(Deed, frozen=True, kw_only=True):
    cost: Signed


class Pass(Deed, frozen=True): ...


class Equip(Deed, frozen=True, kw_only=True):
    item: Id
    beside: bool = False
    two_hands: bool = False


class Unequip(Deed, frozen=True, kw_only=True):
    item: Id


class Drop(Deed, frozen=True, kw_only=True):
    item: Id
    count: Positive | None = None


class Take(Deed, frozen=True, kw_only=True):
    """From the stash, or from a companion who is down (G7)."""

    item: Id
    owner: Id = STASH
    count: Positive | None = None


class Give(Deed, frozen=True, kw_only=True):
    item: Id
    to: Id
    count: Positive | None = None


class Split(Deed, frozen=True, kw_only=True):
    item: Id
    count: Positive


class BenchDeed(Deed, frozen=True, kw_only=True):
    """Work on an item, which may lie with another `owner`: a fighter or the stash."""

    item: Id
    owner: Id | None = None

    @property
    def holder(self) -> Id:
        return self.owner or self.who


class Appraise(BenchDeed, frozen=True, kw_only=True):
    modifier: Signed = 0


class Repair(BenchDeed, frozen=True): ...


class Salvage(BenchDeed, frozen=True, kw_only=True):
    modifier: Signed = 0


class Set(Edit, frozen=True, kw_only=True):
    """Change what is given. `was` holds the old values that the form showed."""

    name: Name | None = None
    side: Side | None = None
    hidden: bool | None = None
    sheet_open: bool | None = None
    max_health: Number | None = None
    health: Number | None = None
    max_focus: Number | None = None
    focus: Number | None = None
    reflexes: Number | None = None
    die: Positive | None = None
    wits: Positive | None = None
    exhaustion: Number | None = None
    crippled: Limbs | None = None
    answers: Answers | None = None
    parked: bool | None = None
    down: bool | None = None
    next: Tick | None = None
    actions: Number | None = None
    attacked: bool | None = None
    skills: dict[Skill, Number] = {}
    was: Keyed[Id, Setting] = {}


class AddItem(Edit, frozen=True, kw_only=True):
    item: Item
    roll_wear: bool = False


class SetItem(Edit, frozen=True, kw_only=True):
    item: Id
    changes: dict[Field, Setting]
    was: Keyed[Id, Setting] = {}


class RemoveItem(Edit, frozen=True, kw_only=True):
    item: Id
    count: Positive | None = None


class MoveItem(Command, frozen=True, kw_only=True):
    """The GM moves an item from anyone to anyone, at no cost (G7)."""

    owner: Id
    item: Id
    to: Id
    count: Positive | None = None


class AddCondition(Edit, tag="add_effect", frozen=True, kw_only=True):
    name: Name
    duration: Positive | None = None
    secret: bool = False


class RemoveCondition(Edit, tag="remove_effect", frozen=True, kw_only=True):
    effect: Id


class AddMarker(Command, frozen=True):
    name: Name
    at: Tick
    secret: bool = False


class RemoveMarker(Command, frozen=True):
    marker: Id


class RollDice(Command, frozen=True, kw_only=True):
    """A roll outside the rules. Players give it for one of their characters."""

    who: Id | None = None
    name: OptionalName = ""
    count: Annotated[int, Meta(ge=1, le=MAX_LISTED)] = 1
    sides: Positive = 6
    modifier: Signed = 0
    pool: bool = False
    secret: bool = False


class Supply(Command, frozen=True, kw_only=True):
    """The result of a real die that was asked for. Without a value, the app rolls it."""

    cue: Id
    value: Number | None = None
    # Whether the app rolls this roller's further dice of the action too.
    rest: bool = False


class Charge(Command, frozen=True, kw_only=True):
    """Several fighters attack one target. `turn` is the first one's.

    The first makes the attack `like`. The others follow it as far as their own weapons allow.
    """

    attackers: PerFighter[Id]
    target: Id
    turn: Id | None = None
    like: Attack | None = None


class Join(Command, frozen=True):
    fighter: Fighter
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)] = 1
    # Added to the start tick, in a running fight.
    modifier: Signed = 0


class Deploy(Command, frozen=True):
    """Bring in an encounter, and start the fight unless one is running."""

    groups: Few[Join]


class Remove(Command, frozen=True):
    who: Id


class Reveal(Command, frozen=True):
    who: Id


class Interrupt(Command, frozen=True):
    who: Id


class RevealWear(Command, frozen=True):
    owner: Id
    item: Id


class Start(Command, frozen=True):
    """`modifiers` are added to these fighters' start ticks."""

    modifiers: Keyed[Id, Signed] = {}


class End(Command, frozen=True): ...


class Pause(Command, frozen=True): ...


class Resume(Command, frozen=True): ...


class Step(Command, frozen=True):
    to: Literal["tick", "fighter"] = "fighter"
    now: int | None = None


class NextRound(Command, frozen=True):
    now: int | None = None


class Loot(Command, frozen=True): ...


class RemoveFallen(Command, frozen=True):
    pool: bool = False


class Rest(Command, frozen=True):
    """Heal the party by `amount`, or in full."""

    amount: Positive | None = None
    exhaustion: bool = False
    limbs: bool = False


class SetOptions(Command, frozen=True):
    """`was` holds the options that the form showed."""

    options: Options
    was: Options | None = None


class Undo(Command, frozen=True):
    """`step` is the version of the step that the button named."""

    step: int | None = None


class Redo(Command, frozen=True):
    step: int | None = None


AnyCommand = (
    (Attack | Answer | Reload | Unload | Task | Sprint | Wait | Pass)
    | (Equip | Unequip | Drop | Take | Give | Split | Appraise | Repair | Salvage)
    | (Set | AddItem | SetItem | RemoveItem | MoveItem | RevealWear | Loot | Rest)
    | (Join | Remove | RemoveFallen | Reveal | Interrupt | SetOptions)
    | (
        AddCondition
        | RemoveCondition
        | AddMarker
        | RemoveMarker
        | RollDice
        | Supply
        | Charge
        | Deploy
    )
    | (Start | End | Pause | Resume | Step | NextRound | Undo | Redo)
)
