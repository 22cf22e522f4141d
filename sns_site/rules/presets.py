"""The only place that knows which clock and which resolution a table's rules stand for."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from .actions.base import Command
from .clocks.rounds import RoundClock
from .clocks.ticks import TickClock
from .commands import COMMANDS
from .protocols import Preset
from .resolutions.contest import Contest
from .resolutions.pools import Pools
from .wording.labels import gettext_noop as _

PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            "mixed",
            _("Ticks & wear"),
            _("Both games joined: the tick timeline, with fire modes, wear and repair."),
            TickClock(),
            Contest(),
            "steam",
            COMMANDS,
        ),
        Preset(
            "ticks",
            _("Steam’n’Steel"),
            _("No rounds: every action costs ticks, and pools of six-sided dice decide."),
            TickClock(),
            Pools(),
            "steam",
            COMMANDS,
        ),
        Preset(
            "rounds",
            _("Wasteland"),
            _("Two actions a round in any order, with fire modes, wear and repair."),
            RoundClock(),
            Contest(),
            "wasteland",
            COMMANDS,
        ),
    )
}
DEFAULT_PRESET = next(iter(PRESETS))


def any_command() -> Any:
    """The type of a command of any preset, so that one of another is refused and not unreadable."""
    return _union(tuple(PRESETS.values()))


@cache
def _union(presets: tuple[Preset, ...]) -> Any:
    return reduce(or_, dict.fromkeys(each for preset in presets for each in preset.commands))


def read_command(json: str) -> Command:
    """Raises `msgspec.DecodeError`."""
    return _decoder(tuple(PRESETS.values())).decode(json)


@cache
def _decoder(presets: tuple[Preset, ...]) -> msgspec.json.Decoder[Command]:
    return msgspec.json.Decoder(_union(presets))
