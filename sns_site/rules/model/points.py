"""Places on the field, in whole metres, and the lines between them (F1, F4, F5)."""

from functools import cache, lru_cache
from math import isqrt
from typing import Annotated

from msgspec import Meta

from .record import Record

MAX_METRES = 2000
"""How far the field reaches from its middle. The rules refuse a point beyond it."""

Coordinate = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Point = tuple[Coordinate, Coordinate]


def _squared(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def distance(one: Point, other: Point) -> int:
    """The straight line, rounded to the nearest metre."""
    return (isqrt(4 * _squared(one, other)) + 1) // 2


def is_on_field(point: Point) -> bool:
    return max(map(abs, point)) <= MAX_METRES


def on_field(point: Point) -> Point:
    """The point, or the nearest one at the field's edge."""
    x, y = (max(-MAX_METRES, min(each, MAX_METRES)) for each in point)
    return x, y


@lru_cache(maxsize=4096)
def nearest_within(reach: int, of: Point, start: Point) -> Point:
    """Of equally near points in reach, that with the lowest x, then y."""
    points = ((of[0] + x, of[1] + y) for x, y in _disc(reach))
    return min(filter(is_on_field, points), key=lambda point: (_squared(start, point), point))


@cache
def _disc(radius: int) -> list[Point]:
    around = range(-radius, radius + 1)
    return [(x, y) for x in around for y in around if distance((0, 0), (x, y)) <= radius]


def along(start: Point, end: Point, metres: int) -> Point:
    """So many metres down the line, with each coordinate rounded toward the start."""
    if metres >= (whole := distance(start, end)):
        return end
    x, y = (int((to - at) * metres / whole) for at, to in zip(start, end, strict=True))
    return start[0] + x, start[1] + y


def towards(start: Point, end: Point, most: int) -> Point:
    """As far down the line as `most` metres allow."""
    stops = (along(start, end, metres) for metres in range(min(most, distance(start, end)), -1, -1))
    return next(stop for stop in stops if distance(start, stop) <= most)


def away(start: Point, threat: Point, metres: int) -> Point:
    """Straight away from a threat, as far as the field goes."""
    x, y = (start[0] - threat[0], start[1] - threat[1]) if start != threat else (-1, 0)
    far = towards(start, (start[0] + x * metres, start[1] + y * metres), metres)
    return on_field(far)


class Run(Record, frozen=True):
    """A sprint across the field, which takes so many `ticks` from the one at which it `begins`."""

    start: Point
    end: Point
    begins: int
    ticks: Annotated[int, Meta(ge=1)]

    def position(self, now: int) -> Point:
        metres = distance(self.start, self.end) * max(0, now - self.begins) // self.ticks
        return along(self.start, self.end, metres)
