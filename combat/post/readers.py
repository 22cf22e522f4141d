"""What each seat has seen, read and copied."""

from datetime import datetime

from django.db.models import Max, Q, QuerySet

from sns_site.tables.access.callers import Caller
from sns_site.tables.models import Role, Seat

from .models import Reader


def readers_of(caller: Caller) -> QuerySet[Reader]:
    """The rows of this caller's seats, as far as they exist. The table screen is nobody's."""
    return Reader.objects.filter(seat__in=_seats(caller))


def ensure_readers(caller: Caller) -> QuerySet[Reader]:
    if missing := list(_seats(caller).filter(reader=None)):
        Reader.objects.bulk_create((Reader(seat=seat) for seat in missing), ignore_conflicts=True)
    return readers_of(caller)


def mark_of(caller: Caller, mark: str) -> datetime | None:
    latest: datetime | None = readers_of(caller).aggregate(latest=Max(mark))["latest"]
    return latest


def raise_mark(readers: QuerySet[Reader], mark: str, value: int | datetime) -> None:
    """Reports may arrive late or twice, so a mark only ever rises."""
    readers.filter(Q(**{mark: None}) | Q(**{f"{mark}__lt": value})).update(**{mark: value})


def _seats(caller: Caller) -> QuerySet[Seat]:
    held = Seat.objects.filter(table=caller.table, devices__browser=caller.browser)
    return held.exclude(role=Role.SCREEN)
