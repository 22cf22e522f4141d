"""Checks: against a threshold, against another fighter, or as the GM has asked (A5)."""

from msgspec.structs import replace

from ..checks import Checked, CheckPurpose, CheckReason, roll_check, skill_named
from ..model.checks import MAX_ASKED, Asked, AskedCheck, Secrecy
from ..model.dice import BY_APP, BY_GM, Roll
from ..model.events import GM_ONLY, Event, event
from ..model.fighters import Fighter
from ..model.limits import Id, Number, PerFighter, Signed
from ..play import Play
from ..wording.event_kinds import EventKind
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Action, Command, check_not_rolling


class CheckLine(Labelled, stored_as="CheckLine"):
    TRIES = "tries", _("{who} rolls {skill}")
    ROLLS = "rolls", _("{who} rolls {skill}: {result}")
    PASSES = "passes", _("{who} passes a check of {skill}: {result}")
    FAILS = "fails", _("{who} fails a check of {skill}: {result}")
    WINS = "wins", _("{who} wins against {whom}, {result} to {other}")
    TIE = "tie", _("{who} and {whom} tie at {result}: nothing changes")
    ASKS = "asks", _("The GM asks {targets} for a check of {skill}")
    CLOSED = "closed", _("The check of {skill} is closed")
    SECRET = "secret", _("In secret")


class Check(Action, tag="check", frozen=True, kw_only=True):
    """It costs nothing. With a `target` it is opposed, by `target_skill` or else the same skill."""

    skill: Id
    threshold: Number | None = None
    modifier: Signed = 0
    target: Id | None = None
    target_skill: Id | None = None
    secret: bool = False

    def authorise(self, play: Play) -> None:
        if self.secret:
            raise Refused(Reason.GM_ONLY)
        super().authorise(play)

    def check_able(self, play: Play) -> None:
        """Nothing else stops a check: even who is down may have one to make."""
        check_not_rolling(play, play.fighter(self.who))

    def run(self, play: Play) -> None:
        fighter, skill = play.fighter(self.who), skill_named(play, self.skill)
        keeper = GM_ONLY if self.secret else None
        if self.target is None:
            _roll(play, fighter, skill, self.modifier, self.threshold, keeper)
        else:
            self._oppose(play, fighter, skill, play.fighter(self.target), keeper)

    def _oppose(
        self, play: Play, fighter: Fighter, skill: Checked, other: Fighter, keeper: Id | None
    ) -> None:
        answer = skill_named(play, self.target_skill or self.skill)
        if other.id == fighter.id:
            raise Refused(CheckReason.OWN_OPPONENT, who=fighter.name)
        if answer.is_pool != skill.is_pool:
            raise Refused(CheckReason.UNLIKE, first=skill.name, second=answer.name)
        # Even one's own roll would tell that somebody is hiding.
        keeper = GM_ONLY if fighter.hidden or other.hidden else keeper
        own = _roll(play, fighter, skill, self.modifier, None, keeper)
        opposing = _roll(play, other, answer, 0, None, keeper, name="opposing")
        who, whom = (other, fighter) if opposing > own else (fighter, other)
        kind = CheckLine.TIE if own == opposing else CheckLine.WINS
        higher, lower = max(own, opposing), min(own, opposing)
        play.log(event(kind, keeper=keeper, who=who, whom=whom, result=higher, other=lower))


class AskCheck(Command, tag="ask_check", frozen=True, kw_only=True):
    """Ask the `targets`, or else the party that stands. An unnoticed check is rolled at once."""

    skill: Id
    targets: PerFighter[Id] = ()
    threshold: Number | None = None
    modifier: Signed = 0
    secrecy: Secrecy = Secrecy.OPEN

    def run(self, play: Play) -> None:
        skill = skill_named(play, self.skill)
        party = [fighter for fighter in play.state.standing if fighter.is_companion]
        fighters = [play.fighter(who) for who in dict.fromkeys(self.targets)] or party
        if not fighters:
            raise Refused(CheckReason.NOBODY_TO_ASK)
        present = play.state.fighters.keys()
        still_open = [check for check in play.state.checks if present & check.awaited]
        if len(still_open) >= MAX_ASKED:
            raise Refused(CheckReason.TOO_MANY_ASKED, limit=MAX_ASKED)
        check = AskedCheck(
            id=play.new_id(),
            skill=self.skill,
            name=skill.name,
            threshold=self.threshold,
            modifier=self.modifier,
            secrecy=self.secrecy,
            asked=tuple(Asked(fighter.id) for fighter in fighters),
        )
        play.change(checks=(*still_open, check))
        is_public = self.secrecy is Secrecy.OPEN and not any(f.hidden for f in fighters)
        names = tuple(fighter.name for fighter in fighters)
        keeper = None if is_public else GM_ONLY
        details = _conditions(self.threshold, secret=self.secrecy is not Secrecy.OPEN)
        play.log(event(CheckLine.ASKS, *details, keeper=keeper, targets=names, skill=skill.name))
        if self.secrecy is Secrecy.UNNOTICED:
            for fighter in fighters:
                _answer(play, check.id, fighter)


