"""A state as the flat facts that scenarios print and expect."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..model.items import Item
from ..model.state import STASH, State
from ..model.trader import TRADER
from ..presets import PRESETS
from ..wording.refusals import Refused
from .files import Played, items_named

Facts = dict[str, Any]


def facts_of(state: State) -> Facts:
    clock = PRESETS[state.rules].clock
    facts: Facts = {
        clock.unit: state.fight.now if state.fight else 0,
        "due": [fighter.name for fighter in clock.due(state)] if state.fight else [],
        "waiting": [fighter.name for fighter in clock.waiting(state)] if state.fight else [],
    }
    for fighter in state.fighters.values():
        turn = fighter.turn
        own = {
            "next": turn.next,
            "actions": turn.actions,
            "busy": turn.work is not None,
            "metres": turn.metres,
            "health": fighter.health,
            "focus": fighter.focus,
            "money": fighter.money,
            "down": fighter.down,
            "crippled": len(fighter.crippled) + sum(each.is_limb for each in fighter.conditions),
            "at": fighter.at and list(fighter.at),
            "effects": len(fighter.conditions),
        }
        facts |= {f"{fighter.name}.{key}": value for key, value in own.items()}
        facts |= _item_facts(fighter.name, fighter.items)
    facts |= _item_facts(TRADER, state.trader.unpacked().wares if state.trader else ())
    return facts | {f"{STASH}.money": state.stash_money} | _item_facts(STASH, state.stash)


def _item_facts(holder: str, items: tuple[Item, ...]) -> Facts:
    facts: Facts = {}
    for name in dict.fromkeys(item.name for item in items):
        stacks = items_named(items, name)
        item = stacks[0]
        own = {
            "count": sum(stack.count for stack in stacks),
            "wear": item.wear,
            "destroyed": item.destroyed,
            "jammed": item.jammed,
            "loaded": item.loaded,
            "protection": item.present_protection,
        }
        facts |= {f"{holder}/{name}.{key}": value for key, value in own.items()}
    return facts


def step_facts(start: State, steps: Iterable[Played]) -> Iterator[tuple[Played, Facts]]:
    """The facts after each step. An item that was there once, or is expected, counts 0."""
    facts = facts_of(start)
    for played in steps:
        counts = (key for key in (*facts, *(played.step.expect or ())) if key.endswith(".count"))
        refused = isinstance(played.outcome, Refused)
        facts = {"refused": refused} | dict.fromkeys(counts, 0) | facts_of(played.state)
        yield played, facts


def differences(played: Played, facts: Facts) -> list[str]:
    if played.step.expect is None:
        return []
    return [
        f"{key} is {facts.get(key, 'absent')!r}, expected {value!r}"
        for key, value in ({"refused": False} | played.step.expect).items()
        if key not in facts or facts[key] != value
    ]
