"""Turns away requests that a foreign web page could have caused, before Django sees them."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from sns_site.tables.addresses import parse_ip

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


def is_own_host(host: str) -> bool:
    """Whether to answer under this name. A foreign site could point its own at this machine."""
    if settings.PUBLIC_URL:
        return host.lower() == urlsplit(settings.PUBLIC_URL).netloc
    domain, _port = split_domain_port(host)
    return parse_ip(domain) is not None or domain == "localhost" or domain.endswith(".local")


def gate(application: Application) -> Application:
    async def guarded(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        if scope["type"] == "websocket":
            if not (is_own_host(host) and _is_same_origin(headers.get(b"origin", ""), host)):
                await refuse_socket(scope, receive, send)
                return
        elif not is_own_host(host):
            own = settings.PUBLIC_URL or "its IP address, localhost or a .local name"
            await respond(send, 400, f"This server answers only to {own}.\n")
            return
        if settings.PUBLIC_URL and (forwarded := headers.get(b"x-forwarded-for")):
            # The proxy adds the last address. Any before it are the client's own claim.
            scope = {**scope, "client": (forwarded.rpartition(",")[2].strip(), 0)}
        await application(scope, receive, send)

    return guarded


async def refuse_socket(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def _is_same_origin(origin: str, host: str) -> bool:
    if settings.PUBLIC_URL:
        return origin.lower() == settings.PUBLIC_URL
    return origin.lower() in (f"http://{host}".lower(), f"https://{host}".lower())


async def respond(send: Send, status: int, text: str, kind: str = "text/plain") -> None:
    headers = [(b"content-type", f"{kind}; charset=utf-8".encode())]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
