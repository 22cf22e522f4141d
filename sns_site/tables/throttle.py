"""Counting what one network address does, to refuse it past a limit."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from .models import Attempt


@dataclass(frozen=True)
class Throttle:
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
        address = request.META.get("REMOTE_ADDR", "")
        with suppress(ValueError):
            # One household has a whole IPv6 network to choose its addresses from.
            address = IPv6Address(address).ipv4_mapped or IPv6Network((address, 64), strict=False)
        return f"{self.name} {address}"[:100]


WRONG_CODES = Throttle("code", limit=10, period=timedelta(minutes=1))
WRONG_PASSPHRASES = Throttle("passphrase", limit=10, period=timedelta(minutes=10))
NEW_TABLES = Throttle("table", limit=120, period=timedelta(hours=1))
