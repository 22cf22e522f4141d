"""Daphne, with bounds on what one client can make it hold."""

from typing import Any

from daphne.server import Server
from django.conf import settings
from django.urls import reverse
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

MAX_PUSH_BYTES = 8_000_000
MAX_UNREAD_BYTES = MAX_PUSH_BYTES
LINGER_SECONDS = 10


class BoundedChannel(HTTPChannel):
    """Daphne shows the application a request only when it has all of it, which is too late."""

    _refused = False

    def allHeadersReceived(self) -> None:  # noqa: N802
        is_import = self._path == reverse("import").encode()
        limit = settings.MAX_IMPORT_BYTES if is_import else settings.MAX_BODY_BYTES
        if self.length is None:
            self._refuse("411 Length Required", "A request must state its length.")
        elif self.length > limit:
            text = f"That is larger than {limit // 1_000_000} MB. Nothing was changed."
            self._refuse("413 Content Too Large", text)
        else:
            # Twisted would parse every form, in the event loop, before Django does so again.
            self.requests[-1]._parsePOSTFormSubmission = False
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._refused:
            super().rawDataReceived(data)

    def _refuse(self, status: str, text: str) -> None:
        """Hang up only later: a browser that is cut off while sending shows no answer."""
        self._refused = True
        transport: Any = self.transport
        head = f"Content-Type: text/plain\r\nContent-Length: {len(text)}\r\nConnection: close"
        transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{text}".encode())
        transport.reactor.callLater(LINGER_SECONDS, transport.abortConnection)


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoints: list[str]) -> None:
        super().__init__(
            application,
            endpoints,
            websocket_timeout=-1,
            ping_interval=10,
            ping_timeout=20,
            # These limit what is sent too, and the fullest table's gear page is over Daphne's 1 MB.
            websocket_max_message_size=MAX_PUSH_BYTES,
            websocket_max_frame_size=MAX_PUSH_BYTES,
        )

    def listen_success(self, port: Any) -> None:
        self.http_factory.protocol = BoundedChannel
        super().listen_success(port)

    def listen_error(self, failure: Failure) -> None:
        """Daphne itself only logs a busy port, and then ends with status 0."""
        cause = getattr(failure.value, "socketError", failure.value)
        self.problem = getattr(cause, "strerror", None) or str(cause)
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Drop a socket that has stopped reading. Its page gets the full view when it returns."""
        if message["type"] == "websocket.send" and _unread(protocol.transport) > MAX_UNREAD_BYTES:
            protocol.dropConnection(abort=True)
        else:
            await super().handle_reply(protocol, message)


def _unread(transport: Any) -> int:
    """Twisted has no public measure of its write buffer."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)
