"""Conditions and the GM's markers: things that end or happen when the clock gets there."""

from collections.abc import Callable

from msgspec.structs import replace

from .commands import AddEffect, AddMarker, RemoveEffect, RemoveMarker
from .events import GM_ONLY, Event, event
from .fighters import Effect, Fighter
from .limits import MAX_LISTED
from .play import Play
from .refusals import Reason, Refused
from .sayings import Saying
from .state import Marker


def add_effect(play: Play, command: AddEffect) -> None:
    fighter = play.fighter(command.who)
    if len(fighter.effects) >= MAX_LISTED:
        raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
    until = None
    if command.duration:
        now = play.state.running.now if play.actor.gm else play.clock.public_now(play.state)
        until = max(now, 1) + command.duration
    effect = Effect(id=play.new_id(), name=command.name, until=until, secret=command.secret)
    play.change_fighter(fighter.id, effects=(*fighter.effects, effect))
    ends = event(Saying.UNTIL, time=until) if until else None
    play.log(_about(Saying.EFFECT_STARTS, fighter, effect, ends))


def remove_effect(play: Play, command: RemoveEffect) -> None:
    def chosen(effect: Effect) -> bool:
        return effect.id == command.effect and (play.actor.gm or not effect.secret)

    if not _end_effects(play, play.fighter(command.who), chosen):
        raise Refused(Reason.STALE)


def end_timed_effects(play: Play) -> None:
    for fighter in list(play.state.fighters.values()):
        _end_effects(play, fighter, lambda effect: effect.until is not None)


def _end_effects(play: Play, fighter: Fighter, ends: Callable[[Effect], bool]) -> bool:
    ending = list(filter(ends, fighter.effects))
    if ending:
        play.change_fighter(fighter.id, effects=tuple(e for e in fighter.effects if not ends(e)))
    for effect in ending:
        play.log(_about(Saying.EFFECT_ENDS, fighter, effect))
    return bool(ending)


def _about(saying: Saying, fighter: Fighter, effect: Effect, detail: Event | None = None) -> Event:
    keeper = GM_ONLY if effect.secret else None
    return event(saying, detail, keeper=keeper, who=fighter, effect=effect.name)


def add_marker(play: Play, command: AddMarker) -> None:
    fight = play.state.running
    if command.at <= fight.now:
        raise Refused(Reason.IN_THE_PAST, now=fight.now)
    if len(fight.markers) >= MAX_LISTED:
        raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
    marker = Marker(id=play.new_id(), name=command.name, at=command.at, secret=command.secret)
    play.change_fight(markers=tuple(sorted((*fight.markers, marker), key=lambda each: each.at)))
    _log_marker(play, Saying.MARKER_SET, marker)


def remove_marker(play: Play, command: RemoveMarker) -> None:
    markers = play.state.running.markers
    marker = next((each for each in markers if each.id == command.marker), None)
    if marker is None:
        raise Refused(Reason.STALE)
    _log_marker(play, Saying.MARKER_REMOVED, marker)
    play.change_fight(markers=tuple(each for each in markers if each is not marker))


def _log_marker(play: Play, saying: Saying, marker: Marker) -> None:
    keeper = GM_ONLY if marker.secret else None
    play.log(event(saying, keeper=keeper, marker=marker.name, time=marker.at))


def settle(play: Play) -> None:
    now = play.state.running.now
    for fighter in [each for each in play.state.fighters.values() if each.effects]:
        _end_effects(play, fighter, lambda effect: effect.until is not None and effect.until <= now)
    markers = play.state.running.markers
    if arrived := [marker for marker in markers if marker.at <= now and not marker.reached]:
        play.change_fight(markers=tuple(replace(m, reached=m.at <= now) for m in markers))
        for marker in arrived:
            _log_marker(play, Saying.MARKER_REACHED, marker)
