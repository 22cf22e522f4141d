"""Encounters in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from sns_site.rules.field import point_text
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.points import Point, distance
from sns_site.rules.protocols import TimeUnit
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.tables.wording import in_metres, word

from ..models import Encounter, Group

# An encounter's places are counted from here.
PARTY: Point = (0, 0)


def arrival_text(at: int | None, unit: TimeUnit) -> str:
    if at is None:
        return _("comes by hand")
    text = _("comes in round {time}") if unit is TimeUnit.ROUND else _("comes at tick {time}")
    return text.format(time=at)


def group_tags(group: Group, unit: TimeUnit) -> Iterator[str]:
    if metres := sorted({distance(PARTY, point) for point in group.points}):
        span = f"{metres[0]}–{metres[-1]}" if len(metres) > 1 else metres[0]
        yield in_metres(span)
    if group.hidden:
        yield _("hidden")
    if group.waits or group.arrives:
        yield arrival_text(None if group.waits else group.arrives, unit)


def start_tags(encounter: Encounter) -> Iterator[str]:
    if encounter.surprised:
        yield word(EventKind.SURPRISED).format(side=word(Side(encounter.surprised)))
    if encounter.field is not None:
        yield _("With a field") if encounter.field else _("Without a field")
    if encounter.opening is not None:
        yield _("{metres} m apart").format(metres=encounter.opening)
    if not encounter.has_cover:
        yield word(EventKind.NO_COVER)


def line_up_text(encounter: Encounter, unit: TimeUnit) -> str:
    def described(group: Group) -> str:
        tags = ", ".join(group_tags(group, unit))
        return f"{group} ({tags})" if tags else str(group)

    return ", ".join(map(described, encounter.groups.all()))


def places_text(points: tuple[Point, ...]) -> str:
    return "; ".join(map(point_text, points))


def encounter_values(encounter: Encounter, unit: TimeUnit) -> dict[str, str]:
    """All that can differ between two encounters of one name, by its label."""
    places = (places_text(group.points) for group in encounter.groups.all())
    return {
        _("Enemies"): line_up_text(encounter, unit),
        _("Places"): " | ".join(filter(None, places)) or "–",
        _("Start"): ", ".join(start_tags(encounter)) or "–",
        _("Notes"): encounter.notes or "–",
    }
