"""The GM's hand on the fight as a whole (H2)."""

from . import names, roster, timers
from .commands import Deploy, End, Interrupt, Pause, Resume, SetOptions, Start
from .events import event
from .fighters import Turn
from .play import Play
from .refusals import Reason, Refused
from .sayings import Saying
from .state import Fight


def start(play: Play, command: Start) -> None:
    if play.state.fight:
        raise Refused(Reason.IN_FIGHT)
    if not play.state.standing:
        raise Refused(Reason.NOBODY_STANDS)
    play.log(event(Saying.FIGHT_STARTS))
    play.change(fight=Fight())
    play.clock.start(play)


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
    play.log(event(Saying.FIGHT_ENDS))
    timers.end_timed_effects(play)
    play.change(fight=None, questions=())
    for who in play.state.fighters:
        play.change_fighter(who, turn=Turn())
        play.new_turn(who)
    names.forget_finished_series(play)


def pause_or_resume(play: Play, command: Pause | Resume) -> None:
    paused = isinstance(command, Pause)
    if play.state.running.paused == paused:
        raise Refused(Reason.NO_CHANGE)
    play.change_fight(paused=paused)
    play.log(event(Saying.PAUSED if paused else Saying.RESUMED))


def interrupt(play: Play, command: Interrupt) -> None:
    fighter = play.fighter(command.who)
    if not fighter.turn.work:
        raise Refused(Reason.NOT_BUSY, who=fighter.name)
    play.log(event(Saying.INTERRUPTED, who=fighter))
    play.clock.interrupt(play, fighter)


def set_options(play: Play, command: SetOptions) -> None:
    if command.options == play.state.options:
        raise Refused(Reason.NO_CHANGE)
    play.change(options=command.options)
    play.log(event(Saying.OPTIONS_CHANGED))
