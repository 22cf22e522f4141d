"""Counting what one network address does, to refuse it past a limit."""

from dataclasses import dataclass
from datetime import timedelta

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
        attempts = Attempt.objects.filter(key=self._key(request), expires__gt=timezone.now())
        return attempts.count() >= self.limit

    def count(self, request: HttpRequest) -> None:
        now = timezone.now()
        Attempt.objects.filter(expires__lte=now).delete()
        Attempt.objects.create(key=self._key(request), expires=now + self.period)

    def _key(self, request: HttpRequest) -> str:
        return f"{self.name} {request.META.get('REMOTE_ADDR', '')}"[:100]


WRONG_CODES = Throttle("code", limit=10, period=timedelta(minutes=1))
