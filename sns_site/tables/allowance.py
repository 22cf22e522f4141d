"""How many commands one browser may give at a table."""

from dataclasses import dataclass
from functools import lru_cache
from time import monotonic

from django.core.exceptions import PermissionDenied

COMMANDS_AT_ONCE = 2000
COMMANDS_A_SECOND = 50


class TooManyCommands(PermissionDenied): ...


@dataclass
class _Allowance:
    left: float
    at: float


@lru_cache(maxsize=10_000)
def _allowance(_table_id: str, _browser: str) -> _Allowance:
    return _Allowance(COMMANDS_AT_ONCE, monotonic())


def count_command(table_id: str, browser: str) -> None:
    """Raises `TooManyCommands`. Each worker counts for itself, so that this costs no query."""
    allowance, now = _allowance(table_id, browser), monotonic()
    regained = (now - allowance.at) * COMMANDS_A_SECOND
    allowance.left, allowance.at = min(COMMANDS_AT_ONCE, allowance.left + regained), now
    if allowance.left < 1:
        raise TooManyCommands
    allowance.left -= 1
