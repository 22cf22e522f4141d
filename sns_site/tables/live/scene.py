"""A snapshot as one viewer may know it. Regions are drawn from this and nothing else."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.functional import cached_property
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.history import newest_pending_roll
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View, view_of
from sns_site.rules.visibility.viewer import Viewer

from ..journal.snapshot import HeldSeat, KnownDevice, OpenRequest, Snapshot
from ..wording import say
from .figures import Calculation
from .fragments import Fragment
from .log.entries import Cast, LogEntry, log_of, title_of


class NamedStep(Struct, frozen=True):
    version: int
    title: str
    author: str


class GmScene(Struct, frozen=True, kw_only=True):
    undo: NamedStep | None
    redo: NamedStep | None
    held_seats: tuple[HeldSeat, ...]
    devices: tuple[KnownDevice, ...]
    requests: tuple[tuple[KnownDevice, OpenRequest], ...]
    # The browsers that are connected.
    browsers: frozenset[str]
    seated: frozenset[Id]
    connected: frozenset[str]


class Scene:
    """What one page may show. `subject` is what it is about, such as a fighter's gear.

    Viewers who know the same secrets share a `common` scene, which itself has none.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        viewer: Viewer,
        subject: Id,
        browsers: frozenset[str],
        common: "Scene | None",
    ) -> None:
        self.table, self.name, self.version = snapshot.table, snapshot.name, snapshot.version
        self.viewer, self.subject, self.common = viewer, subject, common
        self._snapshot, self._browsers = snapshot, browsers

    @cached_property
    def view(self) -> View:
        return view_of(self._snapshot.state, self.viewer, self.common.view if self.common else None)

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.table, self.view)

    @property
    def log(self) -> tuple[LogEntry, ...]:
        return self.cast.with_tokens(log_of(self._snapshot.log, self.viewer))

    @property
    def times(self) -> dict[int, datetime | None]:
        """When each of the log's steps was taken."""
        return {entry.version: entry.time for entry in self._snapshot.log}

    @property
    def annex(self) -> bytes:
        """Packed, and with the GM's secrets. The feature that unpacks it must filter it."""
        return self._snapshot.annex

    @property
    def code(self) -> str:
        """The join code. It is empty for players, and while joining is closed."""
        shown = self._snapshot.joining_open and not self.viewer.fighters
        return self._snapshot.code if shown else ""

    @property
    def retractable(self) -> int | None:
        """The step that this player may take back."""
        own = self._snapshot.history.retractable_by in self.viewer.fighters
        return self.version if own else None

    @cached_property
    def gm(self) -> GmScene | None:
        if not self.viewer.gm:
            return None
        snapshot = self._snapshot
        undo, redo = (
            NamedStep(entry.version, title_of(entry), entry.author) if entry else None
            for entry in (snapshot.undo, snapshot.redo)
        )
        if pending := newest_pending_roll(snapshot.state, undo.version if undo else None):
            asker = None if pending.actor.gm else snapshot.state.fighters.get(pending.fighters[0])
            title = say(pending.about) if pending.about else _("Roll")
            undo = NamedStep(pending.version, title, asker.name if asker else "")
        return GmScene(
            undo=undo,
            redo=redo,
            held_seats=snapshot.held_seats,
            devices=snapshot.devices,
            requests=snapshot.requests,
            browsers=self._browsers,
            seated=snapshot.taken,
            connected=frozenset(
                seat.key for seat in snapshot.held_seats if seat.browser in self._browsers
            ),
        )


class Region(Struct, frozen=True):
    """A part of a page. A `shared` one is drawn once for viewers who know the same secrets.

    `figures` says how to fill the empty slots of the fragment that `present` has made.
    """

    present: Callable[[Scene], Fragment | None]
    shared: bool = False
    figures: Callable[[Scene, Any], Calculation | None] | None = None


@cache
def regions() -> Mapping[str, Region]:
    """All regions by name. A setting lists them, since their apps depend on this one."""
    listed: Mapping[str, Region] = import_string(settings.LIVE_REGIONS)
    return listed
