"""Terms that are stored by key and put into each reader's language only when shown."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from .limits import Id


def gettext_noop(message: str) -> str:
    """Mark a text for the message catalogue without importing Django."""
    return message


class Word(Struct, frozen=True, tag=True):
    """A reference to a labelled term, for places that may also hold users' own text."""

    key: Id

    @property
    def label(self) -> str:
        return _LABELS[self.key]


class Labelled(StrEnum):
    """An enum whose members are written as `value, English label`."""

    label: str
    word: Word

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        member.word = Word(f"{cls.__name__}.{value}")
        _LABELS[member.word.key] = label
        return member


_LABELS: dict[str, str] = {}
