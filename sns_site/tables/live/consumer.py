"""One page's socket. It only carries regions out; commands come in over HTTP."""

import logging
from itertools import count
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.utils import translation

from sns_site.rules.visibility.viewer import Viewer

from ..access.browsers import COOKIE, digest
from ..access.seating import confirm
from ..journal.statements import Stamp
from .fragments import Fragment, update
from .renderer import Renderer
from .rooms import Room, look_up
from .scene import Scene, regions

BAD_MESSAGE = 4400
NO_SEAT = 4403
TOO_MANY_SOCKETS = 4429
FAULT = 4500
MAX_SOCKETS_PER_BROWSER = 20

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    # The room listens for all its sockets, which spares each push the consumers' shared thread.
    channel_layer_alias = "none"
    room: Room | None = None

    async def connect(self) -> None:
        scope: Any = self.scope
        query = QueryDict(scope["query_string"])
        self.browser = digest(scope["cookies"].get(COOKIE, ""))
        self._regions = [name for name in regions() if name in query.get("regions", "").split(",")]
        self._subject = query.get("subject", "")
        self._public = bool(query.get("public"))
        languages = dict(settings.LANGUAGES)
        self._language = next((c for c in languages if c == query.get("language")), "en")
        self._sent: dict[str, Fragment | None] = {}
        self._seen: tuple[Stamp, frozenset[str] | None] | None = None
        self._version = -1
        self._numbers = count()
        self._closed = False

        # A refusal before accepting would look like an outage, and be retried for ever.
        await self.accept()
        snapshot = await look_up(scope["url_route"]["kwargs"]["table"])
        if snapshot and snapshot.awaits_confirmation(self.browser):
            await database_sync_to_async(confirm)(snapshot.table, self.browser)
            snapshot = await look_up(snapshot.table)
        if snapshot is None or snapshot.viewer(self.browser) is None:
            await self.close(NO_SEAT)
            return
        self.room = await Room.enter(self, snapshot)
        siblings = [screen for screen in self.room.screens if screen.browser == self.browser]
        if len(siblings) > MAX_SOCKETS_PER_BROWSER:
            await self._end(TOO_MANY_SOCKETS)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self._end(BAD_MESSAGE)

    async def disconnect(self, code: int) -> None:
        self._closed = True
        if room := self.room:
            self.room = None
            await room.leave(self)

    async def show(self, renderer: Renderer | None) -> None:
        if self._closed:
            return
        viewer = renderer.snapshot.viewer(self.browser) if renderer else None
        if renderer is None or viewer is None:
            await self._end(NO_SEAT)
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
            await self._end(FAULT)
        else:
            await self._push(content)

    async def beat(self) -> None:
        if not self._closed and self._seen:
            await self._push("")

    def _changes(self, renderer: Renderer, scene: Scene) -> str:
        """The regions that differ from what this socket last sent."""
        parts = []
        for name in self._regions:
            fragment = renderer.draw(name, scene)
            if name not in self._sent or self._sent[name] != fragment:
                html = update(fragment, self._sent.get(name))
                parts.append(f'<hx-partial id="{name}" hx-swap="innerMorph">{html}</hx-partial>')
            self._sent[name] = fragment
        return "".join(parts)

    async def _push(self, content: str) -> None:
        message: dict[str, object] = {"number": next(self._numbers), "version": self._version}
        if content:
            message["content"] = content
        try:
            await self.send(msgspec.json.encode(message).decode())
        except Exception:
            # Daphne raises for a socket that is closing but not yet reported as closed.
            self._closed = True

    async def _end(self, code: int) -> None:
        self._closed = True
        await self.close(code)
