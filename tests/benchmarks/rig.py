"""A real server, and this process set up on its database to lay tables and choose actions."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager

import django

from tests.support.server import Server


def attach(data_dir, env=None):
    os.environ |= {"SNS_DATA_DIR": str(data_dir), "DJANGO_SETTINGS_MODULE": "sns_site.settings"}
    # Playwright runs an event loop beside our database calls.
    os.environ |= {"DJANGO_ALLOW_ASYNC_UNSAFE": "true", **(env or {})}
    django.setup()


@contextmanager
def running_server():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        attach(folder)
        yield server
        assert server.errors == "", server.errors


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action, times=9):
    return statistics.median(seconds(action) for _ in range(times))


def ms(duration):
    return f"{duration * 1000:.1f} ms" if duration < 0.1 else f"{duration * 1000:,.0f} ms"
