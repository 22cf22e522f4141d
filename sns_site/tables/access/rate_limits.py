"""How often a browser may give commands, and a network address may guess or create tables."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from time import monotonic

from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ..addresses import parse_ip
from ..models import Attempt

COMMANDS_AT_ONCE = 2000
COMMANDS_PER_SECOND = 50

# An entry expires once a pause has given its browser all commands back.
_commands_left = LocMemCache(
    "commands left",
    {"TIMEOUT": COMMANDS_AT_ONCE / COMMANDS_PER_SECOND, "OPTIONS": {"MAX_ENTRIES": 10_000}},
)


class TooManyCommands(PermissionDenied): ...


def count_command(table_id: str, browser: str) -> None:
    """Raises `TooManyCommands`. Each worker counts for itself, so that this costs no query."""
    key, now = f"{table_id}:{browser}", monotonic()
    left, counted_at = _commands_left.get(key, (COMMANDS_AT_ONCE, now))
    left = min(COMMANDS_AT_ONCE, left + (now - counted_at) * COMMANDS_PER_SECOND)
    if left < 1:
        raise TooManyCommands
    _commands_left.set(key, (left - 1, now))


@dataclass(frozen=True)
class AddressLimit:
    """Counted in the database, so that all workers share it and a restart does not reset it."""

    name: str
    limit: int
    period: timedelta

    def exceeded(self, request: HttpRequest) -> bool:
        return self._attempts(request).count() >= self.limit

    def count(self, request: HttpRequest) -> None:
        now = timezone.now()
        Attempt.objects.filter(expires__lte=now).delete()
        Attempt.objects.create(key=self._key(request), expires=now + self.period)

    def allows(self, request: HttpRequest) -> bool:
        """Count a try. Looking again afterwards stops those that arrive all at once."""
        if self.exceeded(request):
            return False
        self.count(request)
        return self._attempts(request).count() <= self.limit

    def forget(self, request: HttpRequest) -> None:
        self._attempts(request).delete()

    def _attempts(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.filter(key=self._key(request), expires__gt=timezone.now())

    def _key(self, request: HttpRequest) -> str:
        peer = request.META.get("REMOTE_ADDR", "")
        if isinstance(address := parse_ip(peer), IPv6Address):
            # One household has a whole IPv6 network to choose its addresses from.
            return f"{self.name} {IPv6Network((int(address), 64), strict=False)}"
        return f"{self.name} {address or peer}"[:100]


WRONG_CODES = AddressLimit("code", limit=10, period=timedelta(minutes=1))
WRONG_PASSPHRASES = AddressLimit("passphrase", limit=10, period=timedelta(minutes=10))
NEW_TABLES = AddressLimit("table", limit=120, period=timedelta(hours=1))
