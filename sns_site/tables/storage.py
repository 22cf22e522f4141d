"""States and events as they lie in the database: compressed JSON of a numbered format."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from sns_site.rules.events import Event
from sns_site.rules.state import State

T = TypeVar("T")
Upgrade = Callable[[Any], Any]

# To change what is stored, append a function to each list that turns the plain JSON of the
# present format into the next one.
STATE_UPGRADES: list[Upgrade] = []
EVENT_UPGRADES: list[Upgrade] = []
FORMAT = 1 + len(STATE_UPGRADES)


class NewerFormat(Exception):
    """The data was written by a later version of this program."""


def pack(value: State | Sequence[Event]) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=3)


def unpack_state(packed: bytes, written_in: int) -> State:
    return read_state(zlib.decompress(packed), written_in)


def unpack_events(packed: bytes, written_in: int) -> tuple[Event, ...]:
    return read_events(zlib.decompress(packed), written_in)


def read_state(json: bytes, written_in: int) -> State:
    return _read(json, State, written_in, STATE_UPGRADES)


def read_events(json: bytes, written_in: int) -> tuple[Event, ...]:
    return _read(json, tuple[Event, ...], written_in, EVENT_UPGRADES)


def _read(json: bytes, kind: type[T], written_in: int, upgrades: list[Upgrade]) -> T:
    if written_in > FORMAT:
        raise NewerFormat(written_in)
    for upgrade in upgrades[written_in - 1 :]:
        json = msgspec.json.encode(upgrade(msgspec.json.decode(json)))
    return msgspec.json.decode(json, type=kind)
