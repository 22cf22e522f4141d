"""Changing a table's options and house rules (K)."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from ..conditions import check_list, own_conditions
from ..gear import check_load
from ..model.conditions import ListedCondition, Trait
from ..model.events import Event, Value, event
from ..model.house_rules import HOUSE_WORDS, HouseRules, RepairLevels, WeaponIp
from ..model.items import Item, RepairClass, Speed, fitted
from ..model.own_values import OwnValue
from ..model.state import STASH, Options
from ..model.trader import TRADER
from ..play import Play
from ..wording.event_kinds import EventKind, Option, Part
from ..wording.labels import Labelled, Word
from ..wording.refusals import Reason, Refused
from .base import Command
from .changes import shown

ENTRY_NAMES: Mapping[type[Struct], type[Labelled]] = {WeaponIp: Speed, RepairLevels: RepairClass}
"""For the house rules that are tables, what their entries are called."""


_OPTION_WORDS = {option.value: option.word for option in Option if option is not Option.CONDITIONS}


class SetRules(Command, tag="set_options", frozen=True):
    """What is not given stays. `was` and `was_house` hold what the form showed."""

    options: Options | None = None
    house: HouseRules | None = None
    was: Options | None = None
    was_house: HouseRules | None = None

    def run(self, play: Play) -> None:
        before = play.state
        if self.was not in (None, before.options) or self.was_house not in (None, before.house):
            raise Refused(Reason.OPTIONS_CHANGED)
        options, house = self.options or before.options, self.house or before.house
        old, new = (own_conditions(play.preset, each) for each in (before.options, options))
        if new != old:
            check_list(new)
        changes = [
            *_changes(_OPTION_WORDS, before.options, options),
            *_list_changes(old, new),
            *_changes(HOUSE_WORDS, before.house, house),
        ]
        if (options, house) == (before.options, before.house):
            raise Refused(Reason.NO_CHANGE)
        play.change(options=options, house=house)
        if house != before.house:
            _take_effect(play)
        play.log(event(EventKind.OPTIONS_CHANGED, *changes))


def _take_effect(play: Play) -> None:
    play.state.check_no_fight()
    play.house.check()
    for holder in (STASH, *play.state.fighters, *([TRADER] if play.state.trader else [])):
        items = play.state.items_of(holder)
        play.set_items(holder, tuple(_refitted(item, play.house) for item in items))
    for fighter in play.state.fighters.values():
        check_load(play.house, fighter)


def _refitted(item: Item, house: HouseRules) -> Item:
    """No change of the rules destroys an item, or brings one back."""
    refitted = fitted(item, house)
    if item.destroyed:
        return replace(refitted, wear=refitted.wear_limit)
    if refitted.destroyed:
        raise Refused(Reason.WOULD_DESTROY, item=item.name, wear=item.wear)
    return refitted


def _changes(names: Mapping[str, Value], before: Struct, after: Struct) -> Iterator[Event]:
    for key, name in names.items():
        old, new = getattr(before, key), getattr(after, key)
        if old == new:
            continue
        if isinstance(old, Struct):
            assert isinstance(name, Word)
            entries = {entry.value: (name, entry.word) for entry in ENTRY_NAMES[type(old)]}
            yield from _changes(entries, old, new)
        elif key in (Option.SKILLS, Option.COUNTERS):
            yield event(EventKind.CHANGE, field=name, old=_names(old), new=_names(new))
        elif isinstance(old, tuple):
            yield from _rows(EventKind.ROW_REMOVED, name, [row for row in old if row not in new])
            yield from _rows(EventKind.ROW_ADDED, name, [row for row in new if row not in old])
        else:
            yield event(EventKind.CHANGE, field=name, old=shown(old), new=shown(new))


def _names(listed: tuple[ListedCondition | OwnValue, ...]) -> Value:
    return tuple(each.name for each in listed) or Part.NOTHING.word


def _list_changes(
    old: tuple[ListedCondition, ...], new: tuple[ListedCondition, ...]
) -> Iterator[Event]:
    if (before := _names(old)) != (after := _names(new)):
        yield event(EventKind.CHANGE, field=Option.CONDITIONS.word, old=before, new=after)
    known = {condition.name: condition for condition in old}
    for condition in new:
        was = known.get(condition.name, ListedCondition(name=condition.name))
        traits = {trait.value: (condition.name, trait.word) for trait in Trait}
        yield from _changes(traits, was, condition)


def _rows(kind: EventKind, field: Value, rows: list[Any]) -> Iterator[Event]:
    for row in rows:
        name, number = astuple(row) if isinstance(row, Struct) else row
        yield event(kind, field=field, name=name, number=number)
