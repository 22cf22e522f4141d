"""A recap as the coordinates and captions that its templates draw. Lengths are in percent."""

from itertools import count
from math import floor

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.fighters import Side
from sns_site.rules.visibility.view import Vigour
from sns_site.tables.wording import word

from .summary import figure
from .tally import Activity, Damage, FighterRecap, Health, Recap

MOST_LABELS = 6
# The middle of the share of health that each word stands for.
HEIGHTS = {Vigour.UNHURT: 100, Vigour.HURT: 75, Vigour.BADLY_HURT: 25, Vigour.DOWN: 0}


class Axis(Struct, frozen=True):
    """Time from left to right. A round is a stretch of it, and a tick a point."""

    first: int
    last: int
    stretches: bool

    def x(self, time: float) -> float:
        share = (time - self.first) / (self.last - self.first)
        return round(100 * min(max(share, 0), 1), 1)

    @property
    def times(self) -> range:
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if self.last - self.first <= each * MOST_LABELS)
        return range(self.first + -self.first % step, self.last + (not self.stretches), step)

    @property
    def labels(self) -> list[tuple[float, int]]:
        return [(self.x(time + self.stretches / 2), time) for time in self.times]

    @property
    def lines(self) -> list[float]:
        return [self.x(time) for time in self.times]


class Symbol(Struct, frozen=True):
    activity: Activity
    shape: str
    x: float
    length: float


class Bar(Struct, frozen=True):
    length: float
    text: str


class TimelineRow(Struct, frozen=True, kw_only=True):
    tally: FighterRecap
    symbols: list[Symbol]
    activities_in_words: str
    curve: str
    vague: bool
    health_in_words: str
    health_left: str
    dealt: Bar
    taken: Bar


def axis_of(recap: Recap, *, stretches: bool) -> Axis:
    first = min((floor(mark.at) for each in recap.fighters for mark in each.marks), default=1)
    first = min(first, 1) if stretches else 0
    return Axis(first, max(floor(recap.end), first) + 1, stretches)


def rows_of(recap: Recap, axis: Axis) -> list[TimelineRow]:
    fighters = recap.fighters
    most = max((damage.points for f in fighters for damage in (f.dealt, f.taken)), default=0)
    return [
        TimelineRow(
            tally=tally,
            symbols=_symbols(tally, axis),
            activities_in_words=_activities_in_words(tally),
            curve=_curve(tally, axis),
            vague=not all(health.full for health in tally.health),
            health_in_words="; ".join(f"{floor(h.at)}: {_reading(h)}" for h in tally.health),
            health_left=_reading(tally.health[-1]),
            dealt=_bar(tally.dealt, most),
            taken=_bar(tally.taken, most),
        )
        for tally in fighters
    ]


def shape_of(activity: Activity, side: Side) -> str:
    """The id of an SVG shape. The sides' own actions differ in shape as well as colour."""
    return f"{side}-{activity}" if activity in (Activity.ATTACK, Activity.ACTION) else activity


def _symbols(tally: FighterRecap, axis: Axis) -> list[Symbol]:
    symbols = (
        Symbol(
            activity,
            shape_of(activity, tally.side),
            x := axis.x(mark.at),
            round(max(axis.x(mark.until) - x, 0), 1),
        )
        for activity in Activity
        for mark in tally.marks
        if mark.activity is activity
    )
    return list(dict.fromkeys(symbols))


def _activities_in_words(tally: FighterRecap) -> str:
    times = {
        activity: [str(floor(m.at)) for m in tally.marks if m.activity is activity]
        for activity in Activity
    }
    listed = (f"{word(activity)}: {', '.join(when)}" for activity, when in times.items() if when)
    return "; ".join(listed) or _("Nothing has happened yet.")


def _curve(tally: FighterRecap, axis: Axis) -> str:
    """An SVG path: the area under steps, from the fighter's coming to its going."""
    steps = "".join(f"H{axis.x(each.at)}V{100 - _height(each)}" for each in tally.health)
    end = axis.last if tally.left is None else max(tally.left, tally.health[-1].at)
    return f"M{axis.x(tally.health[0].at)} 100{steps}H{axis.x(end)}V100"


def _height(health: Health) -> int:
    return round(100 * health.points / health.full) if health.full else HEIGHTS[health.vigour]


def _reading(health: Health) -> str:
    known = health.full and health.vigour is not Vigour.DOWN
    return f"{health.points}/{health.full}" if known else word(health.vigour)


def _bar(damage: Damage, most: int) -> Bar:
    return Bar(round(100 * damage.points / (most or 1), 1), figure(damage))
