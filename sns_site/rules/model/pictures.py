"""How a state names uploaded pictures. The pictures themselves are kept outside it."""

from typing import Annotated

from msgspec import Meta

from .limits import Positive
from .points import MAX_METRES, Point
from .record import Record

KEY_LENGTH = 16

# The start of the picture's hash, or nothing for no picture.
PictureKey = Annotated[str, Meta(max_length=KEY_LENGTH, pattern=r"\A[0-9a-f]*\Z")]


class Backdrop(Record, frozen=True, kw_only=True):
    """The picture under the field. It changes no rule."""

    picture: Annotated[PictureKey, Meta(min_length=1)]
    pixels: tuple[Positive, Positive]
    width: Annotated[int, Meta(ge=1, le=2 * MAX_METRES)]
    middle: Point = (0, 0)

    @property
    def height(self) -> float:
        return self.width * self.pixels[1] / self.pixels[0]
