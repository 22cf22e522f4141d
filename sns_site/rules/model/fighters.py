"""A fighter's sheet, and where the fighter stands in the running fight."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from .conditions import Condition, Usual
from .house_rules import HouseRules
from .icons import Icon
from .items import WEAPON_KINDS, Item, Kind, Mode
from .limits import (
    MAX_COMMAND,
    Few,
    Id,
    Many,
    Money,
    Name,
    Number,
    OptionalName,
    PerFighter,
    Positive,
    Text,
    Tick,
)
from .own_values import OwnLevels
from .pictures import PictureKey
from .points import Point, Run
from .record import Record

Limbs = Few[OptionalName]


class Side(Labelled, stored_as="Side"):
    PARTY = "party", _("Party")
    ENEMIES = "enemies", _("Enemies")


class Skill(Labelled, stored_as="Skill"):
    MELEE = "melee", _("Melee")
    UNARMED = "unarmed", _("Unarmed")
    RANGED = "ranged", _("Ranged")
    DODGE = "dodge", _("Dodge")
    DISCIPLINE = "discipline", _("Discipline")
    DEXTERITY = "dexterity", _("Dexterity")
    ATHLETICS = "athletics", _("Athletics")
    CRAFT = "craft", _("Craft")
    TECH = "tech", _("Tech")
    TRADE = "trade", _("Trade")
    MEDICINE = "medicine", _("Medicine")


class Aim(Labelled, stored_as="Aim"):
    LIMB = "limb", _("Limb")
    WEAK_SPOT = "weak_spot", _("Weak spot")


class Answers(Labelled, stored_as="Answers"):
    """A standing answer to attacks on the tick clock."""

    ASK = "ask", _("Ask each time")
    DEFEND = "defend", _("Always defend")
    TAKE = "take", _("Always take the hit")


class Job(Labelled, stored_as="Job"):
    RELOAD = "reload", _("reloading")
    UNLOAD = "unload", _("unloading")
    TASK = "task", _("busy")
    SPRINT = "sprint", _("sprinting")
    EQUIP = "equip", _("changing gear")
    UNEQUIP = "unequip", _("changing gear")
    HAND_OVER = "hand_over", _("moving gear")
    REPAIR = "repair", _("repairing")
    FIRST_AID = "first_aid", _("giving first aid")
    USE = "use", _("using an item")


class Out(Labelled, stored_as="Out"):
    """How a fighter who is not down has left the fight (G5)."""

    FLED = "fled", _("fled")
    SURRENDERED = "surrendered", _("surrendered")


class Skills(Record, frozen=True):
    melee: Number = 0
    unarmed: Number = 0
    ranged: Number = 0
    dodge: Number = 0
    discipline: Number = 0
    dexterity: Number = 0
    athletics: Number = 0
    craft: Number = 0
    tech: Number = 0
    trade: Number = 0
    medicine: Number = 0

    def __getitem__(self, skill: Skill) -> int:
        level: int = getattr(self, skill)
        return level


class Work(Record, frozen=True, kw_only=True):
    """An action that takes effect only when it is paid in full (T11, R6)."""

    # What onlookers see of it.
    job: Word
    name: Text | Word = ""
    # The action as JSON, and what was rolled at its start.
    command: Annotated[str, Meta(max_length=MAX_COMMAND)] = ""
    rolled: int = 0
    # Whether it leaves no way to defend and carry on.
    all_out: bool = False
    run: Run | None = None
    cost: int = 0
    paid: int = 0


class Turn(Record, frozen=True, kw_only=True):
    """A fighter's place on the clock. The id changes whenever an open form would be outdated."""

    id: Id = ""
    work: Work | None = None
    second_weapon: Id = ""

    next: int = 0
    metres: int = 0
    stays_due: bool = False

    actions: int = 2
    attacks: int = 0
    # Whether the round's attacks are used up.
    attacked: bool = False
    surprised: bool = False
    owed: int = 0
    # Whether the fighter has said that nobody need wait for them in this round.
    done: bool = False


