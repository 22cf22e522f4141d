"""What becomes of fallen enemies and their gear."""

from ..gear import move
from ..model.events import event, plain
from ..model.state import STASH
from ..play import Play
from ..roster import fallen_enemies
from ..stacks import counted
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command
from .join import Remove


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
