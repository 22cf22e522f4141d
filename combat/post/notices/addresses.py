"""The only addresses that this server sends to. These functions connect nowhere.

An address is matched whole, as text, so that no two parsers can disagree about its host.
"""

import re

from ..models import MAX_ADDRESS

_LABEL = r"[a-z0-9-]{1,63}"
_PUSH_HOSTS = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers that are built on it
    r"updates\.push\.services\.mozilla\.com",  # Firefox
    rf"{_LABEL}\.push\.apple\.com",  # Safari
    rf"{_LABEL}\.notify\.windows\.com",  # Edge on Windows
)
PUSH_ORIGIN = rf"https://(?:{'|'.join(_PUSH_HOSTS)})"
DISCORD_ORIGIN = "https://discord.com"

_PUSH_PATH = r"/[\w\-.~%:/?=&+]+"
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(?P<path>/webhooks/\d{1,20}/[\w-]{1,200})/?(?:\?thread_id=(?P<thread>\d{1,20}))?",
    re.ASCII,
)


def is_push_service(address: str) -> bool:
    fits = len(address) <= MAX_ADDRESS
    return fits and re.fullmatch(PUSH_ORIGIN + _PUSH_PATH, address, re.ASCII) is not None


def webhook_target(address: str) -> str | None:
    """Where to post for a webhook's address as Discord shows it, or None if it is none.

    Without `wait`, Discord reports success even for a message that it did not save.
    """
    if match := _WEBHOOK.fullmatch(address):
        thread = f"&thread_id={match['thread']}" if match["thread"] else ""
        return f"{DISCORD_ORIGIN}/api/v10{match['path']}?wait=true{thread}"
    return None
