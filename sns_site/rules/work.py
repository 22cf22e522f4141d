"""Actions that take effect at their end (T11, R6)."""

from collections.abc import Callable

from . import gear, workshop
from .model.events import event
from .model.fighters import Fighter, Job, Work
from .model.limits import Id
from .play import Play
from .wording.event_kinds import EventKind
from .wording.refusals import Refused


def _report(play: Play, fighter: Fighter, work: Work) -> None:
    if work.name and work.cost:
        play.log(event(EventKind.DONE, who=fighter, task=work.name))


_EFFECTS: dict[Job, Callable[[Play, Fighter, Work], None]] = {
    Job.RELOAD: gear.reload,
    Job.UNLOAD: gear.unload,
    Job.TASK: _report,
    Job.SPRINT: _report,
    Job.EQUIP: gear.equip,
    Job.UNEQUIP: gear.unequip,
    Job.HAND_OVER: gear.hand_over,
    Job.REPAIR: workshop.repair,
}


def carry_out(play: Play, who: Id, work: Work) -> None:
    _EFFECTS[work.job](play, play.state.fighters[who], work)


def check(play: Play, who: Id, work: Work) -> None:
    """Refuse work that could not be carried out now."""
    with play.rehearsal():
        carry_out(play, who, work)


def finish(play: Play, who: Id, work: Work) -> None:
    """End pending work. What it needed may be gone by now."""
    fighter = play.change_turn(who, work=None)
    try:
        check(play, who, work)
    except Refused:
        play.log(event(EventKind.COMES_TO_NOTHING, who=fighter))
    else:
        carry_out(play, who, work)
