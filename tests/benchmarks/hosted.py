"""The same crowd, five times as large, on two workers with PostgreSQL and Redis."""

from tests.hosted.cluster import Cluster

from .crowd import crowd
from .rig import attach


def run():
    with Cluster(workers=2) as cluster:
        attach(cluster.folder / "data", cluster.env)
        from django.db import connection

        try:
            return [crowd(500, cluster.workers, lambda worker: cluster.seat(worker=worker))]
        finally:
            connection.close_pool()