class AnswerCheck(Action, tag="answer_check", frozen=True, kw_only=True):
    check: Id

    def authorise(self, play: Play) -> None:
        """A pause does not stop it, since the GM has asked."""
        if self.who not in play.actor.fighters:
            raise Refused(Reason.NOT_YOURS)

    def check_able(self, play: Play) -> None:
        check_not_rolling(play, play.fighter(self.who))

    def run(self, play: Play) -> None:
        _answer(play, self.check, play.fighter(self.who))


class FinishCheck(Command, tag="finish_check", frozen=True):
    """The app rolls for all who have not answered."""

    check: Id

    def run(self, play: Play) -> None:
        awaited = [who for who in _asked(play, self.check).awaited if who in play.state.fighters]
        if not awaited:
            raise Refused(Reason.NO_CHANGE)
        for who in awaited:
            _answer(play, self.check, play.fighter(who), roller=BY_APP)


class CloseCheck(Command, tag="close_check", frozen=True):
    check: Id

    def run(self, play: Play) -> None:
        check = _asked(play, self.check)
        play.change(checks=tuple(each for each in play.state.checks if each is not check))
        play.log(event(CheckLine.CLOSED, keeper=GM_ONLY, skill=check.name))


def _asked(play: Play, check_id: Id) -> AskedCheck:
    for check in play.state.checks:
        if check.id == check_id:
            return check
    raise Refused(CheckReason.NOT_ASKED)


def _answer(play: Play, check_id: Id, fighter: Fighter, roller: Id | None = None) -> None:
    check = _asked(play, check_id)
    if fighter.id not in check.awaited:
        raise Refused(CheckReason.NOT_ASKED)
    keepers = {Secrecy.OPEN: None, Secrecy.PRIVATE: fighter.id, Secrecy.UNNOTICED: GM_ONLY}
    skill, keeper = skill_named(play, check.skill), keepers[check.secrecy]
    result = _roll(play, fighter, skill, check.modifier, check.threshold, keeper, roller=roller)
    asked = tuple(Asked(a.who, result) if a.who == fighter.id else a for a in check.asked)
    checks = (replace(each, asked=asked) if each is check else each for each in play.state.checks)
    play.change(checks=tuple(checks))


def _conditions(threshold: int | None, *, secret: bool) -> tuple[Event | None, ...]:
    return (
        None if threshold is None else event(EventKind.AGAINST, threshold=threshold),
        event(CheckLine.SECRET) if secret else None,
    )


def _roll(
    play: Play,
    fighter: Fighter,
    skill: Checked,
    modifier: int,
    threshold: int | None,
    keeper: Id | None,
    *,
    name: str = "check",
    roller: Id | None = None,
) -> int:
    """Roll and log one fighter's check. What its player must not see, the GM rolls."""
    if roller is None:
        roller = BY_GM if keeper == GM_ONLY else fighter.id
    purpose = CheckPurpose.OPEN if keeper is None else CheckPurpose.SECRET
    # A prompt for a real die quotes this line, until the result replaces it.
    play.log(event(CheckLine.TRIES, keeper=keeper, who=fighter, skill=skill.name))
    roll = Roll(name, roller, purpose=purpose.word, subject=fighter.name)
    result, details = roll_check(play, fighter, skill, modifier, roll)
    kind = CheckLine.ROLLS
    if threshold is not None:
        kind = CheckLine.PASSES if result >= threshold else CheckLine.FAILS
    conditions = _conditions(threshold, secret=keeper is not None)
    play.events.pop()
    play.log(
        event(
            kind, *details, *conditions, keeper=keeper, who=fighter, skill=skill.name, result=result
        )
    )
    return result