class Habit(Record, frozen=True, kw_only=True):
    """The latest attack, which the next form offers again."""

    weapon: Id | None = None
    mode: Mode = Mode.NORMAL
    targets: PerFighter[Id] = ()
    distance: Number | None = None


class Arrival(Record, frozen=True):
    """The tick or round at which a reinforcement comes in, and whether it then stays hidden."""

    # None waits for the GM.
    at: Tick | None
    hidden: bool = False
    # The same for those who joined as one.
    group: Id = ""


class Fighter(Record, frozen=True, kw_only=True):
    name: Name
    side: Side = Side.PARTY
    hidden: bool = False
    sheet_open: bool = False
    health: Number = 10
    max_health: Number = 0
    focus: Number = 0
    max_focus: Number = 0
    reflexes: Number = 6
    die: Positive = 6
    wits: Positive = 6
    skills: Skills = Skills()
    own_levels: OwnLevels = ()
    # The keys of texts that are kept outside the state.
    note: Id = ""
    gm_note: Id = ""
    items: Many[Item] = ()
    money: Money = 0
    down: bool = False
    exhaustion: Number = 0
    crippled: Limbs = ()
    conditions: Few[Condition] = msgspec.field(default=(), name="effects")
    answers: Answers = Answers.ASK
    parked: bool = False
    at: Point | None = None
    out: Out | None = None
    arrival: Arrival | None = None
    # Has had first aid, and has lost no health since.
    treated: bool = False
    # A sheet without an icon gets one when it joins.
    icon: Icon | None = None
    portrait: PictureKey = ""

    id: Id = ""
    joined_as: OptionalName = ""
    turn: Turn = Turn()
    habit: Habit | None = None

    def __post_init__(self) -> None:
        if self.max_health < self.health:
            force_setattr(self, "max_health", self.health)
        if self.max_focus < self.focus:
            force_setattr(self, "max_focus", self.focus)

    @property
    def active(self) -> bool:
        return not (self.down or self.parked or self.out or self.arrival)

    @property
    def is_companion(self) -> bool:
        """Of the party, as far as the players know it."""
        return self.side is Side.PARTY and not self.hidden

    @property
    def spent(self) -> bool:
        """Whether health or focus has run out (G5)."""
        return self.health == 0 or (self.max_focus > 0 and self.focus == 0)

    @property
    def keeper(self) -> Id | None:
        """Whose secret this fighter's numbers are, or None if all players may see them (H4)."""
        return None if self.side is Side.PARTY or self.sheet_open else self.id

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.items if item.equipped and item.kind in WEAPON_KINDS]

    @property
    def held(self) -> list[Item]:
        """The weapons and shields in hand."""
        return [item for item in self.items if item.equipped and item.takes_a_hand]

    @property
    def lame(self) -> bool:
        return any(condition.name == Usual.LEG.word for condition in self.conditions)

    @property
    def in_cover(self) -> bool:
        return sum(condition.cover for condition in self.conditions) > 0

    def hands(self, house: HouseRules) -> int:
        """Those that a crippled arm has left it (E5)."""
        return max(0, house.hands - sum(each.name == Usual.ARM.word for each in self.conditions))

    @property
    def armour(self) -> Item | None:
        for item in self.items:
            if item.equipped and item.kind is Kind.ARMOUR:
                return item
        return None

    def own(self, key: Id) -> int:
        """Its level in one of the table's own skills or counters."""
        return dict(self.own_levels).get(key, 0)

    def best_held(self, kind: Kind) -> Item | None:
        held = [item for item in self.items if item.equipped and item.kind is kind]
        return max(held, key=lambda weapon: (weapon.bonus, weapon.damage)) if held else None

    def defence_skill(self, *, close: bool) -> Skill:
        """Dodge at a distance; up close, Melee with a melee weapon, else Unarmed (P3, C3)."""
        if not close:
            return Skill.DODGE
        for item in self.items:
            if item.equipped and item.kind is Kind.MELEE:
                return Skill.MELEE
        return Skill.UNARMED
