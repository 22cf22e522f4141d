"""A step's events, as one viewer got them, sorted into actions with what came of each."""

from collections.abc import Sequence

from msgspec import Struct

from sns_site.rules.actions.check import CheckLine
from sns_site.rules.model.events import Event
from sns_site.rules.visibility.health_records import told
from sns_site.rules.wording.event_kinds import EventKind as Kind

from .event_values import first_of, text_in, texts_in

ATTACKS = (Kind.ATTACKS, Kind.ATTACKS_NOBODY, Kind.ATTACKS_IN_VAIN)
ANSWERS = (Kind.DEFENDS, Kind.TAKES, Kind.ABANDONS)
HITS = (Kind.HITS, Kind.STUNS, Kind.HITS_UNSEEN)
BLOWS = (*HITS, Kind.MISSES, Kind.SHOOTS)
AID = (Kind.GIVES_AID, Kind.USES)
# These belong to the action before them, if that concerned their fighter.
_CONSEQUENCES = frozenset(
    {Kind.WEARS, Kind.JAMS, Kind.DUD, Kind.BREAKS, Kind.USES_UP}
    | {Kind.GOES_DOWN, Kind.GETS_UP, Kind.CRIPPLED, Kind.LOSES_ACTION}
    | {Kind.CARRIES_ON, Kind.DELAYED, Kind.RESTARTS}
    | {Kind.GAINS_HEALTH, Kind.IS_HEALED, Kind.EFFECT_STARTS, Kind.EFFECT_ENDS}
)
# An event with one of these details has an outcome of its own, and is never merely one of many.
_TELLING = (Kind.IP_COST, Kind.ONE_ACTION, Kind.ROLL, Kind.SUCCESSES)


class LoggedAction(Struct):
    """`recalled` is what an earlier step told of the attack that is answered here."""

    events: list[Event]
    who: str
    whom: tuple[str, ...] = ()
    is_attack: bool = False
    recalled: tuple[Event, ...] = ()
    # How many events like its first one it stands for.
    times: int = 1

    @property
    def lead(self) -> Event:
        return self.events[0]


def actions_in(events: Sequence[Event]) -> list[LoggedAction]:
    recollections = [each for each in events if each.kind is Kind.RECALLED]
    lines = told(events)
    actions: list[LoggedAction] = []
    current: LoggedAction | None = None
    for happened, following in zip(lines, [*lines[1:], None], strict=False):
        if current and _continues(current, happened):
            current.events.append(happened)
        elif current and _repeats(current, happened, following):
            current.events.append(happened)
            current.times += 1
        elif is_verdict(happened) and len(actions) > 1:
            rolls = [*actions.pop(-2).events, *actions.pop().events]
            current = LoggedAction([*rolls, happened], text_in(happened, "who"), _targets(happened))
            actions.append(current)
        elif blow := _blow_of(happened, following):
            current = _attack_behind(blow, actions, recollections)
            current.events.append(happened)
        else:
            who, is_attack = text_in(happened, "who"), happened.kind in ATTACKS
            current = LoggedAction([happened], who, _targets(happened), is_attack)
            actions.append(current)
    return actions


def is_verdict(happened: Event) -> bool:
    """Whether it ends an opposed check, after the two rolls."""
    return happened.values.get("sentence") in (CheckLine.WINS.word, CheckLine.TIE.word)


def _targets(happened: Event) -> tuple[str, ...]:
    whom = text_in(happened, "whom")
    return (whom,) if whom else texts_in(happened, "targets")


def _continues(action: LoggedAction, happened: Event) -> bool:
    who, whom, last = text_in(happened, "who"), text_in(happened, "whom"), action.events[-1]
    if happened.kind in (Kind.STARTS_AT, Kind.SHOT_LOST):
        return True
    if happened.kind in BLOWS:
        is_counter = who == text_in(last, "whom") and whom == action.who
        is_own = who == action.who and whom in action.whom
        return action.is_attack and (is_own or is_counter or last.kind in ANSWERS)
    # Health that a condition gives names that condition.
    concerned = who in (action.who, *action.whom) and not first_of(happened.details, Kind.PLAIN)
    return happened.kind in _CONSEQUENCES and concerned and happened.at == last.at


def _repeats(action: LoggedAction, happened: Event, following: Event | None) -> bool:
    """An event with a consequence keeps its own line, which says whom that befell."""
    is_plain = not (
        action.is_attack or happened.kind in AID or first_of(happened.details, *_TELLING)
    )
    if not is_plain or happened.sentence != action.lead.sentence:
        return False
    who, last = text_in(happened, "who"), action.events[-1]
    after = [last, following] if following and text_in(following, "who") == who else [last]
    return not any(each.kind in _CONSEQUENCES and each.kind is not happened.kind for each in after)


def _blow_of(happened: Event, following: Event | None) -> Event | None:
    """An answer does not name its attacker, but the hit or miss after it does."""
    blow = following if happened.kind in ANSWERS else happened
    return blow if blow and blow.kind in BLOWS else None


def _attack_behind(
    blow: Event, actions: list[LoggedAction], recollections: list[Event]
) -> LoggedAction:
    """The action that a blow belongs to. One from an earlier step is added to the `actions`."""
    who, whom = text_in(blow, "who"), text_in(blow, "whom")
    at_target = [each for each in recollections if text_in(each, "whom") == whom]
    recalled = next((each for each in at_target if text_in(each, "who") == who), None)
    if recalled is None:
        for action in actions:
            if action.lead.kind in ATTACKS and action.who == who and whom in action.whom:
                return action
        # The attacker has been renamed meanwhile.
        recalled = next(iter(at_target), None)
    if recalled:
        recollections.remove(recalled)
    actions.append(LoggedAction([], who, (whom,), True, recalled.details if recalled else ()))
    return actions[-1]
