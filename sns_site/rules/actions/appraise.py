"""Finding out an item's wear (W8)."""

from ..model.dice import Purpose
from ..model.events import Event, Term, add_up, event
from ..model.fighters import Skill
from ..model.items import Item
from ..model.limits import Id, Signed
from ..play import Play
from ..stacks import change_item
from ..wording.event_kinds import EventKind, Part
from ..wording.refusals import Reason, Refused
from ..workshop import check_may_handle
from .base import Action, Command


class Appraise(Action, tag="appraise", frozen=True, kw_only=True):
    """The item may lie with another `owner`: a companion or the stash."""

    item: Id
    owner: Id | None = None
    modifier: Signed = 0

    @property
    def holder(self) -> Id:
        return self.owner or self.who

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        check_may_handle(play, self.holder)

    def run(self, play: Play) -> None:
        """Each fighter has one try at an item; otherwise the roll would decide nothing."""
        fighter = play.fighter(self.who)
        item = play.state.item(self.holder, self.item)
        if play.state.fight:
            raise Refused(Reason.IN_FIGHT)
        if item.wear_known:
            raise Refused(Reason.NO_CHANGE)
        if fighter.id in item.appraised_by:
            raise Refused(Reason.ALREADY_APPRAISED, who=fighter.name, item=item.name)
        roll = add_up(
            fighter.keeper,
            Term(
                play.roll_die(Purpose.APPRAISAL, fighter, fighter.wits, on=item), sides=fighter.wits
            ),
            Term(fighter.skills.trade, Skill.TRADE.word),
            Term(self.modifier, Part.MODIFIER.word),
        )
        details = (
            event(EventKind.ROLL, sum=roll),
            event(EventKind.AGAINST, threshold=play.house.appraisal_needed),
        )
        keeper = play.keeper(self.holder)
        if roll.total >= play.house.appraisal_needed:
            wear = _make_known(play, self.holder, item)
            play.log(
                event(EventKind.APPRAISES, *details, wear, keeper=keeper, who=fighter, item=item)
            )
        else:
            tried = (who for who in item.appraised_by if who in play.state.fighters)
            change_item(play, self.holder, item, appraised_by=(*tried, fighter.id))
            play.log(event(EventKind.CANNOT_TELL, *details, keeper=keeper, who=fighter, item=item))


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
