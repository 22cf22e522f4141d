"""What a snapshot carries for play by post, so that pushes need no database."""

from datetime import datetime

import msgspec
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.viewer import Viewer
from sns_site.tables.caches import memoized
from sns_site.tables.journal.recent import RECENT_STEPS
from sns_site.tables.models import Step

from .calls import Call, stored_calls
from .models import Post, PostalTable


class Prose(Struct, frozen=True, array_like=True):
    """A post as a plain value. It is `undone` if the step that it belongs to was taken back."""

    id: int
    version: int
    to_step: bool
    fighter: Id
    author: str
    text: str
    secret: bool
    time: datetime
    corrected: datetime | None
    undone: bool

    @property
    def speaker(self) -> str:
        return self.author or _("GM")

    @property
    def is_public(self) -> bool:
        """The GM's prose goes with the GM's own step, which may have shown a secret by mistake."""
        return not (self.secret or (self.undone and not self.fighter))

    def is_for(self, viewer: Viewer) -> bool:
        return viewer.gm or self.is_public

    def is_by(self, viewer: Viewer) -> bool:
        return self.fighter in viewer.fighters if self.fighter else viewer.gm


class Annex(Struct, frozen=True):
    """A table that only sends notices has one too, with nothing in it."""

    by_post: bool = False
    auto_rounds: bool = False
    calls: tuple[Call, ...] = ()
    posts: tuple[Prose, ...] = ()


def prose_of(posts: QuerySet[Post]) -> list[Prose]:
    undone = Step.objects.filter(table=OuterRef("table"), version=OuterRef("version"), undone=True)
    marked = posts.annotate(undone=Case(When(to_step=True, then=Exists(undone)), default=False))
    return [Prose(*row) for row in marked.values_list(*Prose.__struct_fields__)]


def pack(table_id: str) -> bytes:
    annex = Annex()
    if postal := PostalTable.objects.filter(pk=table_id, by_post=True).first():
        newest = Post.objects.filter(table=table_id).reverse()
        # Apart, so that secret ones do not push any out of the players' log.
        posts = [
            *prose_of(newest.filter(secret=False)[:RECENT_STEPS]),
            *prose_of(newest.filter(secret=True)[:RECENT_STEPS]),
        ]
        annex = Annex(True, postal.auto_rounds, tuple(stored_calls(postal)), tuple(posts))
    return msgspec.msgpack.encode(annex)


@memoized(size=256)
def unpack(packed: bytes) -> Annex:
    return msgspec.msgpack.decode(packed, type=Annex) if packed else Annex()
