"""Items change hands (G2, G7). Without a `count`, the whole stack does."""

from ..gear import found_wear, move
from ..model.events import GM_ONLY, Event, event
from ..model.fighters import Fighter, Job, Side, Work
from ..model.limits import Id, Positive
from ..model.state import STASH
from ..play import Play
from ..stacks import counted, take_out
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Action, Command, TimedAction, check_room_in_pack


class Take(TimedAction, tag="take", frozen=True, kw_only=True):
    """From the stash, or from a companion who is down."""

    job = Job.HAND_OVER

    item: Id
    owner: Id = STASH
    count: Positive | None = None

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.REACHES, who=fighter, item=play.state.item(self.owner, self.item)))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        owner = None if self.owner == STASH else play.state.fighters.get(self.owner)
        helpless = owner and owner.down and owner.is_companion and fighter.side is Side.PARTY
        if self.owner != STASH and not helpless:
            raise Refused(Reason.NOT_YOURS_TO_TAKE)
        stack = play.state.item(self.owner, self.item)
        item = counted(move(play, self.owner, self.who, stack, self.count))
        if owner:
            play.log(event(EventKind.TAKES_FROM, who=fighter, whom=owner, item=item))
        else:
            play.log(event(EventKind.PICKS_UP, who=fighter, item=item))


class Give(TimedAction, tag="give", frozen=True, kw_only=True):
    job = Job.HAND_OVER

    item: Id
    to: Id
    count: Positive | None = None

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if not play.actor.knows(play.fighter(self.to).keeper):
            raise Refused(Reason.GM_ONLY)

    def roll(self, play: Play, fighter: Fighter) -> tuple[int, tuple[Event, ...]]:
        return found_wear(play, self.who, self.to, play.state.item(self.who, self.item)), ()

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.HANDS_OVER, who=fighter))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        receiver, stack = play.state.fighter(self.to), play.state.item(self.who, self.item)
        if self.to == self.who:
            raise Refused(Reason.NO_CHANGE)
        item = counted(move(play, self.who, self.to, stack, self.count, wear=work.rolled))
        keeper = None if play.keeper(self.to) is None else fighter.keeper
        play.log(event(EventKind.GIVES, keeper=keeper, who=fighter, whom=receiver, item=item))


class Drop(Action, tag="drop", frozen=True, kw_only=True):
    """Letting go is free, and needs no turn."""

    item: Id
    count: Positive | None = None

    def run(self, play: Play) -> None:
        item = move(play, self.who, STASH, play.state.item(self.who, self.item), self.count)
        play.log(event(EventKind.DROPS, who=play.fighter(self.who), item=counted(item)))


class Split(Action, tag="split", frozen=True, kw_only=True):
    item: Id
    count: Positive

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        check_room_in_pack(play, self.who)

    def run(self, play: Play) -> None:
        fighter, stack = play.fighter(self.who), play.state.item(self.who, self.item)
        if self.count == stack.count:
            raise Refused(Reason.NO_CHANGE)
        part = take_out(play, fighter.id, stack, self.count)
        play.set_items(fighter.id, (*play.state.items_of(fighter.id), part))
        play.log(event(EventKind.SPLITS, keeper=fighter.keeper, who=fighter, item=counted(part)))


class MoveItem(Command, tag="move_item", frozen=True, kw_only=True):
    """The GM moves an item from anyone to anyone, at no cost (G7)."""

    owner: Id
    item: Id
    to: Id
    count: Positive | None = None

    def run(self, play: Play) -> None:
        source, receiver = play.holder(self.owner), play.holder(self.to)
        if self.owner == self.to:
            raise Refused(Reason.NO_CHANGE)
        stack = play.state.item(self.owner, self.item)
        item = counted(move(play, self.owner, self.to, stack, self.count))
        # Where players may not see one end of the move, they still see the other.
        lost = event(EventKind.LOSES, keeper=play.keeper(self.owner), who=source, item=item)
        gained = event(
            EventKind.GAINS, keeper=play.keeper(self.to), cover=lost, who=receiver, item=item
        )
        keeper = None if lost.keeper is gained.keeper is None else GM_ONLY
        play.log(
            event(
                EventKind.MOVED, keeper=keeper, cover=gained, who=source, whom=receiver, item=item
            )
        )
