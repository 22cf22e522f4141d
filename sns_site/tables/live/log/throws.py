"""The dice that fell and the terms that changed them, read from an event's details."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.events import Event, Term
from sns_site.rules.model.limits import MAX_POOL
from sns_site.rules.wording.event_kinds import EventKind as Kind

from ...wording import say, signed, word
from .event_values import first_of, number_in, terms_in, texts_in

POOLS = (Kind.POOL, Kind.POOL_THROWN)
_TOTALS = (Kind.SUCCESSES, Kind.ROLL, Kind.ATTACK, Kind.DEFENCE)


class Die(Struct, frozen=True):
    """Of a pool of real dice only the successes are known, so its dice have no `face`."""

    face: str
    counts: bool


class Throw(Struct, frozen=True):
    """A row of a card. A closed sheet's has neither dice nor terms (H4)."""

    # One for each shot.
    totals: tuple[int, ...]
    dice: tuple[Die, ...] = ()
    terms: tuple[str, ...] = ()
    label: str = ""


def total_of(details: Sequence[Event]) -> int | None:
    rolled = first_of(details, *_TOTALS)
    return number_in(rolled, "sum") if rolled else None


def throw_of(details: Sequence[Event], label: str = "") -> Throw | None:
    """The first roll among these details."""
    rolled = first_of(details, *_TOTALS)
    if rolled is None:
        return None
    before = details[: details.index(rolled)]
    first, *others = terms_in(rolled, "sum")
    if pool := first_of(before, *POOLS):
        dice, notes = pool_dice(_faces(pool), first.value), _pool_changes(pool)
    elif first.sides:
        faces = texts_in(first_of(before, Kind.DICE_SHOWN), "faces") or (str(first.value),)
        dice, notes = pool_dice(faces, 1), [_("d{sides}").format(sides=first.sides)]
    else:
        dice, notes = (), []
    # A roll that reaches its minimum goes on to become an attack, with the weapon's bonus.
    attack = first_of(details, Kind.ATTACK) if rolled.kind is Kind.ROLL else None
    others += terms_in(attack, "sum")[1:]
    fell_short = rolled.kind is Kind.ROLL and not attack
    needed = first_of(details, Kind.AGAINST, *(Kind.MINIMUM,) * fell_short, Kind.AIM_SLIPS)
    terms = (*notes, *worded(others), *([say(needed, totals=True)] if needed else ()))
    return Throw((number_in(attack or rolled, "sum"),), dice, terms, label)


def pool_dice(faces: Iterable[str], successes: int) -> tuple[Die, ...]:
    """The highest first, which are those that count."""
    ordered = sorted(faces, key=lambda face: (len(face), face), reverse=True)
    return tuple(Die(face, place < successes) for place, face in enumerate(ordered[:MAX_POOL]))


def worded(terms: Iterable[Term]) -> list[str]:
    return [f"{signed(term.value)} {word(term.label)}".strip() for term in terms]


def _faces(pool: Event) -> Sequence[str]:
    return texts_in(pool, "faces") or [""] * min(number_in(pool, "dice"), MAX_POOL)


def _pool_changes(pool: Event) -> list[str]:
    changes = ", ".join(worded(terms_in(pool, "dice")[1:]))
    return [_("Dice: {dice}").format(dice=changes)] if changes else []
