"""Follows a table after each change: notes whom it awaits, queues their notices, and moves it on.

It compares what is stored with what is so, under the table's lock. So it does no harm to run it
late, twice or on several workers, and what a crash interrupts is done at the next start.
"""

from datetime import datetime

import msgspec
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from sns_site.rules.visibility.viewer import GM
from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.journal.writing import locked, new_command_id, show_change, take_step
from sns_site.tables.models import Status, Table

from .calls import Call, open_calls, stored_calls
from .models import Destination, PostalTable
from .moves import lapse, next_round
from .notices.queue import enqueue


def followed() -> QuerySet[PostalTable]:
    return PostalTable.objects.filter(table__annexed=True, table__status=Status.OPEN)


def needing_attention(now: datetime) -> list[str]:
    changed = Q(attended=None) | ~Q(attended=F("table__revision"))
    return list(followed().filter(changed | Q(deadline__lte=now)).values_list("pk", flat=True))


def attend(table_id: str) -> None:
    with locked(table_id) as before:
        postal, now = PostalTable.objects.get(pk=table_id), timezone.now()
        shown = postal.calls
        table = _move_on(postal, before, now)
        postal.save()
        if postal.by_post and (table is not before or postal.calls != shown):
            table = show_change(table_id)
        PostalTable.objects.filter(pk=table_id).update(attended=table.stamp.revision)


def follow_if_needed(table_id: str) -> None:
    """Call this inside `changing`, after a change to the option or to where notices go."""
    postal = PostalTable.objects.get_or_create(table_id=table_id)[0]
    is_needed = postal.by_post or Destination.objects.filter(table=table_id).exists()
    Table.objects.filter(pk=table_id).update(annexed=is_needed)
    if not is_needed:
        PostalTable.objects.filter(pk=table_id).update(calls=[], deadline=None)


def _move_on(postal: PostalTable, table: Snapshot, now: datetime) -> Snapshot:
    if table.version != postal.moved:
        postal.missed = 0
    calls, has_lapsed = _follow(postal, table, now), False
    while postal.by_post:
        overdue = lapse(postal, table, calls, now)
        if not (command := overdue or next_round(postal, table)):
            break
        table = take_step(table, GM, command, new_command_id(), real_dice=False)
        postal.moved, has_lapsed = table.version, has_lapsed or bool(overdue)
        calls = _follow(postal, table, now)
    postal.missed += has_lapsed
    return table


def _follow(postal: PostalTable, table: Snapshot, now: datetime) -> list[Call]:
    known = {call.cue(table) for call in stored_calls(postal)}
    calls = open_calls(postal, table, now)
    enqueue(table, [call for call in calls if call.cue(table) not in known], now)
    postal.calls = msgspec.to_builtins(calls)
    postal.deadline = min((call.deadline for call in calls if call.deadline), default=None)
    return calls
