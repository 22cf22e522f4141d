"""How much a table holds. Every limit lies well above real play."""

from typing import Annotated

from msgspec import Meta

MAX_FIGHTERS = 150
MAX_ITEMS = 2000
MAX_LISTED = 40
MAX_NAME = 80
MAX_NOTE = 500
MAX_NUMBER = 9999
MAX_TICK = 999_999

_ONE_LINE = r"\A[^\x00-\x1f\x7f]*\Z"

Id = Annotated[str, Meta(max_length=MAX_NAME)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=_ONE_LINE)]
OptionalName = Annotated[str, Meta(max_length=MAX_NAME, pattern=_ONE_LINE)]
Note = Annotated[str, Meta(max_length=MAX_NOTE, pattern=_ONE_LINE)]
Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Signed = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Tick = Annotated[int, Meta(ge=0, le=MAX_TICK)]
