"""How much a table holds. Every limit lies well above real play."""

from typing import Annotated, TypeVar

from msgspec import Meta

MAX_FIGHTERS = 150
MAX_ITEMS = 2000
# How many stacks a player can bring into their own pack, so that none can fill the table.
MAX_OWN_ITEMS = 300
MAX_WARES = 1000
MAX_LISTED = 40
MAX_POOL = 40
MAX_SHOTS = 6
MAX_NAME = 80
MAX_NOTE = 500
MAX_NUMBER = 9999
MAX_TICK = 999_999
MAX_MONEY = 999_999_999
MAX_EVENTS = 20_000
MAX_COMMAND = 2_000_000

ONE_LINE = r"\A[^\x00-\x1f\x7f]*\Z"

T = TypeVar("T")
K = TypeVar("K")

Id = Annotated[str, Meta(max_length=MAX_NAME)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=ONE_LINE)]
OptionalName = Annotated[str, Meta(max_length=MAX_NAME, pattern=ONE_LINE)]
Note = Annotated[str, Meta(max_length=MAX_NOTE, pattern=ONE_LINE)]
Text = Annotated[str, Meta(max_length=MAX_NOTE)]
Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Signed = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Money = Annotated[int, Meta(ge=0, le=MAX_MONEY)]
Tick = Annotated[int, Meta(ge=0, le=MAX_TICK)]

Few = Annotated[tuple[T, ...], Meta(max_length=MAX_LISTED)]
# Room for one of each item at the fullest table, on which ending work may still split stacks.
Many = Annotated[tuple[T, ...], Meta(max_length=2 * MAX_ITEMS)]
PerFighter = Annotated[tuple[T, ...], Meta(max_length=MAX_FIGHTERS)]
Keyed = Annotated[dict[K, T], Meta(max_length=MAX_ITEMS)]
