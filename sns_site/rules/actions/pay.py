"""Money goes from one purse to another (S1, S3)."""

from typing import Annotated

from msgspec import Meta

from ..model.events import event
from ..model.limits import MAX_MONEY, Id, Money
from ..model.state import STASH
from ..money import move_money
from ..play import Play
from ..wording.event_kinds import EventKind, Field, Part
from ..wording.refusals import Reason, Refused
from ..wording.trade import Deal, NoDeal
from .base import Action, Command

Amount = Annotated[int, Meta(ge=1, le=MAX_MONEY)]


class Pay(Action, tag="pay", frozen=True, kw_only=True):
    """To a fighter, or into the stash's purse."""

    to: Id
    amount: Amount

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.to != STASH and not play.actor.knows(play.fighter(self.to).keeper):
            raise Refused(Reason.GM_ONLY)

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        if self.to == self.who:
            raise Refused(Reason.NO_CHANGE)
        payer = play.fighter(self.who)
        move_money(play, self.who, self.to, self.amount)
        if self.to == STASH:
            play.log(event(Deal.DEPOSITS, who=payer, amount=self.amount))
        else:
            keeper = None if play.keeper(self.to) is None else payer.keeper
            payee = play.fighter(self.to)
            play.log(event(Deal.PAYS, keeper=keeper, who=payer, whom=payee, amount=self.amount))


class TakeMoney(Action, tag="take_money", frozen=True, kw_only=True):
    """From the stash's purse."""

    amount: Amount

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        move_money(play, STASH, self.who, self.amount)
        play.log(event(Deal.WITHDRAWS, who=play.fighter(self.who), amount=self.amount))


class ShareMoney(Action, tag="share_money", frozen=True, kw_only=True):
    """The stash's purse goes to the party in equal shares. What does not divide stays."""

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        party = [f.id for f in play.state.fighters.values() if f.is_companion and not f.parked]
        share = play.state.stash_money // len(party) if party else 0
        if not share:
            raise Refused(NoDeal.NOTHING_TO_SHARE)
        for who in party:
            move_money(play, STASH, who, share)
        play.log(event(Deal.SHARES, amount=share))


class SetStashMoney(Command, tag="set_stash_money", frozen=True):
    """`was` is what the form showed."""

    money: Money
    was: Money | None = None

    def run(self, play: Play) -> None:
        before = play.state.stash_money
        if self.was not in (None, before):
            raise Refused(Reason.CHANGED_MEANWHILE, field=Field.MONEY.word, value=before)
        if self.money == before:
            raise Refused(Reason.NO_CHANGE)
        play.change(stash_money=self.money)
        change = event(EventKind.CHANGE, field=Field.MONEY, old=before, new=self.money)
        play.log(event(EventKind.SHEET_CHANGED, change, who=Part.STASH))
