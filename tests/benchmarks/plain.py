"""`sns` with one departure from plain Django taken out. The first argument names it."""

import sys
from unittest.mock import patch

from sns_site.cli import main, serve


def nothing():
    pass


def handler():
    from django.core.handlers.asgi import ASGIHandler

    patch("sns_site.server.handler.PooledHandler", ASGIHandler).start()


def kept_snapshot():
    patch("sns_site.tables.journal.snapshot._latest.get", lambda _table: None).start()


def unindenting():
    patch("sns_site.tables.templating.Unindented.filter_stream", lambda _, tokens: tokens).start()


DEPARTURES = {each.__name__: each for each in (nothing, handler, kept_snapshot, unindenting)}

if __name__ == "__main__":
    open_database = serve.open_database

    def open_database_and_take_out(*arguments, **options):
        open_database(*arguments, **options)
        DEPARTURES[sys.argv[1]]()

    serve.open_database = open_database_and_take_out
    sys.exit(main(sys.argv[2:]))
