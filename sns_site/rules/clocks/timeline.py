"""Reading the tick clock: costs, and who is due or must answer (T2 to T4, T10, T13)."""

from collections.abc import Iterable, Sequence

from ..model.events import Term
from ..model.fighters import Fighter, Side
from ..model.house_rules import step_for
from ..model.state import OpenAttack, State
from ..modifiers import condition_terms
from ..wording.event_kinds import Part


def base_cost(state: State, fighter: Fighter) -> tuple[Term, ...]:
    """By Reflexes and conditions, and at least 1 in all (T2, E1)."""
    base = Term(step_for(state.house.base_ip, fighter.reflexes), Part.BASE.word)
    if not fighter.conditions:
        return (base,)
    terms = base, *condition_terms(fighter, "ip")
    return terms if sum(term.value for term in terms) > 0 else (Term(1, Part.BASE.word),)


def base_ip(state: State, fighter: Fighter) -> int:
    return sum([term.value for term in base_cost(state, fighter)])


def now_for(state: State, fighter: Fighter) -> int:
    return state.running.now_for(secret=fighter.hidden)


def counts_from(state: State, fighter: Fighter) -> int:
    """A marker behind the clock counts from the current tick (T3)."""
    marker, now = fighter.turn.next, state.running.now
    return marker if marker > now else now


def due_among(state: State, fighters: Iterable[Fighter]) -> list[Fighter]:
    now = state.running.now
    return [f for f in fighters if (f.turn.next <= now or f.turn.stays_due) and f.active]


def is_due(state: State, fighter: Fighter) -> bool:
    return bool(due_among(state, (fighter,)))


def in_order(fighters: list[Fighter]) -> list[Fighter]:
    """Higher Reflexes first, then the party (T4). A stable sort keeps the order of joining."""
    if len(fighters) < 2:
        return fighters
    return sorted(fighters, key=lambda f: (-f.reflexes, f.side is not Side.PARTY))


def attacks_to_answer(state: State) -> Sequence[OpenAttack]:
    """The open attacks that stop the clock, oldest first."""
    attacks = state.running.attacks
    if not state.options.late_defence:
        return attacks
    pressing = {
        attack.target
        for attack in attacks
        if not attack.late or is_due(state, state.fighters[attack.target])
    }
    return [attack for attack in attacks if attack.target in pressing]


def attack_to_answer(state: State, fighter: Fighter) -> OpenAttack | None:
    for attack in attacks_to_answer(state):
        if attack.target == fighter.id:
            return attack
    return None
