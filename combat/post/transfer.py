"""What an export holds of play by post. Where notices go is secret, and stays behind."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from sns_site.rules.model.limits import Id, OptionalName
from sns_site.rules.model.record import Record
from sns_site.tables.fields import CONTROL_CHARACTERS
from sns_site.tables.models import Table

from .models import (
    END_MARK,
    MAX_HOURS,
    MAX_MARK,
    MAX_POSTS,
    MAX_PROSE,
    ROUND_MARK,
    Post,
    PostalTable,
)

_Mark = Annotated[str, Meta(min_length=1, max_length=MAX_MARK, pattern=r"\A[^\x00-\x1f\x7f]*\Z")]
_Prose = Annotated[
    str, Meta(min_length=1, max_length=MAX_PROSE, pattern=rf"\A[^{CONTROL_CHARACTERS}]*\Z")
]
_Time = Annotated[datetime, Meta(tz=True)]


class ExportedSettings(Record, frozen=True):
    by_post: bool = False
    auto_rounds: bool = False
    hours: Annotated[int, Meta(ge=0, le=MAX_HOURS)] = 0
    markup: Literal["bbcode", "markdown"] = "bbcode"
    round_mark: _Mark = ROUND_MARK
    end_mark: _Mark = END_MARK


class ExportedPost(Record, frozen=True):
    version: Annotated[int, Meta(ge=0)]
    time: _Time
    text: _Prose
    fighter: Id = ""
    author: OptionalName = ""
    to_step: bool = False
    secret: bool = False
    corrected: _Time | None = None


ExportedPosts = Annotated[tuple[ExportedPost, ...], Meta(max_length=MAX_POSTS)]


def exported_settings(table_id: str) -> ExportedSettings:
    rows = PostalTable.objects.filter(pk=table_id).values(*ExportedSettings.__struct_fields__)
    return ExportedSettings(**rows.first() or {})


def exported_posts(table_id: str) -> ExportedPosts:
    rows = Post.objects.filter(table=table_id).values(*ExportedPost.__struct_fields__)
    return tuple(ExportedPost(**row) for row in rows)


def import_settings(table_id: str, settings: ExportedSettings) -> None:
    """Deadlines count from when the table opens."""
    if settings != ExportedSettings():
        PostalTable.objects.create(table_id=table_id, **asdict(settings))
        Table.of_any_status.filter(pk=table_id).update(annexed=settings.by_post)


def imported_post(table_id: str, post: ExportedPost) -> Post:
    return Post(table_id=table_id, **asdict(post))
