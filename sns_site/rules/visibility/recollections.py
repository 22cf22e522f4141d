"""An attack that is answered in a later step is told there again, so that one card shows it all."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from ..model.events import Event, event
from ..model.state import OpenAttack, State
from ..wording.event_kinds import EventKind

_SHOTS = (EventKind.SHOOTS, EventKind.MISSES)
_MISHAPS = (EventKind.JAMS, EventKind.BREAKS)


def with_attacks_told(before: State, after: State, events: Sequence[Event]) -> State:
    """The attacks that a step's events have left open keep what was told of them."""
    if not (before.fight and after.fight and after.fight.attacks):
        return after
    older = {attack.id for attack in before.fight.attacks}
    attacks = (
        attack if attack.id in older else replace(attack, told=_told(after, attack, events))
        for attack in after.fight.attacks
    )
    return replace(after, fight=replace(after.fight, attacks=tuple(attacks)))


def recollections(before: State, after: State) -> tuple[Event, ...]:
    """One for each attack that a step has closed. Its events keep the secrecy of their moment."""
    if not (before.fight and after.fight):
        return ()
    still_open = {attack.id for attack in after.fight.attacks}
    return tuple(
        event(
            EventKind.RECALLED,
            *attack.told,
            who=attack.blows[0].attacker_name,
            whom=after.fighters[attack.target],
        )
        for attack in before.fight.attacks
        if attack.told and attack.id not in still_open and attack.target in after.fighters
    )


def _told(state: State, attack: OpenAttack, events: Sequence[Event]) -> tuple[Event, ...]:
    """Its announcement without any targets, its shots at this one, and its weapon's mishaps."""
    who, whom = attack.blows[0].attacker_name, state.fighters[attack.target].name
    for place, first in enumerate(events):
        if first.kind is EventKind.ATTACKS and first.values["who"] == who:
            rest = takewhile(lambda each: each.values.get("who") == who, events[place + 1 :])
            own = (
                each
                for each in rest
                if each.kind in _MISHAPS or (each.kind in _SHOTS and each.values["whom"] == whom)
            )
            bare = {"kind": EventKind.ATTACKS_NOBODY, "values": {"who": who}}
            return replace(first, keeper=None, cover=None, **bare), *own
    return ()
