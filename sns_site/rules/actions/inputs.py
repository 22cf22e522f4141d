"""What an action's tab asks for. Each input fills the command's field of its `name`."""

from collections.abc import Iterator

from msgspec import Struct

from ..model.events import Event, Value
from ..play import Play
from ..protocols import Feature
from ..wording.labels import gettext_noop as _


class TypedInput(Struct, frozen=True):
    """A number or a text. One that is `folded` is shown only on request."""

    name: str
    label: str
    usual: int | None = None
    shortcuts: tuple[int, ...] = ()
    folded: bool = False


class Offer(Struct, frozen=True):
    value: str
    label: Value
    hint: Event | None = None


class ChoiceInput(Struct, frozen=True):
    """The first offer is the usual one."""

    name: str
    label: str
    offers: tuple[Offer, ...]


Input = TypedInput | ChoiceInput


def walking(play: Play) -> Iterator[Input]:
    if Feature.WALKING in play.preset.offers:
        yield TypedInput("walk", _("Walk in m"), folded=True)
