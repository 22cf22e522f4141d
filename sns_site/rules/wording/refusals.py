"""Why a well-formed command is not allowed."""

from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from .labels import Word
from .labels import gettext_noop as _

if TYPE_CHECKING:
    from ..model.events import Value


class Reason(Enum):
    GM_ONLY = _("Only the GM can do that.")
    NOT_YOURS = _("That is not your character.")
    PAUSED = _("The fight is paused.")
    STALE = _("The table has moved on since your screen showed that.")
    CHANGED_MEANWHILE = _("{field} was changed to {value} in the meantime.")
    NO_CHANGE = _("That would change nothing.")
    NOTHING_TO_UNDO = _("There is nothing to undo.")
    NOTHING_TO_REDO = _("There is nothing to redo.")
    IMPOSSIBLE_ROLL = _("That roll cannot show {value}, only {lowest} to {highest}.")
    TOO_MANY_FIGHTERS = _("A table holds at most {limit} fighters.")
    TOO_MANY_ITEMS = _("A table holds at most {limit} items.")
    BAD_VALUE = _("That value is not possible: {cause}")

    PAST_A_LIMIT = _("That is more than a table can hold: {cause}")
    TOO_MANY_OWN_ITEMS = _("A player's pack holds at most {limit} stacks.")
    ABOVE_MAXIMUM = _("{field} cannot be {value}: {maximum} is {limit}.")
    NO_EDITS = _("At this table only the GM changes sheets.")
    NO_EDITS_NOW = _("During a fight only the GM changes sheets.")
    OPTIONS_CHANGED = _("The options were changed in the meantime. Check them, and save again.")
    BAD_STEPS = _("{field} needs a row that starts at 0, and no start twice.")
    WOULD_DESTROY = _("That would destroy {item}, whose wear is {wear}. Lower that first.")
    SURPRISED = _("{who} is surprised, and cannot act before round 2.")
    TOO_FEW_ACTIONS = _("{who} has too few actions left for that.")
    LISTED_ALREADY = _("There is a condition called {name} already.")
    UNLISTED = _("The GM has changed the list. Choose the action again.")

    NO_FIGHT = _("No fight is running.")
    IN_FIGHT = _("Not during a fight.")
    NOBODY_STANDS = _("Add a fighter who can fight first.")
    NO_PARTY = _("The party has nobody who can fight.")
    NO_ENEMIES = _("There is no enemy who can fight.")
    OTHER_CLOCK = _("This table's rules have no such action.")
    NO_SUCH_FIGHTER = _("That fighter is not at the table.")
    DOWN = _("{who} is down.")
    PARKED = _("{who} is parked.")
    ROLL_FIRST = _("{who} is waiting for a roll.")
    ALREADY_ROLLING = _("That is waiting for a die already.")
    TOO_MANY = _("There can be at most {limit} of these.")
    IN_THE_PAST = _("Choose a time after {now}.")
    NOT_DUE = _("It is not {who}'s turn.")
    NOBODY_AHEAD = _("Nobody is ahead of the clock.")
    ANSWER_FIRST = _("{who} must answer an attack first.")
    NOTHING_TO_ANSWER = _("{who} has no attack to answer now.")
    NOT_BUSY = _("{who} has no unfinished action.")
    HANDS_FULL = _("With {item} in both hands, {who} cannot defend and carry on.")
    SPRINTING = _("{who} cannot defend and keep sprinting.")
    CANNOT_PASS = _("Passing is free only after a late defence.")
    TOO_SHORT = _("That takes at least {least} IP.")
    TOO_FAR = _("This action allows a walk of {metres} m at most.")
    OFF_THE_FIELD = _("The field ends {metres} m from its middle.")
    NO_POSITION = _("{who} has no place on the field.")
    NO_POINT = _("Choose where to.")
    GOES_NOWHERE = _("That is where {who} stands.")
    ONLY_MOVES_MOVE = _("In rounds, only a move changes a fighter's place.")
    MOVE_TOO_FAR = _("A move covers {metres} m at most.")
    OUT_OF_REACH = _("{whom} is {metres} m away, out of reach.")
    NOT_ADJACENT = _("{whom} is more than {metres} m from the first target.")
    OWN_BLAST = _("The blast would catch {who} too.")
    NO_BLAST = _("Only a grenade is thrown at a spot, and then at no target.")
    TARGET_MOVED = _("{whom} has just moved. Look again.")
    LAME = _("{who} cannot sprint on a crippled leg.")
    NO_COVER = _("There is no cover to take in this fight.")
    OUT = _("{who} is out of the fight.")
    UNHURT = _("{whom} is not hurt.")
    TREATED = _("{whom} has had first aid since last being hurt.")
    NO_USE = _("{item} neither heals nor grants a condition.")
    NO_ACTIONS = _("{who} has no action left this round.")
    ONE_ATTACK = _("{who} has already attacked this round.")

    SELF_ATTACK = _("{who} cannot be their own target.")
    TARGET_DOWN = _("{who} is already down.")
    ONE_TARGET = _("This attack has one target.")
    TARGET_PER_SHOT = _("Name one target, or one for each of the {shots} shots.")
    NO_SUCH_MODE = _("{item} does not allow this mode: {mode}.")
    CANNOT_AIM = _("This attack cannot be aimed.")
    NOT_IN_HAND = _("{item} is not in hand.")
    JAMMED = _("{item} is jammed. Reload to clear it.")
    TOO_FEW_ROUNDS = _("Too few rounds in {item}: {loaded} of {needed}.")
    NOTHING_TO_RELOAD = _("There is no weapon in hand that can be reloaded.")
    FULLY_LOADED = _("{item} is fully loaded.")
    NOTHING_TO_UNLOAD = _("{item} holds no rounds to take out.")
    NO_AMMO = _("There is no ammunition in the pack: {ammo}.")

    ITEM_GONE = _("That item is no longer there.")
    DESTROYED = _("{item} is destroyed.")
    NOT_EQUIPPABLE = _("{item} can be neither wielded nor worn.")
    TOO_MUCH_EQUIPPED = _("{who} has {hands} hands for weapons, and wears one armour.")
    TOO_FEW_IN_STACK = _("The stack of {item} holds only {count}.")
    NOT_YOURS_TO_TAKE = _("You can take only from the stash, or from a companion who is down.")
    NOTHING_TO_LOOT = _("The fallen enemies carry nothing.")
    WEAR_UNKNOWN = _("The wear of {item} is unknown. Appraise it first.")
    ALREADY_APPRAISED = _("{who} has already tried to appraise {item}.")
    NOT_WORN = _("{item} has no wear to repair.")
    NO_REPAIR_CLASS = _("{item} has no repair class.")
    ALREADY_A_PART = _("{item} is a spare part already.")
    LACKS_SKILL = _("{who} needs {skill} {level}.")
    LACKS_TOOL = _("{who} needs a tool of level {level}.")
    LACKS_PART = _("{who} needs {count} {part}.")


class Refused(Exception):
    """Raised anywhere inside the rules; `apply` hands it back as its result."""

    def __init__(self, reason: Enum, **values: "Value") -> None:
        """An action can give its own reasons, with an enum of its own in place of `Reason`."""
        super().__init__(reason.name, values)
        self.reason = reason
        self.values = values

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from the process that played a simulated fight."""
        return partial(Refused, self.reason, **self.values), ()

    def __str__(self) -> str:
        """In English, for where there is no reader's language."""
        words = {key: value.label for key, value in self.values.items() if isinstance(value, Word)}
        return str(self.reason.value).format_map(self.values | words)
