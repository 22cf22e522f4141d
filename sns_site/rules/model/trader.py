"""The trader whom the party has met (S2)."""

import zlib
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ..wording.labels import Word
from ..wording.trade import Deal
from .items import Item
from .limits import MAX_WARES, OptionalName
from .record import Record

TRADER = "trader"

Wares = Annotated[tuple[Item, ...], Meta(max_length=MAX_WARES)]

# Room for the most wares, with every text at its longest.
_MOST_BYTES = 5000 * MAX_WARES


class Trader(Record, frozen=True, kw_only=True):
    name: OptionalName = ""
    # Players know only of one that is open.
    open: bool = False
    wares: Wares = ()
    # What it has taken in, less what it has paid. It can always pay.
    balance: int = 0
    # The wares during a fight, as compressed JSON. Every step stores the whole state, and would
    # otherwise write, check and compress each of them again.
    packed: Annotated[bytes, Meta(max_length=_MOST_BYTES)] = b""

    @property
    def title(self) -> str | Word:
        return self.name or Deal.TRADER.word

    def packed_up(self) -> "Trader":
        return replace(self, wares=(), packed=zlib.compress(msgspec.json.encode(self.wares)))

    def unpacked(self) -> "Trader":
        """Raises `ValueError` if the wares are damaged."""
        if not self.packed:
            return self
        try:
            json = zlib.decompressobj().decompress(self.packed, _MOST_BYTES)
            return replace(self, wares=msgspec.json.decode(json, type=Wares), packed=b"")
        except (zlib.error, msgspec.DecodeError) as error:
            raise ValueError(f"the trader's wares are damaged: {error}") from None

    def priced(self, item: Item) -> Item:
        """One without a price, such as a salvaged part, takes that of a ware of its name."""
        like = (
            ware.price for ware in self.wares if (ware.name, ware.kind) == (item.name, item.kind)
        )
        return item if item.price else replace(item, price=next(like, 0))
