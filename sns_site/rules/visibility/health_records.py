"""How a step left the fighters. Stored with its events, since old states are not kept."""

from collections.abc import Iterable

from ..model.events import Event, event
from ..model.fighters import Fighter
from ..model.state import State
from ..wording.event_kinds import EventKind
from .view import vigour_of


def health_records(before: State, after: State) -> tuple[Event, ...]:
    """Everyone as a fight begins, and from then on only those who have changed."""
    if after.fight is None:
        return ()
    known = before.fighters if before.fight else {}
    found = (
        _record(known.get(who), fighter)
        for who, fighter in after.fighters.items()
        if fighter is not known.get(who)
    )
    return tuple(filter(None, found))


def told(events: Iterable[Event]) -> list[Event]:
    """The events that are lines of the log."""
    return [each for each in events if each.kind not in (EventKind.STANDING, EventKind.RECALLED)]


def _record(old: Fighter | None, new: Fighter) -> Event | None:
    looks_changed = old is None or _looks(old) != _looks(new)
    if old and not looks_changed and (old.health, old.max_health) == (new.health, new.max_health):
        return None
    return event(
        EventKind.STANDING,
        keeper=new.keeper,
        # Even a cover that says nothing new would tell that damage got through (H4).
        cover=event(EventKind.STANDING, who=new, id=new.id, side=new.side, vigour=vigour_of(new))
        if looks_changed
        else None,
        who=new,
        id=new.id,
        side=new.side,
        vigour=vigour_of(new),
        health=new.health,
        full=new.max_health,
    )


def _looks(fighter: Fighter) -> tuple[object, ...]:
    return fighter.name, fighter.side, fighter.hidden, fighter.keeper, vigour_of(fighter)
