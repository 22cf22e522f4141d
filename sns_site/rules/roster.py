"""Who is at the table."""

from . import names
from .model.events import event
from .model.fighters import Fighter, Out, Side
from .model.limits import Id
from .model.state import State
from .play import Play
from .wording.event_kinds import EventKind


def bring_out(play: Play, fighter: Fighter) -> Fighter:
    """Reveal a fighter (H3). The first of its name gets no number, which would tell of more."""
    if fighter.arrival:
        return arrive(play, fighter, hidden=False)
    wanted = fighter.joined_as or fighter.name
    name = names.public_name(play, wanted, numbered=False, who=fighter.id)
    fighter = play.change_fighter(fighter.id, hidden=False, name=name, joined_as="")
    if play.state.fight:
        play.clock.update_public_time(play)
    play.log(event(EventKind.APPEARS, who=fighter))
    return fighter


def arrive(play: Play, fighter: Fighter, *, hidden: bool) -> Fighter:
    """A reinforcement comes in, and may act at once."""
    play.change_fighter(fighter.id, arrival=None)
    fighter = play.new_turn(fighter.id, next=play.state.fight.now if play.state.fight else 0)
    if not hidden:
        return bring_out(play, fighter)
    play.log(event(EventKind.JOINS, who=fighter))
    return fighter


def waiting_groups(state: State) -> list[list[Fighter]]:
    """The reinforcements that have not arrived, with those together who joined as one."""
    groups: dict[Id, list[Fighter]] = {}
    for fighter in state.fighters.values():
        if fighter.arrival:
            groups.setdefault(fighter.arrival.group or fighter.id, []).append(fighter)
    return list(groups.values())


def fallen_enemies(state: State) -> list[Fighter]:
    """Those who are down or have surrendered, and whose gear is there for the taking."""
    enemies = (fighter for fighter in state.fighters.values() if fighter.side is Side.ENEMIES)
    return [enemy for enemy in enemies if enemy.down or enemy.out is Out.SURRENDERED]
