"""What one page is sent, whether a socket or a stream carries it."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from itertools import count
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.conf import settings
from django.http import QueryDict
from django.utils import translation

from sns_site.rules.visibility.viewer import Viewer

from ..access.browsers import COOKIE, digest
from ..access.seating import confirm
from ..journal.rows import Stamp
from .figures import FigureQueue, Figures
from .fragments import Fragment, update
from .renderer import Renderer
from .rooms import Room, look_up
from .scene import Scene, regions

NO_SEAT = 4403
TOO_MANY_FEEDS = 4429
FAULT = 4500
MAX_FEEDS_PER_BROWSER = 20

logger = logging.getLogger(__name__)


class Feed:
    """`send` carries a message to the page, and `close` hangs up with a code."""

    def __init__(
        self,
        scope: Mapping[str, Any],
        send: Callable[[str], Awaitable[None]],
        close: Callable[[int], Awaitable[None]],
    ) -> None:
        query = QueryDict(scope["query_string"])
        self.browser = digest(scope["cookies"].get(COOKIE, ""))
        self._table = scope["url_route"]["kwargs"]["table"]
        self._send, self._close = send, close
        self._regions = [name for name in regions() if name in query.get("regions", "").split(",")]
        self._subject = query.get("subject", "")
        self._public = bool(query.get("public"))
        languages = dict(settings.LANGUAGES)
        self._language = next((c for c in languages if c == query.get("language")), "en")
        self._figures = FigureQueue(self._language, self._push_figures)
        self._room: Room | None = None
        self._sent: dict[str, Fragment | None] = {}
        self._seen: tuple[Stamp, frozenset[str] | None] | None = None
        self._version = -1
        self._numbers = count()
        self._closed = False

    async def start(self) -> None:
        snapshot = await look_up(self._table)
        if snapshot and snapshot.awaits_confirmation(self.browser):
            await database_sync_to_async(confirm)(snapshot.table, self.browser)
            snapshot = await look_up(snapshot.table)
        if snapshot is None or snapshot.viewer(self.browser) is None:
            await self.end(NO_SEAT)
            return
        self._room = await Room.enter(self, snapshot)
        siblings = [screen for screen in self._room.screens if screen.browser == self.browser]
        if len(siblings) > MAX_FEEDS_PER_BROWSER:
            await self.end(TOO_MANY_FEEDS)

    async def end(self, code: int) -> None:
        self._closed = True
        await self._close(code)

    async def leave(self) -> None:
        """Call this once the connection is gone."""
        self._closed = True
        self._figures.stop()
        if room := self._room:
            self._room = None
            await room.leave(self)

    async def show(self, renderer: Renderer | None) -> None:
        if self._closed:
            return
        viewer = renderer.snapshot.viewer(self.browser) if renderer else None
        if renderer is None or viewer is None:
            await self.end(NO_SEAT)
            return
        snapshot = renderer.snapshot
        if self._public and snapshot.shows_screen(self.browser):
            viewer = Viewer()
        seen = snapshot.stamp, renderer.browsers if viewer.gm else None
        if self._seen == seen:
            return
        self._seen, self._version = seen, snapshot.version
        try:
            with translation.override(self._language):
                content = self._changes(renderer, renderer.scene(viewer, self._subject))
        except Exception:
            # Its heartbeat would pass a screen off as current that is not.
            logger.exception("Could not draw a screen")
            await self.end(FAULT)
        else:
            await self._push(content=content)

    async def beat(self) -> None:
        if not self._closed and self._seen:
            await self._push()

    def _changes(self, renderer: Renderer, scene: Scene) -> str:
        """The regions that differ from what this feed last sent."""
        parts = []
        for name in self._regions:
            fragment = renderer.draw(name, scene)
            if name not in self._sent or self._sent[name] != fragment:
                html = update(fragment, self._sent.get(name))
                parts.append(f'<hx-partial id="{name}" hx-swap="innerMorph">{html}</hx-partial>')
            self._sent[name] = fragment
            if figures := regions()[name].figures:
                self._figures.put(name, figures(scene, fragment) if fragment else None)
        return "".join(parts)

    async def _push_figures(self, figures: Mapping[str, Figures]) -> None:
        if not self._closed:
            await self._push(figures=figures)

    async def _push(self, **parts: object) -> None:
        message: dict[str, object] = {"number": next(self._numbers), "version": self._version}
        message |= {name: part for name, part in parts.items() if part}
        try:
            await self._send(msgspec.json.encode(message).decode())
        except Exception:
            # Daphne raises for a socket that is closing but not yet reported as closed.
            self._closed = True
