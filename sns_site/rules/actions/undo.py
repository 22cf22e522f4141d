"""Commands that `history` carries out, since they concern steps and not the rules."""

from ..model.limits import Id, Number
from .base import Command


class Undo(Command, tag="undo", frozen=True):
    """`step` is the version of the step that the button named."""

    step: int | None = None


class Redo(Command, tag="redo", frozen=True):
    step: int | None = None


class Supply(Command, tag="supply", frozen=True, kw_only=True):
    """The result of a real die that was asked for. Without a value, the app rolls it."""

    cue: Id
    value: Number | None = None
    # Whether the app rolls this roller's further dice of the action too.
    rest: bool = False
