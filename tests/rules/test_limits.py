"""Every stored text and list has a limit, found by walking the types."""

import pytest
from msgspec import Struct, inspect

from sns_site.rules.model.events import Events
from sns_site.rules.model.state import State
from sns_site.rules.presets import any_command

SIZED = inspect.StrType, inspect.BytesType, inspect.CollectionType, inspect.DictType
SMALL = inspect.IntType, inspect.BoolType, inspect.NoneType, inspect.EnumType, inspect.LiteralType


def unbounded(kind, path="", seen=None):
    seen = set() if seen is None else seen
    match kind:
        case inspect.StructType() if kind.cls not in seen:
            seen.add(kind.cls)
            for field in kind.fields:
                yield from unbounded(field.type, f"{kind.cls.__name__}.{field.name}", seen)
        case inspect.Metadata():
            yield from unbounded(kind.type, path, seen)
        case inspect.UnionType():
            for each in kind.types:
                yield from unbounded(each, path, seen)
        case inspect.TupleType():
            for each in kind.item_types:
                yield from unbounded(each, path, seen)
        case _ if isinstance(kind, SIZED):
            parts = [getattr(kind, name, None) for name in ("key_type", "item_type", "value_type")]
            # Keys and members of a set are distinct, so an enum bounds them.
            distinct = isinstance(kind, inspect.FrozenSetType | inspect.DictType)
            first = next(filter(None, parts), None)
            if kind.max_length is None and not (distinct and isinstance(first, inspect.EnumType)):
                yield path
            for part in filter(None, parts):
                yield from unbounded(part, path, seen)
        case _ if not isinstance(kind, (*SMALL, inspect.StructType)):
            yield path


@pytest.mark.parametrize(
    "stored", [State, Events, any_command()], ids=["state", "events", "commands"]
)
def test_every_text_and_list_has_a_limit(stored):
    assert list(unbounded(inspect.type_info(stored), "itself")) == []


class Loose(Struct):
    names: dict[int, list[str]]


def test_the_walk_finds_what_has_none():
    assert list(unbounded(inspect.type_info(Loose))) == ["Loose.names"] * 3
