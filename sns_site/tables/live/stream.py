"""A page's feed as server-sent events, for browsers and proxies that refuse websockets."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.generic.http import AsyncHttpConsumer

from .feed import Feed

# Nothing tells whether a stream is still read, so each ends by itself. Its page opens the next.
LONGEST_SECONDS = 60
MOST_CHARACTERS = 4_000_000
HEADERS = {
    b"Content-Type": b"text/event-stream; charset=utf-8",
    b"Cache-Control": b"no-store, no-transform",
    b"X-Content-Type-Options": b"nosniff",
    b"X-Accel-Buffering": b"no",  # Or nginx would hold the events back.
}


class TableStream(AsyncHttpConsumer):
    channel_layer_alias = "none"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.base_send = send
        await receive()
        if scope["method"] != "GET":
            await self.send_response(405, b"", headers=[(b"Allow", b"GET")])
            return
        self._over, self._characters = asyncio.Event(), 0
        feed = Feed(scope, self._push, self._close)
        leaving = asyncio.create_task(receive())
        leaving.add_done_callback(lambda _task: self._over.set())
        try:
            await self.send_headers(headers=list(HEADERS.items()))
            await feed.start()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._over.wait(), LONGEST_SECONDS)
        finally:
            leaving.cancel()
            await feed.leave()
        await self.send_body(b"")

    async def _push(self, message: str) -> None:
        if self._over.is_set():
            return
        self._characters += len(message)
        if self._characters > MOST_CHARACTERS:
            self._over.set()
        await self.send_body(f"data: {message}\n\n".encode(), more_body=True)

    async def _close(self, code: int) -> None:
        self._over.set()
        await self.send_body(f"event: close\ndata: {code}\n\n".encode(), more_body=True)
