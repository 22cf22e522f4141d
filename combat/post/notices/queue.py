"""The stored queue of notices.

A notice waits a moment, in which a page that is in sight reports that it shows the call. Before
each attempt it is checked against the table as it is then.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from django.db import close_old_connections, connection, transaction
from django.db.models import Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone, translation

from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.journal.writing import locked
from sns_site.tables.models import Role, Status, Step

from ..calls import Awaited, Call, open_calls
from ..models import Destination, Failure, Notice, PostalTable, Reader
from .messages import MAX_LINES, NoticeLine, line_for, message_for, trial_line

if TYPE_CHECKING:
    from .transport import Delivery

GRACE = timedelta(seconds=5)
# After each failed attempt. When they are used up, the notice is given up.
RETRIES = tuple(timedelta(minutes=minutes) for minutes in (1, 4, 15, 60))
BETWEEN_MESSAGES = timedelta(seconds=2)
# So many cues are remembered for each destination, which is more than undo can bring back.
REMEMBERED = 2000
TRIAL = "test"


def enqueue(table: Snapshot, calls: Collection[Call], now: datetime) -> None:
    """Queue these calls for whoever wants them. The table must be locked."""
    for destination in Destination.objects.filter(table=table.table).select_related("device"):
        seats = _seats_of(destination, table)
        if seats == set():
            destination.delete()
            continue
        cues = [call.cue(table) for call in calls if _is_for(seats, call, table)]
        if cues and destination.address:
            new = (Notice(destination=destination, cue=cue, due=now + GRACE) for cue in cues)
            Notice.objects.bulk_create(new, ignore_conflicts=True)
            oldest = destination.notices.order_by("-pk")[REMEMBERED:]
            Notice.objects.filter(pk__in=oldest).delete()


def enqueue_trial(destination: Destination) -> None:
    destination.notices.update_or_create(cue=TRIAL, defaults={"due": timezone.now()})


def destinations_due(now: datetime) -> set[int]:
    due = _waiting().filter(due__lte=now, destination__not_before__lte=now)
    return set(due.values_list("destination", flat=True))


def next_due() -> datetime | None:
    first = Min(Greatest("due", "destination__not_before"))
    time: datetime | None = _waiting().aggregate(first=first)["first"]
    return time


def deliver(destination_id: int) -> None:
    """Send what is due for a destination, as one message."""
    destination = Destination.objects.filter(pk=destination_id).first()
    if destination is None:
        return
    with translation.override(destination.language):
        with locked(destination.table_id) as table:
            notices, send = _take(destination_id, table)
        if send is None:
            return
        if not connection.in_atomic_block:
            close_old_connections()  # A slow service must not keep one from the pool.
        result = send()
    _note(destination_id, notices, result)


def put_off(destination_id: int) -> None:
    """After a fault of our own, which trying again at once would only repeat."""
    Destination.objects.filter(pk=destination_id).update(not_before=timezone.now() + RETRIES[0])


def _waiting() -> QuerySet[Notice]:
    return Notice.objects.filter(due__isnull=False, destination__table__status=Status.OPEN)


def _take(
    destination_id: int, table: Snapshot
) -> tuple[list[Notice], Callable[[], Delivery] | None]:
    """Drop the notices that are no longer needed, and take the others out of the queue.

    That is committed before they are sent. So neither another worker nor a restart repeats them.
    """
    from . import discord, push  # With their cryptography, they would slow every start.

    now = timezone.now()
    ready = Destination.objects.filter(pk=destination_id, not_before__lte=now)
    if not (destination := ready.select_related("device").first()):
        return [], None
    postal = PostalTable.objects.get(pk=table.table)
    lines = _lines(destination, table, open_calls(postal, table, now))
    due = destination.notices.filter(due__lte=now)
    due.exclude(cue__in=lines).delete()
    if not (notices := list(due.order_by("pk")[:MAX_LINES])):
        return [], None
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(due=None)
    ready.update(not_before=now + BETWEEN_MESSAGES)
    cues = {notice.cue for notice in notices}
    said = dict.fromkeys(line for cue, line in lines.items() if cue in cues)
    message = message_for(table, list(said), by_post=postal.by_post)
    if destination.device:
        return notices, partial(push.send, destination, message, push.server_key())
    return notices, partial(discord.send, destination, message)


def _lines(destination: Destination, table: Snapshot, calls: list[Call]) -> dict[str, NoticeLine]:
    """What there is to say to a destination now, by cue."""
    seats = _seats_of(destination, table)
    if seats == set() or not destination.address:
        return {}
    readers = Reader.objects.filter(seat__table=table.table).select_related("seat")
    by_seat = {reader.seat.fighter or reader.seat.role: reader for reader in readers}
    lines = {TRIAL: trial_line()}
    for call in calls:
        reader = by_seat.get(call.seat(table), Reader())
        has_looked = reader.looked is not None and reader.looked >= call.version
        if _is_for(seats, call, table) and not has_looked and not _has_acted(call, table):
            lines[call.cue(table)] = line_for(call, table, reader.discord_user)
    return lines


def _has_acted(call: Call, table: Snapshot) -> bool:
    """Whether its player has taken a step since, such as the first of a round's two actions."""
    if call.seat(table) == Role.GM:
        return False
    later = Step.objects.filter(table=table.table, version__gt=call.version)
    return later.filter(author=table.state.fighters[call.who].name).exists()


def _seats_of(destination: Destination, table: Snapshot) -> set[str] | None:
    """The keys of the seats that its device holds now. A webhook serves all, which is None."""
    if destination.device is None:
        return None
    return {seat.key for seat in table.held_seats if seat.browser == destination.device.browser}


def _is_for(seats: set[str] | None, call: Call, table: Snapshot) -> bool:
    return call.kind is not Awaited.ROUND and (seats is None or call.seat(table) in seats)


@transaction.atomic
def _note(destination_id: int, notices: list[Notice], result: Delivery) -> None:
    """Keep the outcome. A destination that was replaced meanwhile is a new row, and is spared."""
    now, destination = timezone.now(), Destination.objects.filter(pk=destination_id)
    webhooks = Destination.objects.filter(device=None)
    free = now + timedelta(seconds=result.wait)
    held_up = webhooks if result.wait_everywhere else destination
    held_up.filter(not_before__lt=free).update(not_before=free)
    if result.failure is None:
        destination.update(delivered=now)
    else:
        destination.update(failed=now, failure=result.failure, status=result.status)
    if result.failure is Failure.GONE:
        destination.update(address="", public_key="", auth="")
    for notice in notices:
        row = Notice.objects.filter(pk=notice.pk, due=None)
        if notice.cue == TRIAL:
            row.delete()
        elif result.may_retry and notice.attempts < len(RETRIES):
            due = free if result.wait else now + RETRIES[notice.attempts]
            row.update(due=due, attempts=notice.attempts + 1)
