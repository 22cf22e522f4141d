"""A snapshot as one viewer may know it. Regions are drawn from this and nothing else."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.history import newest_question
from sns_site.rules.limits import Id
from sns_site.rules.view import View, view_of
from sns_site.rules.viewer import Viewer

from ..snapshot import Place, Snapshot
from ..words import say
from .entries import LogEntry, log_entry, title_of
from .fragments import Fragment


class NamedStep(Struct, frozen=True):
    version: int
    title: str
    author: str


class GmScene(Struct, frozen=True, kw_only=True):
    undo: NamedStep | None
    redo: NamedStep | None
    places: tuple[Place, ...]
    connected: frozenset[str]

    @property
    def seated(self) -> set[Id]:
        return {place.fighter for place in self.places if place.approved and place.fighter}


class Scene(Struct, frozen=True, kw_only=True):
    table: str
    name: str
    version: int
    view: View
    log: tuple[LogEntry, ...]
    # What the page is about, such as the fighter whose gear it shows.
    subject: Id
    # Given to the GM and the table screen only, and only while joining is open.
    code: str
    # The step that this player may take back.
    retractable: int | None
    gm: GmScene | None


def scene_of(
    snapshot: Snapshot, viewer: Viewer, subject: Id = "", connected: frozenset[str] = frozenset()
) -> Scene:
    entries = (log_entry(entry, viewer) for entry in snapshot.log)
    return Scene(
        table=snapshot.table,
        name=snapshot.name,
        version=snapshot.version,
        view=view_of(snapshot.state, viewer),
        log=tuple(filter(None, entries)),
        subject=subject,
        code=snapshot.code if snapshot.joining_open and not viewer.fighters else "",
        retractable=snapshot.version if snapshot.retractable_by in viewer.fighters else None,
        gm=_gm_scene(snapshot, connected) if viewer.gm else None,
    )


def _gm_scene(snapshot: Snapshot, connected: frozenset[str]) -> GmScene:
    undo, redo = (
        NamedStep(entry.version, title_of(entry), entry.author) if entry else None
        for entry in (snapshot.undo, snapshot.redo)
    )
    if question := newest_question(snapshot.state, undo.version if undo else None):
        title = say(question.about) if question.about else _("Roll")
        asker = snapshot.state.fighters.get(question.fighters[0])
        undo = NamedStep(
            question.version, title, "" if question.actor.gm or not asker else asker.name
        )
    return GmScene(undo=undo, redo=redo, places=snapshot.places, connected=connected)


Presenter = Callable[[Scene], Fragment | None]
REGIONS: dict[str, Presenter] = {}


def region(name: str) -> Callable[[Presenter], Presenter]:
    """Register what draws the region of this name."""

    def register(presenter: Presenter) -> Presenter:
        REGIONS[name] = presenter
        return presenter

    return register
