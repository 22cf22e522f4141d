"""Finding a port for a server that was given none."""

import socket

from . import DEFAULT_PORT

CANDIDATES = range(DEFAULT_PORT, DEFAULT_PORT + 100)


def first_free_port(host: str) -> int:
    """If none is free, the default. Trying to listen there then shows why."""
    # Windows and macOS give us a port on every network although another program has it on
    # loopback, where the GM's browser would then find that program.
    hosts = [host, "127.0.0.1"] if host == "0.0.0.0" else [host]
    free = (port for port in CANDIDATES if all(_is_free(each, port) for each in hosts))
    return next(free, DEFAULT_PORT)


def _is_free(host: str, port: int) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError:
        return False
    return True
