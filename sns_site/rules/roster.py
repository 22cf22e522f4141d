"""Who is at the table."""

from . import names
from .model.events import event
from .model.fighters import Fighter, Side
from .model.state import State
from .play import Play
from .wording.event_kinds import EventKind


def bring_out(play: Play, fighter: Fighter) -> Fighter:
    """Reveal a fighter (H3). The first of its name gets no number, which would tell of more."""
    wanted = fighter.joined_as or fighter.name
    name = names.public_name(play, wanted, numbered=False, who=fighter.id)
    fighter = play.change_fighter(fighter.id, hidden=False, name=name, joined_as="")
    if play.state.fight:
        play.clock.update_public_time(play)
    play.log(event(EventKind.APPEARS, who=fighter))
    return fighter


def fallen_enemies(state: State) -> list[Fighter]:
    return [f for f in state.fighters.values() if f.down and f.side is Side.ENEMIES]
