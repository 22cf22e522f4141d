"""Everything but an attack that a fighter does on either clock."""

from collections.abc import Iterable

from msgspec.structs import replace

from . import work as pending
from .commands import Drop, Equip, Give, Reload, Repair, Split, Take, Task, Unequip, Unload
from .gear import ammunition, check_may_take
from .model.events import Event, Term, event
from .model.fighters import Fighter, Job, Work
from .model.items import Item
from .model.state import STASH, State
from .play import Play
from .protocols import Effort
from .stacks import counted, take_out
from .wording.event_kinds import EventKind, Part
from .wording.labels import Word
from .wording.refusals import Reason, Refused
from .workshop import REPAIR_ACTIONS, REPAIR_IP

RELOAD_IP = 5


def _undertake(play: Play, fighter: Fighter, work: Work, effort: Effort, begun: Event) -> None:
    """Pay for work, which is free outside a fight. `begun` is logged if its effect must wait."""
    pending.check(play, fighter.id, work)
    if play.state.fight:
        play.quote = play.clock.pay(play, fighter, effort, work)
    if play.quote.at_once and work.job is not Job.TASK:
        pending.carry_out(play, fighter.id, work)
    else:
        play.log(begun)
    play.explain(*play.quote.details)


def reload(play: Play, command: Reload) -> None:
    fighter = play.fighter(command.who)
    weapon = _weapon_to_reload(play, fighter, command)
    effort = Effort(extra_ip=Term(RELOAD_IP, Part.RELOADING.word), walk=command.walk)
    begun = event(EventKind.RELOADS, who=fighter, item=weapon)
    _undertake(play, fighter, Work(job=Job.RELOAD, item=weapon.id), effort, begun)


def _weapon_to_reload(play: Play, fighter: Fighter, command: Reload) -> Item:
    weapons = [play.state.item(fighter.id, command.weapon)] if command.weapon else fighter.weapons
    if weapon := most_in_need(play.state, fighter, weapons):
        return weapon
    raise Refused(Reason.NOTHING_TO_RELOAD)


def most_in_need(state: State, fighter: Fighter, weapons: Iterable[Item]) -> Item | None:
    """The weapon that "reload" means: a jammed one, else the emptiest that can be filled."""

    def urgency(weapon: Item) -> tuple[bool, bool, bool, int]:
        fillable = not weapon.ammo or bool(ammunition(state, fighter, weapon))
        return (
            weapon.jammed,
            weapon.needs_reloading and fillable,
            weapon.needs_reloading,
            -weapon.loaded,
        )

    return max((each for each in weapons if each.can_be_reloaded), key=urgency, default=None)


def unload(play: Play, command: Unload) -> None:
    fighter = play.fighter(command.who)
    weapon = play.state.item(fighter.id, command.item)
    begun = event(EventKind.UNLOADS, who=fighter, item=weapon)
    _undertake(play, fighter, Work(job=Job.UNLOAD, item=weapon.id), Effort(), begun)


def task(play: Play, command: Task) -> None:
    fighter = play.fighter(command.who)
    if not play.state.fight:
        raise Refused(Reason.NO_FIGHT)
    as_listed = replace(command, turn=None, walk=0, listed=False)
    if command.listed and as_listed not in play.clock.listed_tasks(play.state, fighter.id):
        raise Refused(Reason.UNLISTED)
    modifier = Term(command.modifier, Part.MODIFIER.word)
    effort = Effort(extra_ip=modifier, actions=command.cost, walk=command.walk)
    title: str | Word = command.title or Part.TASK.word
    begun = event(EventKind.DOES, who=fighter, task=title)
    _undertake(play, fighter, Work(job=Job.TASK, name=title), effort, begun)


def equip(play: Play, command: Equip) -> None:
    fighter = play.fighter(command.who)
    work = Work(
        job=Job.EQUIP, item=command.item, beside=command.beside, two_hands=command.two_hands
    )
    _undertake(play, fighter, work, Effort(), event(EventKind.CHANGES_GEAR, who=fighter))


def unequip(play: Play, command: Unequip) -> None:
    fighter = play.fighter(command.who)
    work = Work(job=Job.UNEQUIP, item=command.item)
    _undertake(play, fighter, work, Effort(), event(EventKind.CHANGES_GEAR, who=fighter))


def _handing(command: Drop | Give | Take, source: str, to: str) -> Work:
    return Work(
        job=Job.HAND_OVER, item=command.item, source=source, to=to, count=command.count or 0
    )


def take(play: Play, command: Take) -> None:
    fighter = play.fighter(command.who)
    if command.owner != STASH:
        check_may_take(play, fighter, command.owner)
    begun = event(EventKind.REACHES, who=fighter, item=play.state.item(command.owner, command.item))
    _undertake(play, fighter, _handing(command, command.owner, fighter.id), Effort(), begun)


def give(play: Play, command: Give) -> None:
    fighter, receiver = play.fighter(command.who), play.fighter(command.to)
    begun = event(EventKind.HANDS_OVER, who=fighter)
    _undertake(play, fighter, _handing(command, fighter.id, receiver.id), Effort(), begun)


def drop(play: Play, command: Drop) -> None:
    """Letting go is free, and needs no turn."""
    pending.carry_out(play, command.who, _handing(command, command.who, STASH))


def split(play: Play, command: Split) -> None:
    fighter = play.fighter(command.who)
    stack = play.state.item(fighter.id, command.item)
    if command.count == stack.count:
        raise Refused(Reason.NO_CHANGE)
    part = take_out(play, fighter.id, stack, command.count)
    play.set_items(fighter.id, (*play.state.items_of(fighter.id), part))
    play.log(event(EventKind.SPLITS, keeper=fighter.keeper, who=fighter, item=counted(part)))


def repair(play: Play, command: Repair) -> None:
    fighter = play.fighter(command.who)
    item = play.state.item(command.holder, command.item)
    work = Work(job=Job.REPAIR, item=item.id, source=command.holder)
    effort = Effort(extra_ip=Term(REPAIR_IP, Part.REPAIR.word), actions=REPAIR_ACTIONS)
    begun = event(
        EventKind.STARTS_REPAIR, keeper=play.keeper(command.holder), who=fighter, item=item
    )
    _undertake(play, fighter, work, effort, begun)
