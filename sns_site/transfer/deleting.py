"""Deleting a table: it vanishes at once, and its rows go a batch at a time."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from combat.post.models import Post
from inventory.models import CatalogueEntry
from sns_site.tables.live.rooms import publish
from sns_site.tables.models import Checkpoint, Seat, Status, Step, Table

from .batches import BATCH_ROWS, short_transaction

# An import that has saved nothing for so long died with its process.
ABANDONED_AFTER = timedelta(minutes=1)
_ROWS_AT_ONCE = {Checkpoint: 20, Step: 2 * BATCH_ROWS, Post: BATCH_ROWS, CatalogueEntry: BATCH_ROWS}


@transaction.atomic
def close_table(table_id: str) -> None:
    """From here on nobody finds the table, and its links are dead. `purge` does the rest."""
    table = Table.of_any_status.filter(pk=table_id)
    table.update(status=Status.DELETING, revision=F("revision") + 1)
    Seat.objects.filter(table=table_id).delete()
    transaction.on_commit(lambda: publish(table_id, None))


def purge(table_id: str) -> None:
    """Delete the rows of a closed table, and give their room back."""
    for model, count in _ROWS_AT_ONCE.items():
        rows, deleted = model._default_manager.filter(table=table_id).order_by(), count
        while deleted == count:
            with short_transaction():
                deleted, _ = model._default_manager.filter(pk__in=rows[:count]).delete()
    with transaction.atomic():
        # The lock keeps a late save from adding a row between the cascade and the table.
        for table in Table.of_any_status.select_for_update().filter(pk=table_id):
            table.delete()
        transaction.on_commit(_shrink_file)


def purge_leftovers() -> None:
    """Clear away after imports and deletions whose process was killed."""
    tables = Table.of_any_status
    abandoned = tables.filter(status=Status.IMPORTING, played__lt=timezone.now() - ABANDONED_AFTER)
    if abandoned.exists():
        with short_transaction():
            abandoned.update(status=Status.DELETING)
    for table_id in tables.filter(status=Status.DELETING).values_list("pk", flat=True):
        purge(table_id)


def _shrink_file() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
