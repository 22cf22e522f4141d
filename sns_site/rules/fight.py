"""The GM's hand on the fight as a whole (H2)."""

from . import conditions, names, roster
from .commands import Deploy, End, Interrupt, Pause, Resume, SetOptions, Start
from .edits import shown
from .model.events import Stack, Value, event
from .model.fighters import Turn
from .model.state import Fight, ListedAction, PlayerEdits
from .play import Play
from .wording.event_kinds import EventKind, Option, Part
from .wording.refusals import Reason, Refused


def start(play: Play, command: Start) -> None:
    if play.state.fight:
        raise Refused(Reason.IN_FIGHT)
    if not play.state.standing:
        raise Refused(Reason.NOBODY_STANDS)
    play.log(event(EventKind.FIGHT_STARTS))
    play.change(fight=Fight())
    play.clock.start(play, command.modifiers)


def deploy(play: Play, command: Deploy) -> None:
    # The visible ones first, so that their ids do not count the hidden.
    for group in sorted(command.groups, key=lambda group: group.fighter.hidden):
        roster.join(play, group)
    if not play.state.fight:
        start(play, Start())
    elif not command.groups:
        raise Refused(Reason.NO_CHANGE)


def end(play: Play, command: End) -> None:
    if not play.state.fight:
        raise Refused(Reason.NO_FIGHT)
    play.log(event(EventKind.FIGHT_ENDS))
    for fighter in play.state.fighters.values():
        if work := fighter.turn.work:
            play.log(event(EventKind.BROKEN_OFF, who=fighter, task=work.name or work.job))
    conditions.end_timed_effects(play)
    play.change(fight=None, pending_rolls=())
    for who in play.state.fighters:
        play.change_fighter(who, turn=Turn())
        play.new_turn(who)
    names.forget_finished_series(play)


def pause_or_resume(play: Play, command: Pause | Resume) -> None:
    paused = isinstance(command, Pause)
    if play.state.running.paused == paused:
        raise Refused(Reason.NO_CHANGE)
    play.change_fight(paused=paused)
    play.log(event(EventKind.PAUSED if paused else EventKind.RESUMED))


def interrupt(play: Play, command: Interrupt) -> None:
    fighter = play.fighter(command.who)
    if not fighter.turn.work:
        raise Refused(Reason.NOT_BUSY, who=fighter.name)
    play.log(event(EventKind.INTERRUPTED, who=fighter))
    play.clock.interrupt(play, fighter)


def set_options(play: Play, command: SetOptions) -> None:
    before, after = play.state.options, command.options
    if command.was not in (None, before):
        raise Refused(Reason.OPTIONS_CHANGED)
    if after == before:
        raise Refused(Reason.NO_CHANGE)
    play.change(options=after)
    changes = (
        event(EventKind.CHANGE, field=option, old=_option_shown(old), new=_option_shown(new))
        for option in Option
        if (old := getattr(before, option)) != (new := getattr(after, option))
    )
    play.log(event(EventKind.OPTIONS_CHANGED, *changes))


def _option_shown(value: bool | PlayerEdits | tuple[ListedAction, ...]) -> Value:
    if isinstance(value, tuple):
        return tuple(Stack(action.name, action.cost) for action in value) or Part.NOTHING.word
    return shown(value)
