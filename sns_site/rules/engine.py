"""Applying a command to a state, and previewing one. Everything else calls the rules here."""

from contextlib import suppress

from msgspec import Struct

from .actions.base import Command
from .model.dice import Dice, NeedsRoll
from .model.events import Event, leading
from .model.limits import MAX_EVENTS, MAX_ITEMS
from .model.state import State
from .play import Play
from .presets import PRESETS
from .protocols import Quote
from .visibility.viewer import GM, Viewer
from .wording.refusals import Reason, Refused


class Accepted(Struct, frozen=True):
    state: State
    events: tuple[Event, ...]


class Preview(Struct, frozen=True):
    quote: Quote
    forecast: tuple[Event, ...] = ()


def apply(
    state: State, command: Command, dice: Dice, actor: Viewer = GM, *, resumed: bool = False
) -> Accepted | Refused | NeedsRoll:
    """A command is `resumed` when a real die has fallen for it."""
    play = Play(state, PRESETS[state.rules], dice, actor, resumed=resumed)
    try:
        _admit(play, command)
        command.run(play)
        # Before settling, so that work which ends on a full table cannot hold the clock up.
        _check_item_limit(state, play)
        if play.state.fight:
            play.clock.settle(play)
        if len(play.events) > MAX_EVENTS // 2:
            raise Refused(Reason.TOO_MANY, limit=MAX_EVENTS // 2)
    except Refused as refusal:
        return refusal
    except NeedsRoll as missing:
        roller = missing.roll.subject
        own = (each for each in reversed(play.events) if each.values.get("who") == roller)
        missing.about = leading([*own, *play.events])
        return missing
    return Accepted(play.state, tuple(play.events))


def preview(
    state: State, command: Command, actor: Viewer = GM, *, resumed: bool = False
) -> Preview | Refused:
    """What a command would cost, found by playing it up to its first roll."""
    play = Play(state, PRESETS[state.rules], Dice(None), actor, resumed=resumed)
    try:
        _admit(play, command)
        forecast = command.forecast(play)
        with suppress(NeedsRoll):
            command.run(play)
    except Refused as refusal:
        return refusal
    return Preview(play.quote, tuple(forecast))


def _admit(play: Play, command: Command) -> None:
    if not play.resumed:
        if not play.actor.gm:
            command.authorise(play)
        if command.is_stale(play):
            raise Refused(Reason.STALE)
    if type(command) not in play.preset.offers:
        raise Refused(Reason.OTHER_CLOCK)
    command.check_able(play)


def _check_item_limit(before: State, play: Play) -> None:
    count = play.state.item_count
    if count > MAX_ITEMS and count > before.item_count:
        raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
