"""Finding out an item's wear (W8)."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..model.dice import Purpose
from ..model.events import Event, Sum, Term, add_up, event
from ..model.fighters import Fighter, Skill
from ..model.items import Item
from ..model.limits import Id, Signed
from ..model.trader import TRADER
from ..play import Play
from ..stacks import change_item
from ..wording.event_kinds import EventKind, Part
from ..wording.refusals import Reason, Refused
from ..wording.trade import Deal, NoDeal
from ..workshop import check_may_handle
from .base import Action, Command

# How many results the log lists for one appraisal of everything.
_MOST_TOLD = 20


class _Appraisal(Action, frozen=True, kw_only=True):
    """The items may lie with another `owner`: a companion, the stash or the trader.

    Each fighter has one try at an item; otherwise the roll would decide nothing.
    """

    owner: Id | None = None
    modifier: Signed = 0

    @property
    def holder(self) -> Id:
        return self.owner or self.who

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.holder == TRADER:
            play.state.check_trading()
        else:
            check_may_handle(play, self.holder)

    def _try(self, play: Play, fighter: Fighter, item: Item) -> tuple[Item, Sum]:
        """The item as it is afterwards, and the roll."""
        face = play.roll_die(Purpose.APPRAISAL, fighter, fighter.wits, on=item)
        roll = add_up(
            fighter.keeper,
            Term(face, sides=fighter.wits),
            Term(fighter.skills.trade, Skill.TRADE.word),
            Term(self.modifier, Part.MODIFIER.word),
        )
        if roll.total >= play.house.appraisal_needed:
            return replace(item, wear_known=True), roll
        tried = (who for who in item.appraised_by if who in play.state.fighters)
        return replace(item, appraised_by=(*tried, fighter.id)), roll


class Appraise(_Appraisal, tag="appraise", frozen=True, kw_only=True):
    item: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        item = play.state.item(self.holder, self.item)
        play.state.check_no_fight()
        if item.wear_known:
            raise Refused(Reason.NO_CHANGE)
        if fighter.id in item.appraised_by:
            raise Refused(Reason.ALREADY_APPRAISED, who=fighter.name, item=item.name)

        after, roll = self._try(play, fighter, item)
        details = (
            event(EventKind.ROLL, sum=roll),
            event(EventKind.AGAINST, threshold=play.house.appraisal_needed),
        )
        keeper = play.keeper(self.holder)
        if after.wear_known:
            wear = _make_known(play, self.holder, item)
            play.log(
                event(EventKind.APPRAISES, *details, wear, keeper=keeper, who=fighter, item=item)
            )
        else:
            change_item(play, self.holder, item, appraised_by=after.appraised_by)
            play.log(event(EventKind.CANNOT_TELL, *details, keeper=keeper, who=fighter, item=item))


class AppraiseAll(_Appraisal, tag="appraise_all", frozen=True, kw_only=True):
    """A roll for each item that the fighter has not tried, and one line in the log."""

    def run(self, play: Play) -> None:
        fighter, items = play.fighter(self.who), play.state.items_of(self.holder)
        play.state.check_no_fight()
        tried = {item.id: self._try(play, fighter, item)[0] for item in untried(fighter, items)}
        if not tried:
            raise Refused(NoDeal.NOTHING_TO_APPRAISE, who=fighter.name)
        play.set_items(self.holder, tuple(tried.get(item.id, item) for item in items))
        told = [item for item in tried.values() if item.wear_known]
        details = (
            event(Deal.TOLD, item=item, wear=item.wear, limit=item.wear_limit)
            for item in told[:_MOST_TOLD]
        )
        play.log(
            event(
                Deal.APPRAISES_ALL,
                *details,
                keeper=play.keeper(self.holder),
                who=fighter,
                told=len(told),
                count=len(tried),
            )
        )


def untried(fighter: Fighter, items: Iterable[Item]) -> list[Item]:
    return [item for item in items if not item.wear_known and fighter.id not in item.appraised_by]


class RevealWear(Command, tag="reveal_wear", frozen=True):
    owner: Id
    item: Id

    def run(self, play: Play) -> None:
        item = play.state.item(self.owner, self.item)
        if item.wear_known:
            raise Refused(Reason.NO_CHANGE)
        wear = _make_known(play, self.owner, item)
        play.log(event(EventKind.WEAR_REVEALED, wear, keeper=play.keeper(self.owner), item=item))


def _make_known(play: Play, holder: Id, item: Item) -> Event:
    change_item(play, holder, item, wear_known=True)
    return event(EventKind.WEAR_NOW, wear=item.wear, limit=item.wear_limit)
