"""Writing many rows without holding up other tables. SQLite lets only one write at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from time import monotonic, sleep
from typing import TypeVar

from django.db import transaction

T = TypeVar("T")

BATCH_ROWS = 500


def batches(rows: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        yield batch


@contextmanager
def short_transaction() -> Iterator[None]:
    """Afterwards, pause for as long as it took. SQLite has no queue: waiting writers poll."""
    with transaction.atomic():
        started = monotonic()
        yield
    sleep(monotonic() - started)
