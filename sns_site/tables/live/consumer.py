"""One page's socket. It only carries regions out; commands come in over HTTP."""

from channels.generic.websocket import AsyncWebsocketConsumer

from .feed import Feed

BAD_MESSAGE = 4400


class TableConsumer(AsyncWebsocketConsumer):
    # The room listens for all its sockets, which spares each push the consumers' shared thread.
    channel_layer_alias = "none"

    async def connect(self) -> None:
        self.feed = Feed(self.scope, self.send, self.close)
        # A refusal before accepting would look like an outage, and be retried for ever.
        await self.accept()
        await self.feed.start()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.feed.end(BAD_MESSAGE)

    async def disconnect(self, code: int) -> None:
        await self.feed.leave()
