"""What a roll, a check or aid came to. Any event with a roll among its details has a result."""

from collections.abc import Iterable
from typing import Literal

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.events import Event
from sns_site.rules.wording.event_kinds import EventKind as Kind
from sns_site.rules.wording.event_kinds import Part

from ...wording import say, word
from .actions import AID, LoggedAction, is_verdict
from .event_values import first_of, number_in, terms_in, text_in, texts_in
from .throws import Die, Throw, pool_dice, throw_of, total_of, worded

_FREE_ROLLS = (Kind.ROLLS, Kind.ROLLS_POOL)
_FIRST_AID = (Kind.STARTS_AID, Kind.GIVES_AID)


class Outcome(Struct, frozen=True):
    text: str
    tone: Literal["strong", "good", "weak", "plain"] = "plain"
    amount: int | None = None
    note: str = ""

    def __str__(self) -> str:
        return self.text if self.amount is None else f"{self.text} · {word(self.amount)}"


class Result(Struct, frozen=True, kw_only=True, cache_hash=True):
    """All that a card shows of the past. `means` is the weapon and distance, or the skill."""

    who: str
    means: tuple[str, ...]
    outcome: Outcome
    # Everyone whom it was meant for, with what it came to for each.
    targets: tuple[tuple[str, Outcome], ...] = ()
    throws: tuple[Throw, ...] = ()
    mishaps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    hit: tuple[str, ...] = ()
    concerns_health: bool = True


def result_of(action: LoggedAction) -> Result | None:
    """For an action that is no attack."""
    lead = action.lead
    if lead.kind in _FREE_ROLLS:
        return _free_roll(action)
    if is_verdict(action.events[-1]):
        return _opposed_check(action)
    throw = throw_of(lead.details)
    # A sprint's dice only set its length or its time, which its line gives.
    if lead.kind is Kind.SPRINTS or not (throw or lead.kind in AID):
        return None
    outcome = _healing(action.events) if lead.kind in AID else _verdict(lead)
    return Result(
        who=action.who,
        means=(_means(lead),),
        outcome=outcome,
        targets=tuple((name, outcome) for name in action.whom),
        throws=(throw,) if throw else (),
        notes=tuple(
            say(e) for e in action.events[1:] if e.kind not in (Kind.GAINS_HEALTH, Kind.IS_HEALED)
        ),
    )


def _means(lead: Event) -> str:
    if lead.kind in _FIRST_AID:
        return _("First aid")
    return text_in(lead, "skill") or text_in(lead, "item") or say(lead)


def _verdict(lead: Event) -> Outcome:
    total, needed = total_of(lead.details) or 0, first_of(lead.details, Kind.AGAINST)
    if needed is None:
        return Outcome(word(total), "strong")
    if total >= number_in(needed, "threshold"):
        return Outcome(_("Passed"), "good")
    return Outcome(_("Failed"), "weak")


def _healing(events: Iterable[Event]) -> Outcome:
    followed = first_of(events, Kind.GAINS_HEALTH, Kind.IS_HEALED, Kind.EFFECT_STARTS)
    if followed is None:
        return Outcome(_("No effect"), "weak")
    if followed.kind is Kind.GAINS_HEALTH:
        return Outcome(_("Healed"), "good", number_in(followed, "amount"))
    return Outcome(_("Healed") if followed.kind is Kind.IS_HEALED else _("Takes effect"), "good")


def _opposed_check(action: LoggedAction) -> Result:
    *rolls, verdict = action.events
    is_tie = number_in(verdict, "result") == number_in(verdict, "other")
    outcome = Outcome(_("Tie"), "weak") if is_tie else Outcome(_("Wins"), "strong")
    rolls.sort(key=lambda roll: text_in(roll, "who") != action.who)
    return Result(
        who=action.who,
        means=tuple(dict.fromkeys(text_in(roll, "skill") for roll in rolls)),
        concerns_health=False,
        outcome=outcome,
        targets=tuple((name, outcome) for name in action.whom),
        throws=tuple(filter(None, (throw_of(r.details, text_in(r, "who")) for r in rolls))),
    )


def _free_roll(action: LoggedAction) -> Result:
    lead, total = action.lead, number_in(action.lead, "result")
    texts = [each for each in lead.details if each.kind is Kind.PLAIN]
    terms = (term for each in texts for term in terms_in(each, "text"))
    modifiers = [term for term in terms if term.label == Part.MODIFIER.word]
    faces = texts_in(first_of(lead.details, Kind.POOL), "dice")
    if lead.kind is Kind.ROLLS_POOL:
        dice = pool_dice(faces, total - sum(term.value for term in modifiers))
    else:
        dice = tuple(Die(face, counts=True) for face in faces)
    names = (name for each in texts if isinstance(name := each.values.get("text"), str))
    size = text_in(lead, "count") + _("d{sides}").format(sides=text_in(lead, "sides"))
    return Result(
        who=action.who,
        means=(*names, size),
        outcome=Outcome(word(total), "strong"),
        throws=(Throw((total,), dice, tuple(worded(modifiers))),),
    )
