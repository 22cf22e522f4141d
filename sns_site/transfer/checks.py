"""What must hold, beyond the types, for a table to be shown and played. Raises `ValueError`."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from string import Formatter

from msgspec import Struct
from msgspec.structs import astuple, replace

from sns_site.rules.actions.base import TimedAction
from sns_site.rules.model.dice import BY_GM
from sns_site.rules.model.events import Event, Sum
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.limits import MAX_FIGHTERS, MAX_ITEMS, MAX_NUMBER, MAX_POOL
from sns_site.rules.model.points import is_on_field
from sns_site.rules.model.state import Fight, PendingRoll, State
from sns_site.rules.presets import PRESETS, read_command
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.refusals import Refused

MAX_DEPTH = 20
LARGEST_NUMBER = 10**12
_ID = re.compile(r"([0-9]{1,13})-[0-9]{1,9}")
_NESTING = Struct, tuple, list, dict, frozenset


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def require_distinct(values: Iterable[object], what: str) -> None:
    for value, count in Counter(values).most_common(1):
        require(count == 1, f"{what} {value!r} is used twice")


def check_time(time: datetime | None) -> None:
    require(time is None or 2000 <= time.year < 3000, "a time is out of range")


def check_values(value: object, depth: int = 0) -> None:
    """Whatever it is part of, each sum and event must be one that can be put into words."""
    if isinstance(value, str):
        require("\0" not in value, "a text holds a null character")
    elif isinstance(value, int):
        require(abs(value) <= LARGEST_NUMBER, "a number is too large")
    elif isinstance(value, _NESTING):
        require(depth < MAX_DEPTH, "it is nested too deeply")
        if isinstance(value, Struct):
            _check_wording(value)
            value = astuple(value)
        elif isinstance(value, dict):
            value = (*value, *value.values())
        for part in filter(None, value):
            check_values(part, depth + 1)


def _check_wording(value: Struct) -> None:
    if isinstance(value, Event):
        check_values(value.values.get("sentence"))
        if missing := _blanks(value.sentence) - value.values.keys():
            raise ValueError(f"the event `{value.kind}` lacks `{min(missing)}`")
    elif isinstance(value, Sum):
        require(value.terms, "a sum has no terms")


@cache
def _blanks(sentence: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(sentence) if name)


def check_state(state: State, version: int) -> None:
    require(state.rules in PRESETS, f"unknown rules {state.rules!r}")
    # Work that ends on a full table may split a stack past the limit.
    require(state.item_count <= MAX_ITEMS + MAX_FIGHTERS, f"more than {MAX_ITEMS} items")
    if trader := state.trader:
        require(bool(trader.packed) == bool(state.fight), "a trader is packed up only in a fight")
        state = replace(state, trader=trader.unpacked())
    check_values(state)
    check_house(state.house)
    require(min((state.serial, *state.highest_numbers.values())) >= 0, "a counter is negative")
    _check_ids(state)
    require_distinct((fighter.name for fighter in state.fighters.values()), "the name")
    for who, fighter in state.fighters.items():
        require(who == fighter.id, f"{fighter.name} is listed under another id")
        _check_turn(PRESETS[state.rules], fighter)
    if state.fight:
        _check_fight(state, state.fight)
    require_distinct((each.id for each in state.pending_rolls + state.lapsed_rolls), "the id")
    for pending in state.pending_rolls + state.lapsed_rolls:
        _check_pending_roll(pending, version)
    for pending in state.pending_rolls:
        present = pending.roll.who in pending.fighters and {BY_GM, *state.fighters} >= {
            *pending.fighters
        }
        require(present, "an open roll's fighter is not at the table")


def check_house(house: HouseRules) -> None:
    try:
        house.check()
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


def _check_ids(state: State) -> None:
    """New ids are made from the serial, so none may lie ahead of it."""
    fight = state.fight or Fight()
    wares = state.trader.wares if state.trader else ()
    ids = [each.id for part in (state.stash, wares, fight.attacks, fight.markers) for each in part]
    for fighter in state.fighters.values():
        ids += [fighter.id, *(i.id for i in fighter.items), *(e.id for e in fighter.conditions)]
    require_distinct(ids, "the id")
    for each in ids:
        match = _ID.fullmatch(each)
        require(match and int(match[1]) <= state.serial, f"the id {each!r} was never given out")


def _check_turn(preset: Preset, fighter: Fighter) -> None:
    turn, work = fighter.turn, fighter.turn.work
    places = (fighter.at, *((work.run.start, work.run.end) if work and work.run else ()))
    require(all(map(is_on_field, filter(None, places))), f"{fighter.name} is off the field")
    possible = min(turn.next, turn.owed) >= 0 and 0 <= turn.actions <= MAX_NUMBER
    require(possible, f"{fighter.name} has an impossible place on the clock")
    if work:
        action = preset.decoder.decode(work.command)
        check_values(action)
        possible = isinstance(action, TimedAction) and action.who == fighter.id
        possible &= 0 <= work.paid <= work.cost and 0 <= work.rolled <= MAX_NUMBER
        require(possible, f"{fighter.name} is in the middle of an impossible action")


def _check_fight(state: State, fight: Fight) -> None:
    require(min(fight.now, fight.public_now) >= 0, "the clock is negative")
    for attack in fight.attacks:
        require(attack.target in state.fighters, "an open attack's target is not at the table")
        hit = {blow.target for blow in attack.blows}
        require(hit == {attack.target}, "an open attack's blows do not match its target")


def _check_pending_roll(pending: PendingRoll, version: int) -> None:
    roll, asked = pending.roll, re.fullmatch(r"q([0-9]{1,10})(-[0-9]{1,4})?", pending.id)
    in_order = asked and max(int(asked[1]), pending.version) <= version and pending.asked > 0
    require(in_order, "an open roll was never asked for")
    possible = 1 <= roll.sides <= MAX_NUMBER and 0 <= (roll.pool or 0) <= MAX_POOL
    require(possible, "an open roll has impossible dice")
    check_values(read_command(pending.command))
