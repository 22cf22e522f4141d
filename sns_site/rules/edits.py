"""Changing fighters and items by hand (H1). The log names every change."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from . import names, roster
from .commands import Set, SetItem, Setting
from .gear import check_load
from .health import help_up, lapse_attacks_on, put_down
from .model.events import GM_ONLY, Event, Value, event
from .model.fighters import Fighter, Skill
from .model.items import Item, Mode
from .model.state import STASH
from .play import Play
from .stacks import change_item
from .wording.event_kinds import EventKind, Field, Part
from .wording.labels import Labelled
from .wording.refusals import Reason, Refused

TURN_FIELDS = frozenset({Field.NEXT, Field.ACTIONS, Field.ATTACKED})
GM_FIELDS = TURN_FIELDS | {Field.SIDE, Field.HIDDEN, Field.SHEET_OPEN, Field.DOWN, Field.PARKED}
_PUBLIC_FIELDS = TURN_FIELDS | {
    Field.NAME,
    Field.SIDE,
    Field.SHEET_OPEN,
    Field.CRIPPLED,
    Field.PARKED,
}
_TRACKS = {Field.HEALTH: Field.MAX_HEALTH, Field.FOCUS: Field.MAX_FOCUS}
# Hiding and going down have events of their own.
_SHEET_FIELDS: list[Field | Skill] = [
    *(f for f in Field if f in Set.__struct_fields__ and f not in (Field.DOWN, Field.HIDDEN)),
    *Skill,
]
_ITEM_FIELDS: list[Field | Skill] = [field for field in Field if field in Item.__struct_fields__]


def reading(subject: Fighter | Item, field: Field | Skill) -> Setting:
    source: object = subject
    if isinstance(subject, Fighter) and isinstance(field, Skill):
        source = subject.skills
    elif isinstance(subject, Fighter) and field in TURN_FIELDS:
        source = subject.turn
    value: Setting | frozenset[Mode] = getattr(source, field)
    return tuple(mode for mode in Mode if mode in value) if isinstance(value, frozenset) else value


def given_fields(command: Set) -> dict[Field, Setting]:
    return {
        Field(name): value
        for name, value in asdict(command).items()
        if value is not None and name not in ("who", "skills", "was")
    }


def set_fighter(play: Play, command: Set) -> None:
    before, given = play.fighter(command.who), given_fields(command)
    if TURN_FIELDS & given.keys() and not play.state.fight:
        raise Refused(Reason.NO_FIGHT)
    fields: list[Field | Skill] = [*given, *command.skills]
    _check_unchanged(before, fields, command.was)
    for track, full in _TRACKS.items():
        _check_maximum(track, given.get(track), full, given.get(full, reading(before, full)))
    # Hiding comes first and revealing last, so that players see none of the other changes.
    if command.hidden and not before.hidden:
        play.log(event(EventKind.LEAVES, who=before))
        before = play.change_fighter(before.id, hidden=True)
    after = _write(play, before, command, given)
    _log_changes(play, before, after)
    _update_down(play, before, after, command)
    if command.parked:
        lapse_attacks_on(play, after.id)
    if command.hidden is False and after.hidden:
        roster.bring_out(play, play.fighter(after.id))
    if not play.events:
        raise Refused(Reason.NO_CHANGE)


def _check_maximum(field: Field, value: Setting, maximum: Field, limit: Setting) -> None:
    if isinstance(value, int) and isinstance(limit, int) and value > limit:
        raise Refused(
            Reason.ABOVE_MAXIMUM, field=field.word, value=value, maximum=maximum.word, limit=limit
        )


def _write(play: Play, before: Fighter, command: Set, given: Mapping[Field, Setting]) -> Fighter:
    sheet: dict[str, object] = {
        field: value
        for field, value in given.items()
        if field not in TURN_FIELDS | {Field.DOWN, Field.HIDDEN}
    }
    sheet["skills"] = replace(before.skills, **{str(k): v for k, v in command.skills.items()})
    if command.name is not None and command.name != before.name:
        if before.hidden:
            sheet["joined_as"] = command.name
            sheet["name"] = names.provisional_name(
                play, command.name, numbered=False, who=before.id
            )
        else:
            sheet["name"] = names.public_name(play, command.name, numbered=False, who=before.id)
    for track in ("health", "focus"):
        full = getattr(command, f"max_{track}")
        if full is not None and track not in sheet:
            now = getattr(before, track)
            sheet[track] = full if now == getattr(before, f"max_{track}") else min(now, full)
    play.change_fighter(before.id, **{str(key): value for key, value in sheet.items()})
    turn = {str(field): value for field, value in given.items() if field in TURN_FIELDS}
    if Field.NEXT in given:
        turn["stays_due"] = False
    return play.change_turn(before.id, **turn)


def _log_changes(play: Play, before: Fighter, after: Fighter) -> None:
    changes = [
        _change(before, after, field, None if field in _PUBLIC_FIELDS else after.keeper)
        for field in _differing(before, after, _SHEET_FIELDS)
    ]
    if changes:
        public = any(change.keeper is None for change in changes)
        keeper = None if public else after.keeper
        play.log(event(EventKind.SHEET_CHANGED, *changes, keeper=keeper, who=after))


def _differing(
    before: Fighter | Item, after: Fighter | Item, fields: list[Field | Skill]
) -> list[Field | Skill]:
    return [field for field in fields if reading(before, field) != reading(after, field)]


def _update_down(play: Play, before: Fighter, after: Fighter, command: Set) -> None:
    """G5: a fighter stays down until the GM says otherwise, or heals them."""
    tracks_set = command.health is not None or command.focus is not None
    healed = tracks_set and after.health >= before.health and after.focus >= before.focus
    if command.down or (command.down is None and after.spent and (tracks_set or not before.spent)):
        put_down(play, after.id)
    elif command.down is False or (healed and play.actor.gm):
        help_up(play, after.id)


def set_item(play: Play, command: SetItem) -> None:
    before = play.state.item(command.who, command.item)
    fields: list[Field | Skill] = list(command.changes)
    if not (play.actor.gm or before.wear_known):
        raise Refused(Reason.WEAR_UNKNOWN, item=before.name)
    try:
        changes = {str(field): value for field, value in command.changes.items()}
        after = msgspec.convert(asdict(before) | changes, Item)
    except msgspec.ValidationError as error:
        raise Refused(Reason.BAD_VALUE, cause=str(error)) from None
    _check_unchanged(before, fields, command.was)
    _check_maximum(Field.WEAR, command.changes.get(Field.WEAR), Field.MAX_WEAR, after.wear_limit)
    _check_maximum(Field.LOADED, command.changes.get(Field.LOADED), Field.MAGAZINE, after.magazine)
    if not (fields := _differing(before, after, _ITEM_FIELDS)):
        raise Refused(Reason.NO_CHANGE)
    change_item(play, command.who, before, **asdict(after))
    if command.who != STASH:
        check_load(play.state.fighters[command.who])
    elif after.equipped:
        raise Refused(Reason.NOT_EQUIPPABLE, item=after.name)
    details = [_change(before, after, field, None) for field in fields]
    keeper = play.keeper(command.who) if after.wear_known else GM_ONLY
    holder = play.holder(command.who)
    play.log(event(EventKind.ITEM_CHANGED, *details, keeper=keeper, who=holder, item=after))


def _check_unchanged(
    subject: Fighter | Item, fields: list[Field | Skill], was: Mapping[str, Setting]
) -> None:
    for field in fields:
        now = reading(subject, field)
        if field in was and was[field] != now:
            raise Refused(Reason.CHANGED_MEANWHILE, field=field.word, value=shown(now))


def _change(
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
