"""What becomes of fallen enemies and their gear."""

from ..gear import move
from ..model.events import event, plain
from ..model.fighters import Side
from ..model.state import STASH
from ..play import Play
from ..roster import fallen_enemies
from ..stacks import counted
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command
from .fight import End
from .join import Remove
from .rest import Rest


class Loot(Command, tag="loot", frozen=True):
    def run(self, play: Play) -> None:
        found = [
            counted(move(play, enemy.id, STASH, item))
            for enemy in fallen_enemies(play.state)
            if not enemy.hidden
            for item in enemy.items
        ]
        if not found:
            raise Refused(Reason.NOTHING_TO_LOOT)
        play.log(event(EventKind.LOOTED, plain(tuple(found))))


class RemoveFallen(Command, tag="remove_fallen", frozen=True):
    pool: bool = False

    def run(self, play: Play) -> None:
        fallen = fallen_enemies(play.state)
        if not fallen:
            raise Refused(Reason.NO_CHANGE)
        if self.pool:
            Loot().run(play)
        for enemy in fallen:
            Remove(enemy.id).run(play)


class WrapUp(Command, tag="wrap_up", frozen=True, kw_only=True):
    """In one step, the fight ends, loot is pooled, enemies go and the party rests."""

    pool: bool = True
    # Whether the enemies who are not down go too.
    dismiss: bool = True
    rest: Rest | None = None

    def run(self, play: Play) -> None:
        if play.state.fight:
            End().run(play)
        if self.pool and any(e.items and not e.hidden for e in fallen_enemies(play.state)):
            Loot().run(play)
        for fighter in list(play.state.fighters.values()):
            if fighter.side is Side.ENEMIES and (fighter.down or self.dismiss):
                Remove(fighter.id).run(play)
        if self.rest:
            self.rest.run(play)
        if not play.events:
            raise Refused(Reason.NO_CHANGE)
