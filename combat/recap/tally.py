"""What each fighter did and suffered in a fight, added up from the events that a viewer got."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from sns_site.rules.model.events import Event, Events
from sns_site.rules.model.fighters import Out, Side
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.view import Vigour
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.labels import Labelled
from sns_site.rules.wording.labels import gettext_noop as _
from sns_site.tables.live.log.actions import HITS
from sns_site.tables.live.log.event_values import first_of, number_in, text_in


class Activity(Labelled, stored_as="Activity"):
    """In the order of drawing."""

    ACTION = "action", _("Other action")
    ATTACK = "attack", _("Attack")
    DEFENCE = "defence", _("Defence")
    HIT = "hit", _("Was hit")
    AID = "aid", _("Gave aid")
    OUT = "out", _("Fled or surrendered")
    DOWN = "down", _("Down")


ACTIVITIES = {
    **dict.fromkeys(
        (EventKind.ATTACKS, EventKind.ATTACKS_NOBODY, EventKind.ATTACKS_IN_VAIN), Activity.ATTACK
    ),
    **dict.fromkeys((EventKind.DEFENDS, EventKind.ABANDONS), Activity.DEFENCE),
    **dict.fromkeys((EventKind.GIVES_AID, EventKind.USES), Activity.AID),
    **dict.fromkeys((EventKind.FLEES, EventKind.SURRENDERS), Activity.OUT),
    EventKind.GOES_DOWN: Activity.DOWN,
}
OUTS = {EventKind.FLEES: Out.FLED, EventKind.SURRENDERS: Out.SURRENDERED, EventKind.RETURNS: None}
HEALINGS = (EventKind.GAINS_HEALTH, EventKind.IS_HEALED)
LOSSES = (EventKind.LOSES_HEALTH, EventKind.IS_HURT)
# After these a sprinter stays where it is (F5).
HALTS = (
    *(EventKind.ABANDONS, EventKind.GOES_DOWN, EventKind.INTERRUPTED, EventKind.BROKEN_OFF),
    *(EventKind.PLACED, EventKind.FLEES, EventKind.SURRENDERS, EventKind.LEAVES),
)
COSTS = (
    EventKind.IP_COST,
    EventKind.ONE_ACTION,
    EventKind.ACTION_COST,
    EventKind.LONG_ACTION,
    EventKind.FREE,
)


class Mark(Struct, frozen=True):
    """`until` is the tick to which the action moved its fighter, where it did."""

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
    """It is `rough` if it includes some of which the viewer knew no more than the force."""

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
    metres: int = 0
    # Its latest sprint, of which it may yet lose a part.
    sprint: Event | None = None
    healed: Damage = field(default_factory=Damage)
    regained: Damage = field(default_factory=Damage)
    # The health that each condition has cost it.
    afflicted: defaultdict[str, Damage] = field(default_factory=lambda: defaultdict(Damage))
    out: Out | None = None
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
            hit_at, previous = {}, None
            for now, happened in zip(times, told(events), strict=True):
                self._count(happened, now)
                if happened.kind in HITS:
                    hit_at[text_in(happened, "whom")] = now
                elif happened.kind in HEALINGS + LOSSES:
                    hit_at[text_in(happened, "who")] = now
                    self._count_health(happened, previous)
                previous = happened
            for tally, standing in zip(changed, standings, strict=True):
                _note_health(tally, standing, hit_at.get(tally.name, times[0] if times else now))
            self.end = max((self.end, *times))

    @property
    def fighters(self) -> list[FighterRecap]:
        """The party first, and without those who lay there from an earlier fight."""
        tallies = sorted(self._by_id.values(), key=lambda tally: tally.side is not Side.PARTY)
        return [t for t in tallies if t.marks or any(h.vigour is not Vigour.DOWN for h in t.health)]

    def _meet(self, standing: Event) -> FighterRecap:
        tally = self._by_id[text_in(standing, "id")]
        tally.name = text_in(standing, "who")
        tally.side = Side.PARTY if standing.values.get("side") == Side.PARTY.word else Side.ENEMIES
        self._by_name[tally.name] = tally
        return tally

    def _named(self, happened: Event, key: str) -> FighterRecap:
        """What concerns no fighter is counted on a tally that nobody keeps."""
        return self._by_name.get(text_in(happened, key)) or FighterRecap()

    def _count(self, happened: Event, now: float) -> None:
        who, kind = self._named(happened, "who"), happened.kind
        cost = first_of(happened.details, *COSTS)
        activity = ACTIVITIES.get(
            kind, Activity.ACTION if cost and kind is not EventKind.LOSES_ACTION else None
        )
        _count_metres(happened, who)
        who.out = OUTS.get(kind, who.out)
        if activity in (Activity.DOWN, Activity.OUT):
            who.marks = [replace(mark, until=min(mark.until, happened.at)) for mark in who.marks]
        if activity:
            who.marks.append(Mark(activity, now, number_in(cost, "tick")))
        if activity is Activity.DEFENCE:
            who.defence_ip += number_in(cost, "cost")
        if kind in HITS:
            _count_hit(happened, who, self._named(happened, "whom"), now)
        elif kind is EventKind.LEAVES:
            # What follows the fight's end has no time of its own.
            who.left = max(now, self.end)
        elif kind in (EventKind.WEARS, EventKind.BREAKS, EventKind.JAMS, EventKind.DUD):
            wear = who.wear[text_in(happened, "item")]
            wear.points += number_in(happened, "amount")
            wear.jams += kind is EventKind.JAMS
            wear.duds += kind is EventKind.DUD
            wear.destroyed |= kind is EventKind.BREAKS

    def _count_health(self, change: Event, previous: Event | None) -> None:
        """Healing is the work of whoever gave aid just before. A condition names itself."""
        who, cause = self._named(change, "who"), first_of(change.details, EventKind.PLAIN)
        sums = []
        if change.kind in HEALINGS:
            sums.append(who.regained)
            aided = previous and ACTIVITIES.get(previous.kind) is Activity.AID
            if previous and aided and not cause and self._named(previous, "whom") is who:
                sums.append(self._named(previous, "who").healed)
        elif cause:
            sums.append(who.afflicted[text_in(cause, "text")])
        for each in sums:
            each.points += number_in(change, "amount")
            each.rough |= "amount" not in change.values


def _count_metres(happened: Event, who: FighterRecap) -> None:
    who.metres += number_in(first_of(happened.details, EventKind.WALKS), "metres")
    if happened.kind in (EventKind.MOVES, EventKind.SPRINTS):
        who.metres += number_in(happened, "metres")
        who.sprint = happened
    elif happened.kind in HALTS and who.sprint:
        metres = number_in(who.sprint, "metres")
        cost = first_of(who.sprint.details, EventKind.IP_COST)
        ticks, left = number_in(cost, "cost"), number_in(cost, "tick") - happened.at
        if ticks and left > 0:
            who.metres -= metres - metres * max(0, ticks - left) // ticks
        who.sprint = None


def _count_hit(hit: Event, attacker: FighterRecap, target: FighterRecap, now: float) -> None:
    rough = hit.kind is EventKind.HITS_UNSEEN
    points = (
        number_in(first_of(hit.details, EventKind.DAMAGE), "sum")
        if rough
        else number_in(hit, "damage")
    )
    for damage in (attacker.dealt, target.taken):
        damage.points += points
        damage.rough |= rough
    target.marks.append(Mark(Activity.HIT, now))


def _note_health(tally: FighterRecap, standing: Event, at: float) -> None:
    # Players' time can step back, when an ambush is logged at its real tick (H3).
    at = max(at, tally.health[-1].at) if tally.health else at
    vigour = next((v for v in Vigour if v.word == standing.values.get("vigour")), Vigour.UNHURT)
    tally.health.append(
        Health(at, vigour, number_in(standing, "health"), number_in(standing, "full"))
    )
    tally.left = None


def _times(steps: Sequence[Events], spread: bool) -> Iterator[list[float]]:
    lines = [told(events) for events in steps]
    totals = Counter(each.at for events in lines for each in events)
    passed: Counter[int] = Counter()

    def place(at: int) -> float:
        passed[at] += 1
        return at + (passed[at] - 0.5) / totals[at] if spread else at

    return ([place(each.at) for each in events] for events in lines)
