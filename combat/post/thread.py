"""The log of a table that plays by post: its steps and posts in one order, each with its time."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from django.db.models import Q
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.visibility.viewer import Viewer
from sns_site.tables.journal.recent import RECENT_STEPS, newest_first
from sns_site.tables.live.fragments import Listing, ListItem
from sns_site.tables.live.log.entries import LogEntry, log_of
from sns_site.tables.live.log.region import Log
from sns_site.tables.live.log.region import log as plain_log
from sns_site.tables.live.scene import Scene
from sns_site.tables.models import Step

from .annex import Prose, prose_of, unpack
from .models import Post

PAGE = 50


class Place(Struct, frozen=True):
    """A step, a post, or a step with its prose."""

    version: int
    has_step: bool
    prose: Prose | None
    time: datetime | None


class Byline(ListItem, frozen=True, kw_only=True):
    """Follows a step's row, or stands alone for a post."""

    template = "combat/post/byline.html"
    table: str
    place: Place


def weave(
    steps: Mapping[int, datetime | None], posts: Iterable[Prose], viewer: Viewer
) -> list[Place]:
    """Oldest first. `steps` are the versions and times of those that the viewer sees."""
    readable = [prose for prose in posts if prose.is_for(viewer)]
    attached = {p.version: p for p in readable if p.to_step and p.version in steps}
    places = [Place(version, True, attached.get(version), time) for version, time in steps.items()]
    places += [Place(p.version, False, p, p.time) for p in readable if attached.get(p.version) != p]

    def order(place: Place) -> tuple[int, int]:
        return place.version, place.prose.id if place.prose and not place.has_step else 0

    return sorted(places, key=order)


def rows_of(table: str, places: list[Place], entries: Iterable[LogEntry]) -> Iterator[ListItem]:
    """Newest first."""
    by_version = {entry.version: entry for entry in entries}
    for place in reversed(places):
        if place.prose and not place.has_step:
            yield Byline(f"post-{place.prose.id}", table=table, place=place)
        else:
            yield by_version[place.version]
            yield Byline(f"byline-{place.version}", table=table, place=place)


def log(scene: Scene) -> Listing:
    annex = unpack(scene.annex)
    if not annex.by_post:
        return plain_log(scene)
    entries, times = scene.log, scene.times
    places = weave({e.version: times[e.version] for e in entries}, annex.posts, scene.viewer)
    listing = plain_log(scene)
    # A result's card stands above all rows, so an older one would be out of order.
    if listing.is_past or not (places and places[-1].has_step):
        listing = Log(entries)
    steps = (row for row in listing.rows if isinstance(row, LogEntry))
    return replace(listing, rows=tuple(rows_of(scene.table, places[-RECENT_STEPS:], steps)))


def page_of(scene: Scene, before: int | None) -> tuple[list[ListItem], int | None]:
    """The rows before a version, and the version at which the next older page begins."""
    table, viewer = scene.table, scene.viewer
    wanted = Q(table=table) if before is None else Q(table=table, version__lt=before)
    steps = Step.objects.filter(wanted)
    entries = scene.cast.with_tokens(log_of(newest_first(steps), viewer, PAGE))
    posts = Post.objects.filter(wanted).filter(Q() if viewer.gm else Q(secret=False))
    # The page ends where the steps or the posts fill it, with all that share that version.
    last_post = posts.reverse().values_list("version", flat=True)[PAGE - 1 : PAGE]
    oldest = max([0, *last_post, *(entry.version for entry in entries[PAGE - 1 :])])
    shown = steps.filter(version__in=[e.version for e in entries if e.version >= oldest])
    times = dict(shown.values_list("version", "time"))
    places = weave(times, prose_of(posts.filter(version__gte=oldest)), viewer)
    return list(rows_of(table, places, entries)), oldest or None
