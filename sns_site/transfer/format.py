"""An export: one JSON object. What the rules define stays raw, for `storage` to read."""

from datetime import datetime
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct

from combat.models import MAX_ENCOUNTERS, MAX_ENEMIES, MAX_GROUPS
from combat.pictures.models import PictureUse
from combat.post.transfer import ExportedPosts, ExportedSettings
from inventory.models import MAX_ENTRIES
from sns_site.rules.model.limits import (
    MAX_FIGHTERS,
    MAX_NAME,
    MAX_TICK,
    Id,
    Name,
    OptionalName,
    PerFighter,
)
from sns_site.rules.model.points import MAX_METRES
from sns_site.rules.model.record import Record
from sns_site.tables.models import MAX_NOTE_TEXT, MAX_NOTES, MAX_READY

KIND = "sns-combat table"

# A portrait for every sheet, and the one under the field.
MAX_PICTURES = MAX_FIGHTERS + MAX_ENEMIES + MAX_READY + 1

Version = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Time = Annotated[datetime, Meta(tz=True)]
Metres = Annotated[int, Meta(ge=-MAX_METRES, le=MAX_METRES)]
NoteText = Annotated[str, Meta(max_length=MAX_NOTE_TEXT)]


class BadExport(Exception):
    """A file cannot be imported. The message says why, in the user's language."""


class Damaged(BadExport):
    def __init__(self, cause: object) -> None:
        super().__init__(_("This export is damaged: {cause}").format(cause=str(cause)[:300]))


class Header(Struct, frozen=True):
    """The fields that every format has, also a later one."""

    kind: str
    format: Annotated[int, Meta(ge=1)]


class ExportedItem(Record, frozen=True):
    item: Raw
    sample: bool = False


class ExportedGroup(Record, frozen=True):
    """`enemy` is a place in the library, counted from 0."""

    enemy: Annotated[int, Meta(ge=0)]
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)]
    hidden: bool = False
    places: PerFighter[tuple[Metres, Metres]] = ()
    arrives: Annotated[int, Meta(ge=1, le=MAX_TICK)] | None = None
    waits: bool = False


class ExportedEncounter(Record, frozen=True):
    name: Name
    groups: Annotated[list[ExportedGroup], Meta(max_length=MAX_GROUPS)]
    notes: NoteText = ""
    surprised: Literal["", "party", "enemies"] = ""
    field: bool | None = None
    opening: Annotated[int, Meta(ge=0, le=1000)] | None = None
    has_cover: bool = True


class ExportedPicture(Record, frozen=True):
    """`webp` is in Base64. Its key follows from it."""

    use: PictureUse
    webp: bytes


class ExportedStep(Record, frozen=True):
    version: Version
    events: Raw
    author: OptionalName = ""
    undone: bool = False
    time: Time | None = None


class Export(Header, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"\A[^\x00]*\Z")]
    version: Version
    state: Raw
    catalogue: Annotated[list[ExportedItem], Meta(max_length=MAX_ENTRIES)]
    library: Annotated[list[Raw], Meta(max_length=MAX_ENEMIES)]
    encounters: Annotated[list[ExportedEncounter], Meta(max_length=MAX_ENCOUNTERS)]
    ready: Annotated[list[Raw], Meta(max_length=MAX_READY)] = []
    notes: Annotated[dict[Id, NoteText], Meta(max_length=MAX_NOTES)] = {}
    pictures: Annotated[list[ExportedPicture], Meta(max_length=MAX_PICTURES)] = []
    by_post: ExportedSettings = ExportedSettings()
    posts: ExportedPosts = ()
    # Last, so that it can be written a piece at a time.
    log: list[ExportedStep]
    # Only in files of format 1, whose logs were cut short.
    steps_left_out: int = 0
