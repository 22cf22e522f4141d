"""Where the picture under the field lies."""

from math import ceil
from typing import NamedTuple

from sns_site.rules.model.fighters import Side
from sns_site.rules.model.pictures import Backdrop
from sns_site.rules.model.points import MAX_METRES, Point
from sns_site.rules.model.state import State
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.scene import Scene

# Between the outermost fighters and the edge of a new picture, in metres.
MARGIN = 6
PREVIEW_SHAPE = 1.6
RULERS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


class Laid(NamedTuple):
    """In metres."""

    url: str
    left: float
    top: float
    width: float
    height: float


class BackdropPreview(Fragment, frozen=True):
    """The picture with a dot for each fighter, and a ruler. Lengths are in metres."""

    template = "combat/pictures/preview.html"

    picture: Laid
    dots: tuple[tuple[Side, Point], ...]
    left: float
    top: float
    width: float
    height: float
    ruler: int

    @classmethod
    def of(cls, picture: Laid, state: State) -> "BackdropPreview":
        dots, (_url, x, y, across, down) = _dots(state, hidden_too=True), picture
        xs, ys = zip((x, y), (x + across, y + down), *(at for _side, at in dots), strict=True)
        width = 1.1 * max(max(xs) - min(xs), PREVIEW_SHAPE * (max(ys) - min(ys)))
        height = width / PREVIEW_SHAPE
        left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        ruler = max((length for length in RULERS if length <= width / 4), default=1)
        return cls(picture, dots, left, top, width, height, ruler)


def backdrop_of(scene: Scene) -> Laid | None:
    backdrop = scene.view.state.backdrop
    return laid(scene.table, backdrop) if backdrop else None


def laid(table: str, backdrop: Backdrop) -> Laid:
    (x, y), width, height = backdrop.middle, backdrop.width, round(backdrop.height, 2)
    address = url("picture", table, backdrop.picture)
    return Laid(address, x - width / 2, round(y - height / 2, 2), width, height)


def _dots(state: State, *, hidden_too: bool) -> tuple[tuple[Side, Point], ...]:
    """Where the fighters stand, or else where the two sides will."""
    fighters = (each for each in state.fighters.values() if hidden_too or not each.hidden)
    placed = tuple((each.side, each.at) for each in fighters if each.at)
    return placed or ((Side.PARTY, (0, 0)), (Side.ENEMIES, (state.options.opening, 0)))


def under_everyone(state: State, picture: str, pixels: tuple[int, int]) -> Backdrop:
    """Of those in sight, since its place must not tell where the hidden ones are."""
    xs, ys = zip(*(at for _side, at in _dots(state, hidden_too=False)), strict=True)
    across, down = (max(each) - min(each) + 2 * MARGIN for each in (xs, ys))
    return Backdrop(
        picture=picture,
        pixels=pixels,
        width=min(max(across, ceil(down * pixels[0] / pixels[1])), 2 * MAX_METRES),
        middle=((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2),
    )
