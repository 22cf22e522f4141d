"""`sns` with one departure from plain Django taken out. The first argument names it."""

import sys
from unittest.mock import patch

from sns_site.cli import main, serve


def nothing():
    pass


def sql():
    from sns_site.tables.journal import snapshot, writing
    from sns_site.tables.journal.statements import Stamp
    from sns_site.tables.journal.storage import FORMAT
    from sns_site.tables.models import Checkpoint, Step, Table

    def stamp_of(table_id, *, lock):
        tables = Table.objects.select_for_update() if lock else Table.objects
        return Stamp(*tables.values_list(*Stamp._fields).get(pk=table_id))

    def append_step(table_id, history, stamp, *, state, **step):
        row = {"table_id": table_id, "version": history.version, "format": FORMAT}
        Step.objects.create(**row, **step, time=stamp.played)
        Checkpoint.objects.create(**row, state=state)
        columns = {name: getattr(history, name) for name in history.__struct_fields__}
        Table.objects.filter(pk=table_id).update(**columns, **stamp._asdict())

    snapshot.stamp_of, writing.append_step = stamp_of, append_step


def handler():
    from django.core.handlers.asgi import ASGIHandler

    patch("sns_site.server.handler.PooledHandler", ASGIHandler).start()


def kept_snapshot():
    patch("sns_site.tables.journal.snapshot._latest.get", lambda _table: None).start()


def unindenting():
    patch("sns_site.tables.templating.Unindented.filter_stream", lambda _, tokens: tokens).start()


DEPARTURES = {each.__name__: each for each in (nothing, sql, handler, kept_snapshot, unindenting)}

if __name__ == "__main__":
    open_database = serve.open_database

    def open_database_and_take_out(*arguments, **options):
        open_database(*arguments, **options)
        DEPARTURES[sys.argv[1]]()

    serve.open_database = open_database_and_take_out
    sys.exit(main(sys.argv[2:]))
