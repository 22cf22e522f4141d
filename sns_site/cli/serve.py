import asyncio
import os
import sys
from argparse import Namespace

from . import CommandFailed
from .setup import open_data

MAX_PUSH_BYTES = 8_000_000


def run(options: Namespace) -> None:
    os.environ["SNS_HOST"] = options.host
    os.environ["SNS_DEBUG"] = "off"
    if sys.platform == "win32":
        # Twisted, under Daphne, cannot use Windows' default event loop.
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server
    from twisted.python.failure import Failure

    open_data(options.data_dir)
    from django.core.management import call_command

    call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
    from sns_site.asgi import application

    class ReportingServer(Server):  # type: ignore[misc]
        """Daphne itself only logs a busy port, and then ends with status 0."""

        def listen_error(self, failure: Failure) -> None:
            cause = getattr(failure.value, "socketError", failure.value)
            self.problem = getattr(cause, "strerror", None) or str(cause)
            self.stop()

    server = ReportingServer(
        application,
        build_endpoint_description_strings(options.host, options.port),
        websocket_timeout=-1,
        # A client that stops reading also stops answering pings, which bounds its buffer.
        ping_interval=10,
        ping_timeout=20,
        # These limit what is sent too, and the fullest table's gear page is over Daphne's 1 MB.
        websocket_max_message_size=MAX_PUSH_BYTES,
        websocket_max_frame_size=MAX_PUSH_BYTES,
    )
    server.ready_callable = lambda: _greet(options.host, server.listening_addresses[0][1])
    server.run()
    if server.abort_start:
        raise CommandFailed(
            f"cannot listen on {options.host}, port {options.port}: {server.problem}. "
            "Is sns running already? Choose another port with --port."
        )


def _greet(host: str, port: int) -> None:
    import segno
    from django.conf import settings
    from django.urls import get_resolver

    from sns_site.tables.addresses import reachable_hosts
    from sns_site.tables.models import Role, Table

    from .links import note_listening, origin, path_of

    get_resolver().reverse_dict  # noqa: B018  Spares the first visitor the views' import.
    note_listening(host, port)
    address = origin()
    # Reading here also keeps one connection open, without which SQLite would fold its
    # write-ahead log back after every request.
    latest_table = Table.objects.first()
    print(f"sns-combat is running at {address}/")
    for other in reachable_hosts(host)[1:]:
        print(f"  or, on another network, http://{other}:{port}/")
    segno.make_qr(f"{address}/").terminal(compact=True, border=2)
    # A service's log is no place for a secret link.
    if latest_table and sys.stdout.isatty():
        print(f"GM link of {latest_table.name}: {address}{path_of(latest_table, Role.GM)}")
    print(f"Data: {settings.DATA_DIR}\nStop with Ctrl+C.")
