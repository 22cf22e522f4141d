"""Posting to a Discord webhook."""

from http import HTTPStatus

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.recap.transcripts import MARKUPS

from ..models import Destination, Failure
from .addresses import webhook_target
from .messages import Message, NoticeLine
from .transport import Delivery, post, seconds_in

SUPPRESS_EMBEDS = 1 << 2

_as_text = MARKUPS["markdown"].text


def send(destination: Destination, message: Message) -> Delivery:
    if not (target := webhook_target(destination.address)):
        return Delivery(Failure.GONE)
    result, headers = post(target, body_of(message), {"Content-Type": "application/json"})
    if result.status == HTTPStatus.UNAUTHORIZED:
        # The token is wrong. Discord bans a server that keeps trying such a one.
        return replace(result, failure=Failure.GONE)
    if headers.get("X-RateLimit-Remaining") == "0":
        reset = seconds_in(headers.get("X-RateLimit-Reset-After", ""))
        result = replace(result, wait=max(result.wait, reset))
    return replace(result, wait_everywhere="X-RateLimit-Global" in headers)


def body_of(message: Message) -> bytes:
    """Only those who gave their own user ID are mentioned, whatever a name may contain."""
    lines = [f"**{_as_text(message.title)}**", *map(_line, message.lines), message.link]
    users = sorted({line.discord_user for line in message.lines} - {""})
    return msgspec.json.encode(
        {
            "content": "\n".join(filter(None, lines)),
            "allowed_mentions": {"parse": [], "users": users},
            "flags": SUPPRESS_EMBEDS,
        }
    )


def _line(line: NoticeLine) -> str:
    parts = [f"<@{line.discord_user}>" if line.discord_user else "", _as_text(line.text)]
    if line.deadline:
        # Discord shows this in each reader's zone.
        parts.append(_("Deadline: {time}").format(time=f"<t:{int(line.deadline.timestamp())}:f>"))
    return " ".join(filter(None, parts))
