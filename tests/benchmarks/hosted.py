"""A large crowd, on two workers with PostgreSQL and Redis."""

from tests.hosted.cluster import Cluster

from .crowd import crowd
from .rig import attach

COUNTS = (500, 750)


def run():
    with Cluster(workers=2) as cluster:
        attach(cluster.folder / "data", cluster.env)
        from django.db import connection

        try:
            return [crowd(n, cluster.workers, lambda w: cluster.seat(worker=w)) for n in COUNTS]
        finally:
            connection.close_pool()
