"""What the environment says about hosting. A combination that cannot work is refused."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

NO_PASSPHRASE = "off"
SHORTEST_PASSPHRASE = 8
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Hosting:
    """The hosting variables. One that is not set is an empty string."""

    database_url: str
    redis_url: str
    public_url: str
    passphrase: str


def read(environment: Mapping[str, str], *, debug: bool) -> Hosting:
    database, redis, public, passphrase = (
        environment.get(name, "").strip()
        for name in ("DATABASE_URL", "REDIS_URL", "SNS_PUBLIC_URL", "SNS_PASSPHRASE")
    )
    if database or redis:
        _check_services(database, redis)
        _require(public, "a hosted server needs SNS_PUBLIC_URL, such as https://sns.example.org")
    if public:
        public = _origin(public)
        _require(not debug, "SNS_DEBUG shows secrets, and cannot be used with SNS_PUBLIC_URL")
        _require(
            passphrase,
            "a public server needs SNS_PASSPHRASE, which is asked of whoever creates a table. "
            f"To let anyone create tables, set it to `{NO_PASSPHRASE}`",
        )
    if passphrase.lower() == NO_PASSPHRASE:
        passphrase = ""
    _require(
        not 0 < len(passphrase) < SHORTEST_PASSPHRASE,
        f"SNS_PASSPHRASE must have at least {SHORTEST_PASSPHRASE} characters, "
        f"or be `{NO_PASSPHRASE}`",
    )
    return Hosting(database, redis, public, passphrase)


def postgresql(url: str) -> dict[str, Any]:
    """Django's settings for this database, with a pool that the request threads share."""
    from sns_site.server.postgresql.connection import TIMEOUT_SECONDS, Connection

    try:
        database: dict[str, Any] = environ.Env.db_url_config(
            url, engine="sns_site.server.postgresql"
        )
    except ValueError:
        database = {}
    _require(database.get("NAME"), "DATABASE_URL must read postgres://USER:PASSWORD@HOST/NAME")
    pool = {
        "connection_class": Connection,
        "min_size": 2,
        "max_size": 10,
        "timeout": TIMEOUT_SECONDS,
        # Keeps the pool from backing off for minutes after an outage.
        "reconnect_timeout": 2,
    }
    options = {"connect_timeout": TIMEOUT_SECONDS, **database.get("OPTIONS", {}), "pool": pool}
    return database | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def channel_layer(hosting: Hosting) -> dict[str, Any]:
    """The layer's settings. The prefix keeps installations apart that share one Redis."""
    prefix = f"sns {hosting.public_url} {postgresql(hosting.database_url)['NAME']} "
    return {
        # The default Redis layer times out when idle, and does not outlive a restart of Redis.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [hosting.redis_url], "prefix": prefix},
    }


def _check_services(database: str, redis: str) -> None:
    _require(database, "REDIS_URL needs DATABASE_URL: several workers share tables in PostgreSQL")
    _require(redis, "DATABASE_URL needs REDIS_URL: it carries each step to the other workers")
    _require(
        database.startswith(("postgres://", "postgresql://")),
        "DATABASE_URL must begin with postgres://. For SQLite, leave it unset",
    )
    _require(
        redis.startswith(("redis://", "rediss://", "unix://")),
        "REDIS_URL must begin with redis://, rediss:// or unix://",
    )
    _require(
        all(map(find_spec, ("psycopg", "psycopg_pool", "channels_redis"))),
        "PostgreSQL and Redis need the extra `hosted`: install sns-combat[hosted]",
    )


def _origin(url: str) -> str:
    """The address as a browser writes it in its Origin header."""
    wrong = "SNS_PUBLIC_URL must be an address without a path, such as https://sns.example.org"
    try:
        parts = urlsplit(url.lower())
        port = parts.port
    except ValueError:
        raise ImproperlyConfigured(wrong) from None
    domain = split_domain_port(parts.netloc)[0]
    bare = parts.path in ("", "/") and not (parts.query or parts.fragment)
    _require(parts.scheme in _USUAL_PORTS and domain and bare, wrong)
    usual = port in (None, _USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{domain}{'' if usual else f':{port}'}"


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ImproperlyConfigured(otherwise)
