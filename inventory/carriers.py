"""Passing a correction of the catalogue on to the stored sheets that carry the item."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.gear import check_load
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.items import Item
from sns_site.rules.model.limits import MAX_NUMBER, Id, Name
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.sheets import stored_sheets

from . import catalogue
from .spreadsheet.vocabulary import FIELDS


class Correction(Struct, frozen=True):
    """The entry that was called `was` is now this item, and these of its values have changed."""

    was: Name
    item: Item
    fields: frozenset[Field]

    def applied_to(self, piece: Item) -> Item:
        """What the correction did not touch stays, such as a bonus that only this piece has."""
        changes = {f.value: getattr(self.item, f) for f in FIELDS if f in self.fields}
        full = piece.loaded == piece.magazine
        return replace(piece, loaded=MAX_NUMBER if full else piece.loaded, **changes)


class Carrier(Struct, frozen=True):
    who: Id
    name: str
    changes: list[str]


class CarrierOffer(Struct, frozen=True):
    carriers: list[Carrier]
    # As JSON, for the form to send back.
    corrections: str


def offer_for(table_id: str, changed: Iterable[tuple[Item, Item]]) -> CarrierOffer | None:
    """For pairs of an entry before and after. None if that would change no stored sheet."""
    corrections = by_name(
        Correction(
            old.name, new, frozenset(f for f in FIELDS if getattr(old, f) != getattr(new, f))
        )
        for old, new in changed
    )
    carriers = []
    needed: dict[str, Correction] = {}
    for row in stored_sheets.all_of(table_id) if corrections else ():
        sheet = row.sheet
        carried = [
            (i, corrections[k]) for i in sheet.items if (k := i.name.casefold()) in corrections
        ]
        if changes := [text for item, each in carried for text in _changes(item, each)]:
            carriers.append(
                Carrier(stored_sheets.id_of(row), sheet.name, [*dict.fromkeys(changes)])
            )
            needed |= {each.was: each for _item, each in carried}
    return (
        CarrierOffer(carriers, msgspec.json.encode([*needed.values()]).decode())
        if carriers
        else None
    )


def by_name(corrections: Iterable[Correction]) -> dict[str, Correction]:
    return {each.was.casefold(): each for each in corrections}


def _changes(piece: Item, correction: Correction) -> Iterator[str]:
    old, new = map(catalogue.item_values, (piece, correction.applied_to(piece)))
    for label, value in new.items():
        if value != old[label]:
            yield f"{piece.name} · {label}: {old[label] or '–'} → {value or '–'}"


def corrected(sheet: Fighter, corrections: Mapping[str, Correction], house: HouseRules) -> Fighter:
    """What can no longer be held or worn beside the rest goes into the pack."""
    items: list[Item] = []
    for piece in sheet.items:
        correction = corrections.get(piece.name.casefold())
        item = correction.applied_to(piece) if correction else piece
        try:
            if item.equipped:
                check_load(house, replace(sheet, items=(*items, item)))
        except Refused:
            item = replace(item, equipped=False, two_hands=False)
        items.append(item)
    return replace(sheet, items=tuple(items))
