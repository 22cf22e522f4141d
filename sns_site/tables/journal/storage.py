"""States and events as they lie in the database: compressed JSON of a numbered format."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from sns_site.rules.model.events import Event, Events, plain
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.rules.model.state import State
from sns_site.rules.wording.labels import Labelled
from sns_site.rules.wording.labels import gettext_noop as _
from sns_site.rules.wording.refusals import Reason, Refused

from .upgrades import events_to_2, fighter_to_2, item_to_2, state_to_2

T = TypeVar("T")
Upgrade = Callable[[Any], Any]

# To change what is stored, append an entry. For each type that changes (State, Events, Fighter,
# Item) it holds a function that turns the plain JSON of the present format into the next one.
UPGRADES: list[Mapping[object, Upgrade]] = [
    {State: state_to_2, Events: events_to_2, Fighter: fighter_to_2, Item: item_to_2},
]
FORMAT = 1 + len(UPGRADES)


class NewerFormat(Exception):
    """The data was written by a later version of this program."""


class Unreadable(Exception):
    """A stored state or step is damaged."""


class Loss(Labelled, stored_as="Loss"):
    """What the log says in place of something that is damaged."""

    STEP = "step", _("The record of this step is damaged, so its lines are missing.")
    AWAITED_DICE = (
        "awaited-dice",
        _("The latest save was damaged. At most a roll that waited for a real die is missing."),
    )
    LATEST_STEPS = (
        "latest-steps",
        _(
            "The latest save was damaged, so the table is back at an earlier one. "
            "What is missing is marked as taken back."
        ),
    )
    EVERY_STATE = (
        "every-state",
        _(
            "Every save was damaged, so the chosen rules, the fighters and their gear are missing. "
            "Log, catalogue and library are kept."
        ),
    )


def is_corruption(error: BaseException) -> bool:
    """Whether a database error says that SQLite's file is damaged."""
    name = getattr(error.__cause__, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def pack(value: State | Sequence[Event]) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=3)


def as_stored(state: State, earlier: State) -> State:
    """The state as it would be read again, which checks its limits before it is saved.

    Fighters that it shares with an earlier stored state are left as they are.
    """
    changed = {who: f for who, f in state.fighters.items() if f is not earlier.fighters.get(who)}
    try:
        read = read_state(msgspec.json.encode(replace(state, fighters=changed)), FORMAT)
    except msgspec.ValidationError as error:
        raise Refused(Reason.PAST_A_LIMIT, cause=str(error)) from None
    return replace(read, fighters=state.fighters | read.fighters)


def unpack_state(packed: bytes, written_in: int) -> State:
    """Raises `Unreadable`."""
    return _unpack(packed, State, written_in)


def unpack_events(packed: bytes | memoryview, written_in: int) -> Events:
    """A damaged step says so, and leaves the rest of the log readable."""
    try:
        return _unpack(packed, Events, written_in)
    except Unreadable:
        return (plain(Loss.STEP.word),)


def read_state(json: bytes, written_in: int) -> State:
    return _read(json, State, written_in)


def read_events(json: bytes, written_in: int) -> Events:
    return _read(json, Events, written_in)


def read_fighter(json: bytes, written_in: int) -> Fighter:
    return _read(json, Fighter, written_in)


def read_item(json: bytes, written_in: int) -> Item:
    return _read(json, Item, written_in)


def _unpack(packed: bytes | memoryview, kind: type[T], written_in: int) -> T:
    if written_in > FORMAT:
        raise NewerFormat(written_in)
    try:
        # SQLite lets any column hold any type, so a damaged one may not even be bytes.
        json = zlib.decompress(packed)
    except (zlib.error, TypeError) as error:
        raise Unreadable from error
    try:
        return _read(json, kind, written_in)
    except msgspec.DecodeError as error:
        raise Unreadable from error


def _read(json: bytes, kind: type[T], written_in: int) -> T:
    if written_in > FORMAT:
        raise NewerFormat(written_in)
    for upgrades in UPGRADES[written_in - 1 :]:
        if upgrade := upgrades.get(kind):
            try:
                json = msgspec.json.encode(upgrade(msgspec.json.decode(json)))
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                # An upgrade trusts the old format's shape, which only damage breaks.
                raise msgspec.ValidationError(f"not format {written_in}: {error!r}") from None
    return msgspec.json.decode(json, type=kind)
