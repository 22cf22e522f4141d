"""Finding a table's fights in its journal, without reading the steps between them."""

from django.db.models import QuerySet
from msgspec import Struct

from sns_site.rules.model.events import Events
from sns_site.rules.visibility.view import events_for
from sns_site.rules.visibility.viewer import Viewer
from sns_site.tables.journal.storage import Loss, unpack_events
from sns_site.tables.models import Milestone, Step

NEIGHBOURS = 10


class Account(Struct, frozen=True):
    """One fight as one viewer saw it. `start` is the version of its first step."""

    start: int
    steps: list[Events]
    running: bool

    @property
    def has_gaps(self) -> bool:
        return any(events[0].values.get("text") == Loss.STEP.word for events in self.steps)


def account_of(table: str, viewer: Viewer, start: int | None = None) -> Account | None:
    """The fight that began at this version, or else the latest."""
    starts = _milestones(table, Milestone.FIGHT_STARTS)
    chosen = starts if start is None else starts.filter(version=start)
    first = chosen.values_list("version", flat=True).last()
    if first is None:
        return None
    ends = _milestones(table, Milestone.FIGHT_ENDS).filter(version__gt=first)
    last = ends.values_list("version", flat=True).first()
    steps = _counting(table).filter(version__gte=first)
    if last is not None:
        steps = steps.filter(version__lte=last)
    return Account(first, list(_as_seen(steps, viewer).values()), running=last is None)


def latest_start(table: str) -> int:
    """The version at which the latest fight began, or 0 if there has been none."""
    return _milestones(table, Milestone.FIGHT_STARTS).values_list("version", flat=True).last() or 0


def openings_around(table: str, viewer: Viewer, start: int) -> dict[int, Events]:
    """The first steps of this fight and its neighbours by version, newest first."""
    starts = _milestones(table, Milestone.FIGHT_STARTS)
    later = _as_seen(starts.filter(version__gt=start)[:NEIGHBOURS], viewer)
    earlier = _as_seen(starts.filter(version__lte=start).reverse()[: NEIGHBOURS + 1], viewer)
    return dict(reversed(later.items())) | earlier


def _counting(table: str) -> QuerySet[Step]:
    return Step.objects.filter(table=table, undone=False).order_by("version")


def _milestones(table: str, milestone: Milestone) -> QuerySet[Step]:
    return _counting(table).filter(milestone=milestone)


def _as_seen(steps: QuerySet[Step], viewer: Viewer) -> dict[int, Events]:
    seen = {
        version: events_for(unpack_events(packed, written_in), viewer)
        for version, packed, written_in in steps.values_list("version", "events", "format")
        if packed is not None
    }
    return {version: events for version, events in seen.items() if events}
