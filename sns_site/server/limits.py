"""Daphne, with bounds on what clients can make it hold."""

from functools import partial
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.urls import reverse
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel, Request

from sns_site.server.connections import Connections, raise_file_limit

MAX_PUSH_BYTES = 8_000_000
MAX_UNREAD_BYTES = MAX_PUSH_BYTES
LINGER_SECONDS = 10


class BoundedChannel(HTTPChannel):
    """A connection, until a websocket takes it over."""

    transport: Any
    requestFactory: Any

    def __init__(self, connections: Connections) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._connections = connections
        self._request_line = b""
        self._refused = False

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        # Twisted would parse every form, in the event loop, before Django does so again.
        self.requestFactory = partial(self.requestFactory, parsePOSTFormSubmission=False)
        self._connections.add(self.transport)

    def lineReceived(self, line: bytes) -> None:
        if not self.requests:
            self._request_line = line
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        """Daphne shows the application a request only when it has all of it, which is too late."""
        is_import = self._request_line.startswith(f"POST {reverse('import')} ".encode())
        limit = settings.MAX_IMPORT_BYTES if is_import else settings.MAX_BODY_BYTES
        if self.length is None:
            self._refuse("411 Length Required", "A request must state its length.")
        elif self.length > limit:
            text = f"That is larger than {limit // 1_000_000} MB. Nothing was changed."
            advice = " `sns import FILE` reads an export of any size." if is_import else ""
            self._refuse("413 Content Too Large", text + advice)
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if self._refused:
            return
        if self.length:
            self._connections.note_activity(self.transport, busy=False)
        super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        self._connections.note_activity(self.transport, busy=True)
        super().allContentReceived()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Request) -> None:
        self._connections.note_activity(self.transport, busy=False)
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self._connections.remove(self.transport)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def _refuse(self, status: str, text: str) -> None:
        """Hang up only later: a browser that is cut off while sending shows no answer."""
        self._refused = True
        head = f"Content-Type: text/plain\r\nContent-Length: {len(text)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{text}".encode())
        self.transport.reactor.callLater(LINGER_SECONDS, self.transport.abortConnection)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Dropped if its client stops reading. The page gets the full view when it returns."""

    def __init__(self, connections: Connections) -> None:
        super().__init__()
        self._connections = connections
        # What was pushed since the client fell behind, or None while it keeps up.
        self._backlog: int | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        # A transport tells its producer when its buffer fills, and when it is empty again.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        """Nothing to do: `connectionLost` follows."""

    def sendMessage(self, payload: bytes, *args: Any, **options: Any) -> None:
        if self._backlog is not None:
            self._backlog += len(payload)
            if self._backlog > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        super().sendMessage(payload, *args, **options)

    def connectionLost(self, reason: Any = None) -> None:
        self._connections.remove(self.transport)
        super().connectionLost(reason)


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
        connections = Connections(raise_file_limit())
        self.http_factory.protocol = partial(BoundedChannel, connections)
        self.ws_factory.protocol = partial(BoundedSocket, connections)
        super().listen_success(port)

    def listen_error(self, failure: Failure) -> None:
        """Daphne itself only logs a busy port, and then ends with status 0."""
        cause = getattr(failure.value, "socketError", failure.value)
        self.problem = getattr(cause, "strerror", None) or str(cause)
        self.stop()
