import os

import pytest

from .cluster import Cluster, missing_programs


@pytest.fixture(scope="package")
def cluster():
    if missing := missing_programs():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{', '.join(missing)} missing: apt install postgresql redis-server nginx-light")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def links(cluster):
    return cluster.demo()
