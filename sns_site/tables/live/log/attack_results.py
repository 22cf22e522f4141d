"""What an attack came to, from its announcement to the last thing that followed its blows."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from sns_site.rules.model.events import Event
from sns_site.rules.wording.event_kinds import EventKind as Kind
from sns_site.rules.wording.event_kinds import Part

from ...wording import say
from .actions import ANSWERS, ATTACKS, BLOWS, HITS, LoggedAction
from .event_values import first_of, number_in, terms_in, text_in
from .results import Outcome, Result
from .throws import POOLS, Throw, throw_of, worded

MISHAPS = (Kind.JAMS, Kind.DUD, Kind.BREAKS)
_NO_NOTES = (*ATTACKS, *ANSWERS, *BLOWS, *MISHAPS, Kind.SHOT_LOST, Kind.WEARS, Kind.GOES_DOWN)
MOST_NOTES_SHOWN = 2


def attack_result(action: LoggedAction) -> Result:
    events = [*action.recalled, *action.events]
    announced = first_of(events, *ATTACKS)
    opening = announced.details if announced else ()
    blows = [each for each in events if each.kind in BLOWS]
    counters = [each for each in blows if text_in(each, "whom") == action.who]
    blows = [each for each in blows if each not in counters]
    shots = [each for each in blows if not _has_landed(each)]
    landed = [each for each in blows if _has_landed(each)]
    attack = _attack_throw(opening, shots, alone=len(action.whom) == 1)
    failure = _failure(events)

    def outcome_at(name: str) -> Outcome:
        own = blows if len(action.whom) == 1 else [b for b in blows if text_in(b, "whom") == name]
        return failure or _outcome(own)

    targets = tuple((name, outcome_at(name)) for name in action.whom)
    followed = [*counters, *(each for each in action.events if each.kind not in _NO_NOTES)]
    throws = [attack, *(_landing_throws(landed[0], events) if len(landed) == 1 else ())]
    checks = [throw_of(e.details, say(e)) if e not in counters else None for e in followed]
    notes = [say(each) for each, check in zip(followed, checks, strict=True) if not check]
    hits = (each for each in (*landed, *counters) if each.kind in HITS)
    return Result(
        who=action.who,
        means=_means(opening),
        outcome=failure or _overall([outcome for _name, outcome in targets], landed, attack),
        targets=targets,
        throws=tuple(filter(None, (*throws, *(checks if len(targets) == 1 else ())))),
        mishaps=tuple(say(each) for each in events if each.kind in MISHAPS)[:MOST_NOTES_SHOWN],
        notes=tuple(notes[:MOST_NOTES_SHOWN]),
        hit=tuple(dict.fromkeys(text_in(each, "whom") for each in hits)),
    )


def _means(opening: Sequence[Event]) -> tuple[str, ...]:
    """Weapon and distance come before mode and aim, since a narrow card cuts off the end."""
    texts = [say(each) for each in opening if each.kind is Kind.PLAIN]
    distance = [say(each) for each in opening if each.kind is Kind.DISTANCE]
    return *texts[:1], *distance, *texts[1:]


def _has_landed(blow: Event) -> bool:
    """Whether it met its target's answer, unlike a shot that is in the air or went wide."""
    return blow.kind in HITS or first_of(blow.details, Kind.DEFENCE) is not None


def _failure(events: Sequence[Event]) -> Outcome | None:
    failed = first_of(events, Kind.DUD, Kind.ATTACKS_IN_VAIN)
    if failed is None:
        return None
    return Outcome(_("Dud") if failed.kind is Kind.DUD else _("In vain"), "weak")


def _outcome(blows: Sequence[Event]) -> Outcome:
    """For one target."""
    if hits := [each for each in blows if each.kind in HITS]:
        return _hit(hits)
    if defended := next(filter(_has_landed, blows), None):
        return Outcome(text_in(defended, "how") or _("Defended"), "weak")
    # A lone shot that may still hit has no event of its own.
    if not blows or first_of(blows, Kind.SHOOTS):
        return Outcome(_("Attack"))
    return Outcome(_("Miss"), "weak")


def _hit(hits: Sequence[Event]) -> Outcome:
    """What got through a closed sheet's armour is secret, and so is the force of a hit it took."""
    text, kind = _count(len(hits)), hits[0].kind
    if kind is not Kind.HITS_UNSEEN:
        damage = sum(number_in(each, "damage") for each in hits)
        return Outcome(text, "strong", damage, _("off focus") if kind is Kind.STUNS else "")
    forces = [first_of(each.details, Kind.DAMAGE) for each in hits]
    if not all(forces):
        return Outcome(text, "strong")
    force = sum(number_in(each, "sum") for each in forces)
    return Outcome(text, "strong", force, _("before armour"))


def _count(hits: int) -> str:
    return _("Hit") if hits == 1 else _("{count} hits").format(count=hits)


def _overall(each: Sequence[Outcome], landed: Sequence[Event], attack: Throw | None) -> Outcome:
    hits = sum(blow.kind in HITS for blow in landed)
    if hits:
        return each[0] if len(each) == 1 else Outcome(_count(hits), "strong", note=_note(each))
    if each and all(outcome.tone == "weak" for outcome in each):
        return each[0] if len(set(each)) == 1 else Outcome(_("No hit"), "weak")
    totals = attack.totals if attack else ()
    return Outcome(_("Attack"), amount=totals[0] if len(totals) == 1 else None)


def _note(outcomes: Sequence[Outcome]) -> str:
    return next((outcome.note for outcome in outcomes if outcome.note), "")


def _attack_throw(opening: Sequence[Event], shots: Sequence[Event], *, alone: bool) -> Throw | None:
    rolled = [(shot, throw) for shot in shots if (throw := throw_of(shot.details))]
    common = throw_of(opening)
    if len(rolled) == 1 and (alone or not common):
        # A target with its own cover or distance has its own sum of the same dice.
        own = rolled[0][1]
        common = replace(own, dice=own.dice or common.dice) if common else own
    elif rolled and not common:
        dice = (replace(d, counts=s.kind is Kind.SHOOTS) for s, t in rolled for d in t.dice)
        shared = (term for term in rolled[0][1].terms if all(term in t.terms for _s, t in rolled))
        common = Throw(tuple(t.totals[0] for _s, t in rolled), tuple(dice), tuple(shared))
    return common if common is None or common.dice else replace(common, label=_("Attack"))


def _landing_throws(blow: Event, events: Sequence[Event]) -> Iterator[Throw | None]:
    answer = first_of(events, *ANSWERS)
    defence = [each for each in blow.details if each.kind in (*POOLS, Kind.DEFENCE)]
    # Format 1 keeps a pool's defence with the answer.
    yield (answer and throw_of(answer.details, _("Defence"))) or throw_of(defence, _("Defence"))
    sums = [first_of(blow.details, kind) for kind in (Kind.MARGIN, Kind.DAMAGE, Kind.SUFFERED)]
    terms = (term for each in sums for term in terms_in(each, "sum"))
    if named := [term for term in terms if term.label not in ("", Part.DEFENCE.word)]:
        is_known = blow.kind is not Kind.HITS_UNSEEN
        total = number_in(blow, "damage") if is_known else number_in(sums[1], "sum")
        yield Throw((total,), terms=tuple(worded(named)), label=_("Damage"))
