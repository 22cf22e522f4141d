import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from threading import Thread

from django.conf import settings
from django.db import connection

from sns_site.server import backups, data_folder

from . import DEFAULT_PORT, CommandFailed
from .ports import first_free_port
from .setup import open_database, start_django, using_data_folder
from .terminal import printable


def run(options: Namespace) -> None:
    # Behind a proxy its headers are believed, so nobody else should be able to send them.
    host = options.host or ("127.0.0.1" if os.environ.get("SNS_PUBLIC_URL") else "0.0.0.0")
    os.environ["SNS_HOST"] = host
    os.environ["SNS_DEBUG"] = "off"
    start_django(options.data_dir)
    if settings.PUBLIC_URL:
        _run_worker(host, DEFAULT_PORT if options.port is None else options.port)
    else:
        _run_for_a_group(host, options)


def _run_worker(host: str, port: int) -> None:
    def greet(port: int) -> None:
        print(f"sns-combat is listening on {host}:{port} for {settings.PUBLIC_URL}/")

    with data_folder.serving(settings.DATA_DIR):
        _serve(host, port, greet)


def _run_for_a_group(host: str, options: Namespace) -> None:
    from .greeting import open_first_page, print_addresses
    from .links import last_listening, note_listening

    def greet(port: int) -> None:
        if is_first:
            note_listening(host, port)
        starting.close()
        print_addresses(host, port, "running")
        _print_latest_table(host, port)
        print("Stop with Ctrl+C.")
        if not options.no_browser:
            Thread(target=open_first_page, args=(host, port), daemon=True).start()

    with ExitStack() as running, ExitStack() as starting:
        with using_data_folder():
            # A second start waits here until the first has noted its port.
            starting.enter_context(data_folder.locked(settings.DATA_DIR / "starting"))
            is_first = running.enter_context(data_folder.serving(settings.DATA_DIR))
        if is_first or not _would_do(last_listening(), options):
            _serve(host, first_free_port(host) if options.port is None else options.port, greet)
            return
    print_addresses(*last_listening(), "running already")
    if not options.no_browser:
        open_first_page(*last_listening())


def _would_do(listening: tuple[str, int], options: Namespace) -> bool:
    host, port = listening
    return options.host in (None, host) and options.port in (None, port)


def _serve(host: str, port: int, greet: Callable[[int], None]) -> None:
    from daphne.endpoints import build_endpoint_description_strings

    from sns_site.server.limits import BoundedServer

    open_database(serving=True)
    _check_redis()
    from sns_site.asgi import application

    def ready() -> None:
        _warm_up()
        greet(server.listening_addresses[0][1])
        if connection.vendor == "sqlite":
            Thread(target=backups.back_up_daily, args=[settings.DATA_DIR], daemon=True).start()

    server = BoundedServer(application, build_endpoint_description_strings(host, port))
    server.ready_callable = ready
    server.run()
    if server.abort_start:
        raise CommandFailed(
            f"cannot listen on {host}, port {port}: {server.problem}. "
            "Choose another port with --port."
        )


def _check_redis() -> None:
    """Refuse to start without Redis. A wrong address would otherwise only make pushes late."""
    if not settings.REDIS_URL:
        return
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise CommandFailed(f"cannot use Redis: {error}") from None


def _warm_up() -> None:
    from django.urls import get_resolver

    from sns_site.tables.templating import compile_all

    # Spares the first visitors the views' import and the templates' compilation.
    get_resolver().reverse_dict  # noqa: B018
    Thread(target=compile_all, daemon=True).start()
    # A garbage collection pauses every table, so it skips what start-up made, and takes little at
    # a time. The one that looks at everything is rare.
    gc.freeze()
    gc.set_threshold(2_000, 5, 1_000)


def _print_latest_table(host: str, port: int) -> None:
    from sns_site.tables.addresses import reachable_hosts
    from sns_site.tables.models import Role, Table

    from .links import path_of

    if sys.stdout.isatty() and (table := Table.objects.first()):
        link = f"http://{reachable_hosts(host)[0]}:{port}{path_of(table, Role.GM)}"
        print(f"GM link of {printable(table.name)}: {link}")
