"""States and events as they lie in the database: compressed JSON of a numbered format."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from sns_site.rules.events import Event
from sns_site.rules.fighters import Fighter
from sns_site.rules.items import Item
from sns_site.rules.state import State

T = TypeVar("T")
Upgrade = Callable[[Any], Any]

# To change what is stored, append an entry. For each type that changes (State, Events, Fighter,
# Item) it holds a function that turns the plain JSON of the present format into the next one.
UPGRADES: list[Mapping[object, Upgrade]] = []
FORMAT = 1 + len(UPGRADES)
Events = tuple[Event, ...]


class NewerFormat(Exception):
    """The data was written by a later version of this program."""


class PackedState(msgspec.Struct, frozen=True, array_like=True):
    data: bytes
    format: int = FORMAT


def pack(value: State | Sequence[Event]) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=3)


def opened(table_id: str, packed: PackedState) -> State:
    """Command, push and page all ask for a table's newest state, which is so unpacked once."""
    newest = _newest(table_id)
    if (state := newest.get(packed)) is None:
        state = read_state(zlib.decompress(packed.data), packed.format)
        newest.clear()
        newest[packed] = state
    return state


@lru_cache(maxsize=512)
def _newest(_table_id: str) -> dict[PackedState, State]:
    return {}


def unpack_events(packed: bytes, written_in: int) -> Events:
    return read_events(zlib.decompress(packed), written_in)


def read_state(json: bytes, written_in: int) -> State:
    return _read(json, State, written_in)


def read_events(json: bytes, written_in: int) -> Events:
    return _read(json, Events, written_in)


def read_fighter(json: bytes, written_in: int) -> Fighter:
    return _read(json, Fighter, written_in)


def read_item(json: bytes, written_in: int) -> Item:
    return _read(json, Item, written_in)


def _read(json: bytes, kind: type[T], written_in: int) -> T:
    if written_in > FORMAT:
        raise NewerFormat(written_in)
    for upgrades in UPGRADES[written_in - 1 :]:
        if upgrade := upgrades.get(kind):
            json = msgspec.json.encode(upgrade(msgspec.json.decode(json)))
    return msgspec.json.decode(json, type=kind)
