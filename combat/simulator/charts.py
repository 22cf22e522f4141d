"""A tally, laid out for the page."""

from collections import Counter
from math import ceil

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.simulation.summary import Chance, CharacterResult, summarise
from sns_site.rules.simulation.tally import Tally
from sns_site.rules.simulation.trial import Trial
from sns_site.tables.wording import decimal

MAX_COLUMNS = 24


class ShareBar(Struct, frozen=True):
    label: str
    share: float
    figure: str
    margin: str = ""
    note: str = ""


class LengthColumn(Struct, frozen=True):
    first: int
    last: int
    fights: int
    figure: str


def charts(trial: Trial, tally: Tally) -> dict[str, object]:
    summary = summarise(trial, tally)
    counts = (
        ("party", _("Won"), tally.party_wins),
        ("drawn", _("Drawn"), tally.draws),
        ("enemies", _("Lost"), tally.enemies_win),
    )
    columns = histogram(tally)
    return {
        "summary": summary,
        "win": _chance("", summary.win),
        "interval": [_percent(summary.win.low), _percent(summary.win.high)],
        "outcomes": [(style, label, _percent(n / tally.runs)) for style, label, n in counts],
        "downs": [_chance(character.name, character.down) for character in summary.characters],
        "columns": columns,
        "tallest": max((column.fights for column in columns), default=0),
        "ammunition": _costs(summary.characters, "spent"),
        "wear": _costs(summary.characters, "wear"),
    }


def histogram(tally: Tally) -> list[LengthColumn]:
    if not tally.lengths:
        return []
    least = min(tally.lengths)
    width = ceil((max(tally.lengths) - least + 1) / MAX_COLUMNS)
    fights: Counter[int] = Counter()
    for length, count in tally.lengths.items():
        fights[length - (length - least) % width] += count
    return [
        LengthColumn(first, first + width - 1, fights[first], _percent(fights[first] / tally.runs))
        for first in range(least, max(fights) + 1, width)
    ]


def _chance(label: str, chance: Chance) -> ShareBar:
    margin = f"± {decimal(100 * chance.margin)}"
    return ShareBar(label, chance.estimate, _percent(chance.estimate), margin)


def _costs(characters: list[CharacterResult], kind: str) -> list[ShareBar]:
    means = [
        (character, cost, getattr(cost, kind))
        for character in characters
        for cost in character.costs
    ]
    highest = max((mean for _character, _cost, mean in means), default=0)
    return [
        ShareBar(
            f"{character.name} · {cost.item}",
            mean / highest,
            decimal(mean),
            note=_("destroyed in {share} of fights").format(share=_percent(cost.destroyed))
            if kind == "wear" and cost.destroyed
            else "",
        )
        for character, cost, mean in means
        if mean
    ]


def _percent(share: float) -> str:
    return f"{decimal(100 * share)}\N{NO-BREAK SPACE}%"
