"""Terms that are stored by key and put into each reader's language only when shown."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from ..model.limits import Id


def gettext_noop(message: str) -> str:
    """Mark a text for the message catalogue without importing Django."""
    return message


class Word(Struct, frozen=True, tag="Word"):
    """A reference to a labelled term, for places that may also hold users' own text."""

    key: Id

    def __post_init__(self) -> None:
        if self.key not in LABELS:
            raise ValueError(f"unknown term {self.key!r}")

    @property
    def label(self) -> str:
        return LABELS[self.key]


class Labelled(StrEnum):
    """An enum whose members are written as `value, English label`.

    A member is stored as its value, or as a `Word` whose key is `stored_as`, a dot and the value.
    """

    label: str
    word: Word

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    def __init_subclass__(cls, *, stored_as: str) -> None:
        for member in cls:
            member.word = new_word(f"{stored_as}.{member.value}", member.label)


def new_word(key: str, label: str) -> Word:
    LABELS[key] = label
    return Word(key)


LABELS: dict[str, str] = {}
