"""Conditions and the GM's markers end or happen when the clock gets there."""

from collections.abc import Callable

from msgspec.structs import replace

from .model.events import GM_ONLY, Event, event
from .model.fighters import Condition, Fighter
from .model.state import Marker
from .play import Play
from .wording.event_kinds import EventKind


def end_timed_conditions(play: Play) -> None:
    for fighter in list(play.state.fighters.values()):
        end_conditions(play, fighter, lambda condition: condition.until is not None)


def end_conditions(play: Play, fighter: Fighter, ends: Callable[[Condition], bool]) -> bool:
    ending = list(filter(ends, fighter.conditions))
    if ending:
        play.change_fighter(
            fighter.id, conditions=tuple(e for e in fighter.conditions if not ends(e))
        )
    for condition in ending:
        play.log(about_condition(EventKind.EFFECT_ENDS, fighter, condition))
    return bool(ending)


def about_condition(
    kind: EventKind, fighter: Fighter, condition: Condition, detail: Event | None = None
) -> Event:
    keeper = GM_ONLY if condition.secret else None
    return event(kind, detail, keeper=keeper, who=fighter, effect=condition.name)


def log_marker(play: Play, kind: EventKind, marker: Marker) -> None:
    keeper = GM_ONLY if marker.secret else None
    play.log(event(kind, keeper=keeper, marker=marker.name, time=marker.at))


def settle(play: Play, seen_before: int) -> None:
    """Deal with all that the clock has passed since players saw `seen_before`."""
    fight = play.state.running
    if afflicted := [fighter for fighter in play.state.fighters.values() if fighter.conditions]:
        _run_out(play, afflicted, seen_before)
    markers, now = fight.markers, fight.now
    if arrived := [marker for marker in markers if marker.at <= now and not marker.reached]:
        play.change_fight(markers=tuple(replace(m, reached=m.at <= now) for m in markers))
        for marker in arrived:
            log_marker(play, EventKind.MARKER_REACHED, marker)


def _run_out(play: Play, fighters: list[Fighter], seen_before: int) -> None:
    """A condition that players see is logged when their clock passes its end, as of that end."""
    fight, endings = play.state.running, []
    for fighter in fighters:
        for condition in fighter.conditions:
            ending = about_condition(EventKind.EFFECT_ENDS, fighter, condition)
            secret, until = ending.keeper == GM_ONLY, condition.until or 0
            if (0 if secret else seen_before) < until <= fight.now_for(secret=secret):
                endings.append(replace(ending, at=until, seen_at=until))
        left = tuple(e for e in fighter.conditions if e.until is None or e.until > fight.now)
        if left != fighter.conditions:
            play.change_fighter(fighter.id, conditions=left)
    play.events += sorted(endings, key=lambda ending: ending.at)
