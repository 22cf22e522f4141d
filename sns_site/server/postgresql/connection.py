"""A connection that gives up on a database that has stopped answering.

`statement_timeout` cannot do that, since it is the database that would have to enforce it.
"""

from typing import Any, ClassVar, TypeVar

import psycopg
from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import receiver
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

TIMEOUT_SECONDS = 5

T = TypeVar("T")


class Connection(psycopg.Connection[Any]):
    timeout: ClassVar[float | None] = TIMEOUT_SECONDS

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        """Every exchange with the database goes through here."""
        options.setdefault("timeout", self.timeout)
        try:
            return super().wait(gen, *args, **options)
        except psycopg.OperationalError:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            # Hanging up rolls the transaction back, and makes the pool replace this connection.
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer within {self.timeout} seconds") from None


@receiver([pre_migrate, post_migrate])
def _let_migrations_take_their_time(signal: object, **_details: Any) -> None:
    Connection.timeout = None if signal is pre_migrate else TIMEOUT_SECONDS
