"""Ready characters as the join page shows them, and the sheet that a newcomer gets."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.events import Stack
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.items import Kind
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field

from ..live.tokens import Token, icon_of
from ..models import ReadyCharacter
from ..wording import word
from .scales import ATTRIBUTES, HEALTH, TRADES, usual_character
from .stored_sheets import id_of

MOST_ITEMS_NAMED = 4


class ReadyOffer(Struct, frozen=True):
    pk: int
    # Its id as a stored sheet.
    who: Id
    name: str
    token: Token
    summary: str


def ready_offers(table_id: str, preset: Preset) -> list[ReadyOffer]:
    sheets = {row: row.sheet for row in ReadyCharacter.objects.filter(table=table_id)}
    return [
        ReadyOffer(row.pk, id_of(row), sheet.name, icon_of(sheet), summary_of(sheet, preset))
        for row, sheet in sheets.items()
    ]


def summary_of(sheet: Fighter, preset: Preset) -> str:
    """Made from the sheet, so that it stays true when the GM edits that."""
    notable = (item for item in sheet.items if item.kind not in (Kind.AMMO, Kind.PART))
    items = sorted(notable, key=lambda item: not item.equipped)[:MOST_ITEMS_NAMED]
    gear = word(tuple(Stack(item.title, item.count) for item in items))
    return " · ".join(filter(None, (*_traits(sheet, preset), gear)))


def _traits(sheet: Fighter, preset: Preset) -> Iterator[str]:
    scaled = [(sheet.max_health, HEALTH, _("Frail"), _("Tough"))]
    if Field.REFLEXES in preset.fields:
        scaled.insert(0, (sheet.reflexes, ATTRIBUTES[Field.REFLEXES], _("Slow"), _("Quick")))
    for value, scale, weak, strong in scaled:
        yield weak if value <= scale.weak else strong if value >= scale.strong else ""
    yield from (word(skill) for skill in preset.skills if skill in TRADES and sheet.skills[skill])


def newcomer(preset: Preset, name: str, ready: ReadyCharacter | None) -> Fighter:
    if ready is None:
        return usual_character(preset, name)
    return replace(ready.sheet, name=name, side=Side.PARTY, hidden=False)
