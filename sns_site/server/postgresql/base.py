from time import monotonic
from typing import Any, ClassVar

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

REFUSING_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    _refusing_until: ClassVar[float] = 0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Fail at once just after a timeout, so that queued requests do not each wait again."""
        if monotonic() < DatabaseWrapper._refusing_until:
            raise psycopg.OperationalError("the database has just failed to answer")
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            DatabaseWrapper._refusing_until = monotonic() + REFUSING_SECONDS
            raise
