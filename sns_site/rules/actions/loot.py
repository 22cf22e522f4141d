"""What becomes of fallen enemies and their gear."""

from ..gear import move
from ..model.events import event, plain
from ..model.fighters import Fighter, Out, Side
from ..model.state import STASH, State
from ..money import move_money
from ..play import Play
from ..roster import fallen_enemies
from ..stacks import counted
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from ..wording.trade import Deal
from .base import Command
from .fight import End
from .join import Remove
from .rest import Rest


def lootable(state: State) -> list[Fighter]:
    """The fallen enemies who have gear or money, and of whom the party knows."""
    return [e for e in fallen_enemies(state) if (e.items or e.money) and not e.hidden]


class Loot(Command, tag="loot", frozen=True):
    def run(self, play: Play) -> None:
        if not (enemies := lootable(play.state)):
            raise Refused(Reason.NOTHING_TO_LOOT)
        found = tuple(counted(move(play, e.id, STASH, item)) for e in enemies for item in e.items)
        for enemy in enemies:
            move_money(play, enemy.id, STASH, enemy.money)
        money = sum(enemy.money for enemy in enemies)
        purse = event(Deal.MONEY, amount=money) if money else None
        play.log(event(EventKind.LOOTED, plain(found) if found else None, purse))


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


def survivors(state: State) -> list[Fighter]:
    """The enemies who are still there on their feet. The parked had no part in the fight."""
    enemies = (f for f in state.fighters.values() if f.side is Side.ENEMIES)
    return [e for e in enemies if not (e.down or e.parked or e.arrival or e.out is Out.FLED)]


class WrapUp(Command, tag="wrap_up", frozen=True, kw_only=True):
    """In one step, the fight ends, loot is pooled, enemies go and the party rests."""

    pool: bool = True
    # Whether the `survivors` go too. Those who are down or have fled go anyway.
    dismiss: bool = True
    rest: Rest | None = None

    def run(self, play: Play) -> None:
        if play.state.fight:
            End().run(play)
        if self.pool and lootable(play.state):
            Loot().run(play)
        for fighter in list(play.state.fighters.values()):
            if fighter.side is Side.ENEMIES and (fighter.down or fighter.out is Out.FLED):
                Remove(fighter.id).run(play)
        for fighter in survivors(play.state) if self.dismiss else ():
            Remove(fighter.id).run(play)
        if self.rest:
            self.rest.run(play)
        if not play.events:
            raise Refused(Reason.NO_CHANGE)
