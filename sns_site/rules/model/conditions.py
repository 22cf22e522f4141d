"""What is on a fighter for a while, such as cover or bleeding (E1)."""

from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from .limits import Id, Name, Positive, Signed
from .record import Record


class Usual(Labelled, stored_as="Condition"):
    """The conditions that the app supplies."""

    COVER = "cover", _("In cover")
    PRONE = "prone", _("Prone")
    DAZED = "dazed", _("Dazed")
    HELD = "held", _("Held")
    BLEEDING = "bleeding", _("Bleeding")
    BURNING = "burning", _("Burning")
    ARM = "arm", _("Crippled arm")
    LEG = "leg", _("Crippled leg")


LIMBS = (Usual.ARM, Usual.LEG)
_USUAL_WORDS = {usual.value: usual.word for usual in Usual}


def condition_name(key: str) -> str | Word:
    """The name of the condition that an item grants by this key."""
    return _USUAL_WORDS.get(key, key)


class Trait(Labelled, stored_as="Trait"):
    """What the values of a listed condition are called."""

    ATTACK = "attack", _("Attack")
    DEFENCE = "defence", _("Defence")
    COVER = "cover", _("Cover")
    IP = "ip", _("Extra IP")
    HEALTH = "health", _("Health")
    EVERY = "every", _("Interval")
    DURATION = "duration", _("Duration")
    ENDS_ON_MOVE = "ends_on_move", _("Ends on moving")


class ConditionNumbers(Record, frozen=True, kw_only=True):
    name: Name | Word
    attack: Signed = 0
    defence: Signed = 0
    cover: Signed = 0
    ip: Signed = 0
    health: Signed = 0
    # How often health changes. None is as often as the house rules say.
    every: Positive | None = None
    ends_on_move: bool = False

    @property
    def is_limb(self) -> bool:
        return any(self.name == limb.word for limb in LIMBS)


class ListedCondition(ConditionNumbers, frozen=True, kw_only=True):
    """An entry of the table's list."""

    duration: Positive | None = None

    @property
    def key(self) -> str:
        """What an item that grants it calls it."""
        name = self.name
        return name.key.rpartition(".")[2] if isinstance(name, Word) else name


class Condition(ConditionNumbers, frozen=True, kw_only=True):
    """One on a fighter. Its time counts from `since`, and it ends at `until`."""

    id: Id = ""
    since: int = 1
    until: int | None = None
    secret: bool = False

    @property
    def ends_with_the_fight(self) -> bool:
        return self.until is not None or self.name == Usual.COVER.word
