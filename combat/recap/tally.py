"""What each fighter did and suffered in a fight, added up from the events that a viewer got."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from sns_site.rules.model.events import Event, Events, Sum
from sns_site.rules.model.fighters import Side
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.view import Vigour
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.labels import Labelled
from sns_site.rules.wording.labels import gettext_noop as _
from sns_site.tables.wording import word


class Activity(Labelled, stored_as="Activity"):
    """In the order of drawing."""

    ACTION = "action", _("Other action")
    ATTACK = "attack", _("Attack")
    DEFENCE = "defence", _("Defence")
    HIT = "hit", _("Was hit")
    DOWN = "down", _("Down")


ACTIVITIES = {
    **dict.fromkeys(
        (EventKind.ATTACKS, EventKind.ATTACKS_NOBODY, EventKind.ATTACKS_IN_VAIN), Activity.ATTACK
    ),
    **dict.fromkeys((EventKind.DEFENDS, EventKind.ABANDONS), Activity.DEFENCE),
    EventKind.GOES_DOWN: Activity.DOWN,
}
HITS = (EventKind.HITS, EventKind.STUNS, EventKind.HITS_UNSEEN)
COSTS = (
    EventKind.IP_COST,
    EventKind.ONE_ACTION,
    EventKind.ACTION_COST,
    EventKind.LONG_ACTION,
    EventKind.FREE,
)


class Mark(Struct, frozen=True):
    """`until` is the tick to which the deed moved its fighter, where it did."""

    activity: Activity
    at: float
    until: int = 0


class Health(Struct, frozen=True):
    """`full` is 0 where the viewer knew only the word."""

    at: float
    vigour: Vigour
    points: int
    full: int


class Damage(Struct):
    """It is `rough` if it includes hits of which the viewer knew no more than their force."""

    points: int = 0
    rough: bool = False


class Wear(Struct):
    points: int = 0
    jams: int = 0
    duds: int = 0
    destroyed: bool = False


class FighterRecap(Struct):
    name: str = ""
    side: Side = Side.PARTY
    left: float | None = None
    marks: list[Mark] = []
    health: list[Health] = []
    dealt: Damage = field(default_factory=Damage)
    taken: Damage = field(default_factory=Damage)
    defence_ip: int = 0
    wear: defaultdict[str, Wear] = field(default_factory=lambda: defaultdict(Wear))


class Recap:
    """With `spread`, what happened in one unit of time is laid out across it, in order."""

    def __init__(self, steps: Sequence[Events], *, spread: bool = False) -> None:
        self._by_id: defaultdict[str, FighterRecap] = defaultdict(FighterRecap)
        # Events name fighters as they were called then, so earlier names stay valid.
        self._by_name: dict[str, FighterRecap] = {}
        self.end = 0.0
        now = 0.0
        for events, times in zip(steps, _times(steps, spread), strict=True):
            standings = [each for each in events if each.kind is EventKind.STANDING]
            changed = [self._meet(standing) for standing in standings]
            hit_at = {}
            for now, happened in zip(times, told(events), strict=True):
                self._count(happened, now)
                if happened.kind in HITS:
                    hit_at[_text(happened, "whom")] = now
            for tally, standing in zip(changed, standings, strict=True):
                _note_health(tally, standing, hit_at.get(tally.name, times[0] if times else now))
            self.end = max((self.end, *times))

    @property
    def fighters(self) -> list[FighterRecap]:
        """The party first, and without those who lay there from an earlier fight."""
        tallies = sorted(self._by_id.values(), key=lambda tally: tally.side is not Side.PARTY)
        return [t for t in tallies if t.marks or any(h.vigour is not Vigour.DOWN for h in t.health)]

    def _meet(self, standing: Event) -> FighterRecap:
        tally = self._by_id[_text(standing, "id")]
        tally.name = _text(standing, "who")
        tally.side = Side.PARTY if standing.values.get("side") == Side.PARTY.word else Side.ENEMIES
        self._by_name[tally.name] = tally
        return tally

    def _named(self, happened: Event, key: str) -> FighterRecap:
        """What concerns no fighter is counted on a tally that nobody keeps."""
        return self._by_name.get(_text(happened, key)) or FighterRecap()

    def _count(self, happened: Event, now: float) -> None:
        who, kind = self._named(happened, "who"), happened.kind
        cost = _detail(happened, *COSTS)
        activity = ACTIVITIES.get(
            kind, Activity.ACTION if cost and kind is not EventKind.LOSES_ACTION else None
        )
        if activity is Activity.DOWN:
            who.marks = [replace(mark, until=min(mark.until, happened.at)) for mark in who.marks]
        if activity:
            who.marks.append(Mark(activity, now, _number(cost, "tick")))
        if activity is Activity.DEFENCE:
            who.defence_ip += _number(cost, "cost")
        if kind in HITS:
            _count_hit(happened, who, self._named(happened, "whom"), now)
        elif kind is EventKind.LEAVES:
            who.left = now
        elif kind in (EventKind.WEARS, EventKind.BREAKS, EventKind.JAMS, EventKind.DUD):
            wear = who.wear[_text(happened, "item")]
            wear.points += _number(happened, "amount")
            wear.jams += kind is EventKind.JAMS
            wear.duds += kind is EventKind.DUD
            wear.destroyed |= kind is EventKind.BREAKS


def _count_hit(hit: Event, attacker: FighterRecap, target: FighterRecap, now: float) -> None:
    rough = hit.kind is EventKind.HITS_UNSEEN
    points = _number(_detail(hit, EventKind.DAMAGE), "sum") if rough else _number(hit, "damage")
    for damage in (attacker.dealt, target.taken):
        damage.points += points
        damage.rough |= rough
    target.marks.append(Mark(Activity.HIT, now))


def _note_health(tally: FighterRecap, standing: Event, at: float) -> None:
    # Players' time can step back, when an ambush is logged at its real tick (H3).
    at = max(at, tally.health[-1].at) if tally.health else at
    vigour = next((v for v in Vigour if v.word == standing.values.get("vigour")), Vigour.UNHURT)
    tally.health.append(Health(at, vigour, _number(standing, "health"), _number(standing, "full")))
    tally.left = None


def _times(steps: Sequence[Events], spread: bool) -> Iterator[list[float]]:
    lines = [told(events) for events in steps]
    totals = Counter(each.at for events in lines for each in events)
    passed: Counter[int] = Counter()

    def place(at: int) -> float:
        passed[at] += 1
        return at + (passed[at] - 0.5) / totals[at] if spread else at

    return ([place(each.at) for each in events] for events in lines)


def _detail(happened: Event, *kinds: EventKind) -> Event | None:
    return next((detail for detail in happened.details if detail.kind in kinds), None)


def _text(happened: Event, key: str) -> str:
    return word(happened.values.get(key, ""))


def _number(happened: Event | None, key: str) -> int:
    value = happened.values.get(key) if happened else None
    return value.total if isinstance(value, Sum) else value if isinstance(value, int) else 0
