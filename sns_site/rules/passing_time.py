"""What happens by itself as the clock moves, in the order of E2."""

from msgspec.structs import replace

from .conditions import about_condition
from .health import change_health
from .model.conditions import Condition, ConditionNumbers
from .model.events import GM_ONLY, event
from .model.house_rules import HouseRules
from .model.state import Fight, Marker, State
from .play import Play
from .protocols import Feature, Preset
from .roster import arrive
from .wording.event_kinds import EventKind


def next_change(state: State, preset: Preset) -> int | None:
    """The next time at which health changes or a reinforcement comes. The clock passes none."""
    now, times = state.running.now, []
    for fighter in state.fighters.values():
        if fighter.arrival:
            times.append(fighter.arrival.at or 0)
        elif fighter.conditions and fighter.active:
            times += [
                _next_beat(preset, state.house, c, now) for c in fighter.conditions if c.health
            ]
    return min([time for time in times if time > now], default=None) if times else None


def beat_of(preset: Preset, house: HouseRules, condition: ConditionNumbers) -> int:
    """After how many ticks or rounds a condition changes health again."""
    usual = house.every_ticks if Feature.TICKS in preset.offers else house.every_rounds
    return condition.every or usual


def _next_beat(preset: Preset, house: HouseRules, condition: Condition, after: int) -> int:
    """When a condition next changes health, or 0 if it ends before."""
    every = beat_of(preset, house, condition)
    time = condition.since + every * (max(0, after - condition.since) // every + 1)
    return time if condition.until is None or time <= condition.until else 0


def pass_time(play: Play, before: Fight) -> None:
    """Deal with all that is due now that the clock has moved on from where it was `before`."""
    fight = play.state.running
    if any(fighter.conditions for fighter in play.state.fighters.values()):
        _run_out(play, before.public_now, fight.now - 1)
        if fight.now != before.now:
            _change_health(play)
        _run_out(play, max(before.public_now, fight.now - 1), None)

    if arrived := [m for m in fight.markers if m.at <= fight.now and not m.reached]:
        play.change_fight(
            markers=tuple(replace(m, reached=m.at <= fight.now) for m in fight.markers)
        )
        for marker in arrived:
            log_marker(play, EventKind.MARKER_REACHED, marker)


def bring_in_reinforcements(play: Play) -> None:
    for fighter in list(play.state.fighters.values()):
        if fighter.arrival and 0 < (fighter.arrival.at or 0) <= play.state.running.now:
            arrive(play, fighter, hidden=fighter.arrival.hidden)


def log_marker(play: Play, kind: EventKind, marker: Marker) -> None:
    keeper = GM_ONLY if marker.secret else None
    play.log(event(kind, keeper=keeper, marker=marker.name, time=marker.at))


def _change_health(play: Play) -> None:
    now, first = play.state.running.now, len(play.events)
    for who, fighter in list(play.state.fighters.items()):
        for each in fighter.conditions:
            due = each.health and _next_beat(play.preset, play.house, each, now - 1) == now
            if due and play.state.fighters[who].active:
                cause = event(
                    EventKind.PLAIN, keeper=GM_ONLY if each.secret else None, text=each.name
                )
                change_health(play, who, each.health, cause)
    # Players see these at their own time, even if their clock has run ahead of it.
    play.events[first:] = [replace(each, seen_at=now) for each in play.events[first:]]


def _run_out(play: Play, seen_before: int, up_to: int | None) -> None:
    """A condition that players see is logged when their clock passes its end, as of that end."""
    fight, endings = play.state.running, []
    for fighter in [each for each in play.state.fighters.values() if each.conditions]:
        for condition in fighter.conditions:
            secret, until = condition.secret or fighter.hidden, condition.until or 0
            passed = fight.now_for(secret=secret) if up_to is None else up_to
            if (0 if secret else seen_before) < until <= passed:
                ending = about_condition(EventKind.EFFECT_ENDS, fighter, condition)
                endings.append(replace(ending, at=until, seen_at=until))
        now = fight.now if up_to is None else up_to
        left = tuple(each for each in fighter.conditions if each.until is None or each.until > now)
        if left != fighter.conditions:
            play.change_fighter(fighter.id, conditions=left)
    play.events += sorted(endings, key=lambda ending: ending.at)
