"""The only place that knows which clock and which resolution a table's rules stand for."""

from .clocks.rounds import RoundClock
from .clocks.ticks import TickClock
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
        ),
        Preset(
            "ticks",
            _("Steam’n’Steel"),
            _("No rounds: every action costs ticks, and pools of six-sided dice decide."),
            TickClock(),
            Pools(),
            "steam",
        ),
        Preset(
            "rounds",
            _("Wasteland"),
            _("Two actions a round in any order, with fire modes, wear and repair."),
            RoundClock(),
            Contest(),
            "wasteland",
        ),
    )
}
DEFAULT_PRESET = next(iter(PRESETS))
