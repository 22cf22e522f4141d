"""What edits of fighters and of items share: reading a value, checking it, and logging it."""

from collections.abc import Mapping

from ..model.events import Event, Value, event
from ..model.fighters import Fighter, Skill
from ..model.items import Item, Mode
from ..model.limits import Few, Text
from ..wording.event_kinds import EventKind, Field, Part
from ..wording.labels import Labelled
from ..wording.refusals import Reason, Refused

TURN_FIELDS = frozenset({Field.NEXT, Field.ACTIONS, Field.ATTACKED})


Setting = bool | int | Text | Few[Text] | None


def reading(subject: Fighter | Item, field: Field | Skill) -> Setting:
    source: object = subject
    if isinstance(subject, Fighter) and isinstance(field, Skill):
        source = subject.skills
    elif isinstance(subject, Fighter) and field in TURN_FIELDS:
        source = subject.turn
    value: Setting | frozenset[Mode] = getattr(source, field)
    return tuple(mode for mode in Mode if mode in value) if isinstance(value, frozenset) else value


def differing(
    before: Fighter | Item, after: Fighter | Item, fields: list[Field | Skill]
) -> list[Field | Skill]:
    return [field for field in fields if reading(before, field) != reading(after, field)]


def check_unchanged(
    subject: Fighter | Item, fields: list[Field | Skill], was: Mapping[str, Setting]
) -> None:
    for field in fields:
        now = reading(subject, field)
        if field in was and was[field] != now:
            raise Refused(Reason.CHANGED_MEANWHILE, field=field.word, value=shown(now))


def check_maximum(field: Field, value: Setting, maximum: Field, limit: Setting) -> None:
    if isinstance(value, int) and isinstance(limit, int) and value > limit:
        raise Refused(
            Reason.ABOVE_MAXIMUM, field=field.word, value=value, maximum=maximum.word, limit=limit
        )


def change_event(
    before: Fighter | Item, after: Fighter | Item, field: Field | Skill, keeper: str | None
) -> Event:
    old, new = shown(reading(before, field)), shown(reading(after, field))
    return event(EventKind.CHANGE, keeper=keeper, field=field, old=old, new=new)


def shown(value: Setting) -> Value:
    if isinstance(value, bool):
        return (Part.YES if value else Part.NO).word
    if value is None or value in ("", ()):
        return Part.NOTHING.word
    if isinstance(value, tuple):
        return tuple(each.word if isinstance(each, Labelled) else each or "?" for each in value)
    return value.word if isinstance(value, Labelled) else value
