import gc
import os
import sys
from argparse import Namespace
from threading import Thread

from . import CommandFailed
from .setup import open_data
from .terminal import printable


def run(options: Namespace) -> None:
    # Behind a proxy its headers are believed, so nobody else should be able to send them.
    host = options.host or ("127.0.0.1" if os.environ.get("SNS_PUBLIC_URL") else "0.0.0.0")
    os.environ["SNS_HOST"] = host
    os.environ["SNS_DEBUG"] = "off"
    from daphne.endpoints import build_endpoint_description_strings

    from sns_site.server.limits import BoundedServer

    open_data(options.data_dir, serving=True)
    _check_redis()
    from sns_site.asgi import application

    server = BoundedServer(application, build_endpoint_description_strings(host, options.port))
    server.ready_callable = lambda: _greet(host, server.listening_addresses[0][1])
    server.run()
    if server.abort_start:
        raise CommandFailed(
            f"cannot listen on {host}, port {options.port}: {server.problem}. "
            "Is sns running already? Choose another port with --port."
        )


def _check_redis() -> None:
    """Refuse to start without Redis. A wrong address would otherwise only make pushes late."""
    from django.conf import settings

    if not settings.REDIS_URL:
        return
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        raise CommandFailed(f"cannot use Redis: {error}") from None


def _greet(host: str, port: int) -> None:
    from django.conf import settings
    from django.urls import get_resolver

    from sns_site.tables.addresses import reachable_hosts
    from sns_site.tables.models import Role, Table
    from sns_site.tables.templating import compile_all

    from .links import note_listening, origin, path_of, path_with_key
    from .qr_code import print_qr_code

    # Spares the first visitors the views' import and the templates' compilation.
    get_resolver().reverse_dict  # noqa: B018
    Thread(target=compile_all, daemon=True).start()
    # A garbage collection pauses every table, so it skips what start-up made and runs seldom.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    note_listening(host, port)
    address = origin()
    latest_table = Table.objects.first()
    if settings.PUBLIC_URL:
        print(f"sns-combat is listening on {host}:{port} for {address}/")
        return
    # A service's log is no place for a key or a secret link.
    on_terminal = sys.stdout.isatty()
    first_page = path_with_key() if on_terminal else "/"
    print(f"sns-combat is running at {address}{first_page}")
    for other in reachable_hosts(host)[1:]:
        print(f"  or, on another network, http://{other}:{port}{first_page}")
    print_qr_code(address + first_page)
    if not on_terminal:
        print("To create tables from another device, use the address that `sns tables` prints.")
    elif latest_table:
        link = address + path_of(latest_table, Role.GM)
        print(f"GM link of {printable(latest_table.name)}: {link}")
    print(f"Data: {settings.DATA_DIR}\nStop with Ctrl+C.")
