"""What a worker remembers of its tables, and how it lets go of that."""

from collections import OrderedDict
from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache
from threading import Lock
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

_evictions: list[Callable[[str], object]] = []


def forget_table(table_id: str) -> None:
    """Free the memory that a deleted table takes in this worker."""
    for evict in _evictions:
        evict(table_id)


def memoized(size: int) -> Callable[[Callable[..., T]], "_lru_cache_wrapper[T]"]:
    """An `lru_cache` for functions of tables' contents. Deleting any table empties it."""

    def decorate(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        cached = lru_cache(size)(function)
        _evictions.append(lambda _table_id: cached.cache_clear())
        return cached

    return decorate


class TableCache(Generic[T]):
    """One value for each table. The oldest go when there are too many, or when they expire.

    Expiry frees what belongs to a table that another worker has deleted.
    """

    def __init__(self, size: int, seconds: float) -> None:
        self._size, self._seconds = size, seconds
        self._values: OrderedDict[str, tuple[float, T]] = OrderedDict()
        self._lock = Lock()
        _evictions.append(self.evict)

    def get(self, table_id: str) -> T | None:
        found = self._values.get(table_id)
        return found[1] if found else None

    def put(self, table_id: str, value: T) -> None:
        with self._lock:
            now = monotonic()
            self._values[table_id] = now + self._seconds, value
            self._values.move_to_end(table_id)
            while len(self._values) > self._size or next(iter(self._values.values()))[0] < now:
                self._values.popitem(last=False)

    def evict(self, table_id: str) -> None:
        with self._lock:
            self._values.pop(table_id, None)
