"""Conditions and the GM's markers: things that end or happen when the clock gets there."""

from collections.abc import Callable

from msgspec.structs import replace

from .commands import AddCondition, AddMarker, RemoveCondition, RemoveMarker
from .model.events import GM_ONLY, Event, event
from .model.fighters import Condition, Fighter
from .model.limits import MAX_LISTED
from .model.state import Marker
from .play import Play
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


def add_effect(play: Play, command: AddCondition) -> None:
    fighter = play.fighter(command.who)
    if len(fighter.conditions) >= MAX_LISTED:
        raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
    until = None
    if command.duration:
        now = play.state.running.now_for(secret=command.secret or fighter.hidden)
        until = max(now, 1) + command.duration
    effect = Condition(id=play.new_id(), name=command.name, until=until, secret=command.secret)
    play.change_fighter(fighter.id, conditions=(*fighter.conditions, effect))
    ends = event(EventKind.UNTIL, time=until) if until else None
    play.log(_about(EventKind.EFFECT_STARTS, fighter, effect, ends))


def remove_effect(play: Play, command: RemoveCondition) -> None:
    def chosen(effect: Condition) -> bool:
        return effect.id == command.effect and (play.actor.gm or not effect.secret)

    if not _end_effects(play, play.fighter(command.who), chosen):
        raise Refused(Reason.STALE)


def end_timed_effects(play: Play) -> None:
    for fighter in list(play.state.fighters.values()):
        _end_effects(play, fighter, lambda effect: effect.until is not None)


def _end_effects(play: Play, fighter: Fighter, ends: Callable[[Condition], bool]) -> bool:
    ending = list(filter(ends, fighter.conditions))
    if ending:
        play.change_fighter(
            fighter.id, conditions=tuple(e for e in fighter.conditions if not ends(e))
        )
    for effect in ending:
        play.log(_about(EventKind.EFFECT_ENDS, fighter, effect))
    return bool(ending)


def _about(
    kind: EventKind, fighter: Fighter, effect: Condition, detail: Event | None = None
) -> Event:
    keeper = GM_ONLY if effect.secret else None
    return event(kind, detail, keeper=keeper, who=fighter, effect=effect.name)


def add_marker(play: Play, command: AddMarker) -> None:
    fight = play.state.running
    if command.at <= (now := fight.now_for(secret=command.secret)):
        raise Refused(Reason.IN_THE_PAST, now=now)
    if len(fight.markers) >= MAX_LISTED:
        raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
    marker = Marker(id=play.new_id(), name=command.name, at=command.at, secret=command.secret)
    play.change_fight(markers=tuple(sorted((*fight.markers, marker), key=lambda each: each.at)))
    _log_marker(play, EventKind.MARKER_SET, marker)


def remove_marker(play: Play, command: RemoveMarker) -> None:
    markers = play.state.running.markers
    marker = next((each for each in markers if each.id == command.marker), None)
    if marker is None:
        raise Refused(Reason.STALE)
    _log_marker(play, EventKind.MARKER_REMOVED, marker)
    play.change_fight(markers=tuple(each for each in markers if each is not marker))


def _log_marker(play: Play, kind: EventKind, marker: Marker) -> None:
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
            _log_marker(play, EventKind.MARKER_REACHED, marker)


def _run_out(play: Play, fighters: list[Fighter], seen_before: int) -> None:
    """A condition that players see is logged when their clock passes its end, as of that end."""
    fight, endings = play.state.running, []
    for fighter in fighters:
        for effect in fighter.conditions:
            ending = _about(EventKind.EFFECT_ENDS, fighter, effect)
            secret, until = ending.keeper == GM_ONLY, effect.until or 0
            if (0 if secret else seen_before) < until <= fight.now_for(secret=secret):
                endings.append(replace(ending, at=until, seen_at=until))
        left = tuple(e for e in fighter.conditions if e.until is None or e.until > fight.now)
        if left != fighter.conditions:
            play.change_fighter(fighter.id, conditions=left)
    play.events += sorted(endings, key=lambda ending: ending.at)
