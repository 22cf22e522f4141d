"""Skills and counters that a table adds to its sheets."""

from typing import Annotated

from msgspec import Meta

from .limits import MAX_LISTED, Name
from .record import Record

MAX_COUNT = 999_999

# No skill or field of the rules begins like this, so one name can stand for any of them.
OwnKey = Annotated[str, Meta(max_length=70, pattern=r"\Aown-[a-z0-9_-]+\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
OwnLevels = Annotated[tuple[tuple[OwnKey, Count], ...], Meta(max_length=2 * MAX_LISTED)]


class OwnValue(Record, frozen=True):
    """Sheets keep it under its key, so that it can be renamed."""

    key: OwnKey
    name: Name
