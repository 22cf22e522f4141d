"""What an import or a copy would add and change, for its preview."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

# What is new destroys nothing, so a long list of it may be cut short.
MOST_NEW_SHOWN = 50


class Comparison(Struct, Generic[T], frozen=True):
    """Each pair is what the table has, and what comes in under that name."""

    new: list[T]
    differing: list[tuple[T, T]]
    same: list[tuple[T, T]]


def compare(
    present: Iterable[T],
    incoming: Iterable[T],
    name: Callable[[T], str],
    content: Callable[[T], object],
) -> Comparison[T]:
    """Where several share a name, equal ones are paired first, and the others in their order."""
    unpaired = defaultdict(list)
    for each in present:
        unpaired[name(each).casefold()].append((content(each), each))
    found: Comparison[T] = Comparison([], [], [])
    unequal = []
    for each in incoming:
        namesakes, wanted = unpaired[name(each).casefold()], content(each)
        at = next((i for i, (held, _row) in enumerate(namesakes) if held == wanted), None)
        if at is None:
            unequal.append((namesakes, each))
        else:
            found.same.append((namesakes.pop(at)[1], each))
    for namesakes, each in unequal:
        if namesakes:
            found.differing.append((namesakes.pop(0)[1], each))
        else:
            found.new.append(each)
    return found


class Difference(Struct, frozen=True):
    label: str
    old: str
    new: str


class ComparisonText(Struct, frozen=True):
    """A comparison in words."""

    new: list[tuple[str, str]]
    new_count: int
    differing: list[tuple[str, list[Difference]]]
    same_count: int


def preview(
    found: Comparison[T],
    name: Callable[[T], str],
    summary: Callable[[T], str],
    values: Callable[[T], Mapping[str, str]],
) -> ComparisonText:
    def differences(old: Mapping[str, str], new: Mapping[str, str]) -> list[Difference]:
        rows = (Difference(label, old[label], new[label]) for label in old if label in new)
        return [row for row in rows if row.old != row.new]

    return ComparisonText(
        new=[(name(each), summary(each)) for each in found.new[:MOST_NEW_SHOWN]],
        new_count=len(found.new),
        differing=[(name(b), differences(values(a), values(b))) for a, b in found.differing],
        same_count=len(found.same),
    )


def fingerprint(*shown: object) -> str:
    """A form sends it back, so that nothing is saved but what its preview showed."""
    return sha256(msgspec.json.encode(shown, order="deterministic")).hexdigest()
