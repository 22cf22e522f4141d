"""Changing what a sheet has in the table's own skills and counters."""

from collections.abc import Iterator, Mapping
from enum import Enum

from .model.events import Event, event
from .model.fighters import Fighter
from .model.limits import MAX_NUMBER, Id
from .model.own_values import OwnLevels
from .model.state import Options
from .wording.event_kinds import EventKind
from .wording.labels import gettext_noop as _
from .wording.refusals import Reason, Refused


class OwnReason(Enum):
    UNLISTED = _("That skill or counter is no longer on this table's sheets.")
    TOO_HIGH = _("{field} can be {limit} at most.")


def with_own(
    options: Options, fighter: Fighter, given: Mapping[Id, int], was: Mapping[str, object]
) -> OwnLevels:
    """Its levels with these changed. Those that the table no longer lists are dropped."""
    if not given:
        return fighter.own_levels
    listed = {each.key: each for each in options.skills + options.counters}
    for key, level in given.items():
        if key not in listed:
            raise Refused(OwnReason.UNLISTED)
        name, now = listed[key].name, fighter.own(key)
        if was.get(key, now) != now:
            raise Refused(Reason.CHANGED_MEANWHILE, field=name, value=now)
        if level > MAX_NUMBER and listed[key] in options.skills:
            raise Refused(OwnReason.TOO_HIGH, field=name, limit=MAX_NUMBER)
    levels = ((key, given.get(key, fighter.own(key))) for key in listed)
    return tuple((key, level) for key, level in levels if level)


def own_changes(options: Options, before: Fighter, after: Fighter) -> Iterator[Event]:
    for each in options.skills + options.counters:
        if (old := before.own(each.key)) != (new := after.own(each.key)):
            yield event(EventKind.CHANGE, keeper=after.keeper, field=each.name, old=old, new=new)
