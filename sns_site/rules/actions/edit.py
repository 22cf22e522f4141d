"""Changing fighters and items by hand (H1). The log names every change."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from ..field import check_on_field, point_text, stop_running
from ..gear import check_load
from ..health import help_up, lapse_attacks_on, put_down
from ..model.events import GM_ONLY, Event, Value, event
from ..model.fighters import Answers, Fighter, Limbs, Side, Skill
from ..model.items import Item, Mode, fitted
from ..model.limits import Few, Id, Keyed, Money, Name, Number, Positive, Text, Tick
from ..model.own_values import Count
from ..model.points import Point
from ..names import provisional_name, public_name
from ..own_values import own_changes, with_own
from ..play import Play
from ..roster import bring_out
from ..stacks import change_item
from ..wording.event_kinds import EventKind, Field, Part
from ..wording.labels import Labelled
from ..wording.refusals import Reason, Refused
from .base import Edit

TURN_FIELDS = frozenset({Field.NEXT, Field.ACTIONS, Field.ATTACKED})


GM_FIELDS = TURN_FIELDS | {
    Field.SIDE,
    Field.HIDDEN,
    Field.SHEET_OPEN,
    Field.DOWN,
    Field.PARKED,
    Field.AT,
}


_PUBLIC_FIELDS = TURN_FIELDS | {
    Field.NAME,
    Field.SIDE,
    Field.SHEET_OPEN,
    Field.CRIPPLED,
    Field.PARKED,
}


# These have events of their own.
_APART = frozenset({Field.DOWN, Field.HIDDEN, Field.AT})

_TRACKS = {Field.HEALTH: Field.MAX_HEALTH, Field.FOCUS: Field.MAX_FOCUS}


Setting = bool | int | Text | Few[Text] | None


class Set(Edit, tag="set", frozen=True, kw_only=True):
    """Change what is given. `was` holds the old values that the form showed."""

    name: Name | None = None
    side: Side | None = None
    hidden: bool | None = None
    sheet_open: bool | None = None
    max_health: Number | None = None
    health: Number | None = None
    max_focus: Number | None = None
    focus: Number | None = None
    reflexes: Number | None = None
    die: Positive | None = None
    wits: Positive | None = None
    exhaustion: Number | None = None
    money: Money | None = None
    crippled: Limbs | None = None
    answers: Answers | None = None
    parked: bool | None = None
    down: bool | None = None
    at: Point | None = None
    next: Tick | None = None
    actions: Number | None = None
    attacked: bool | None = None
    skills: dict[Skill, Number] = {}
    # The table's own skills and counters, by their keys.
    own: Keyed[Id, Count] = {}
    was: Keyed[Id, Setting] = {}

    @property
    def is_for_the_gm(self) -> bool:
        return bool(GM_FIELDS & given_fields(self).keys())

    @property
    def is_part_of_play(self) -> bool:
        return not (self.skills or self.own) and given_fields(self).keys() <= {Field.ANSWERS}

    def run(self, play: Play) -> None:
        before, given = play.fighter(self.who), given_fields(self)
        if TURN_FIELDS & given.keys() and not play.state.fight:
            raise Refused(Reason.NO_FIGHT)
        fields: list[Field | Skill] = [*given, *self.skills]
        _check_unchanged(before, fields, self.was)
        for track, full in _TRACKS.items():
            _check_maximum(track, given.get(track), full, given.get(full, reading(before, full)))
        # Hiding comes first and revealing last, so that players see none of the other changes.
        if self.hidden and not before.hidden:
            play.log(event(EventKind.LEAVES, who=before))
            before = play.change_fighter(before.id, hidden=True)
        after = _write(play, before, self, given)
        _log_changes(play, before, after)
        _update_down(play, before, after, self)
        if self.at is not None and self.at != after.at:
            _place(play, after, self.at)
        if after.health < before.health:
            play.change_fighter(after.id, treated=False)
        if self.parked:
            stop_running(play, after.id)
            lapse_attacks_on(play, after.id)
        if self.hidden is False and after.hidden:
            bring_out(play, play.fighter(after.id))
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


class SetItem(Edit, tag="set_item", frozen=True, kw_only=True):
    item: Id
    changes: dict[Field, Setting]
    was: Keyed[Id, Setting] = {}

    @property
    def is_for_the_gm(self) -> bool:
        return Field.EQUIPPED in self.changes

    def run(self, play: Play) -> None:
        before = play.state.item(self.who, self.item)
        fields: list[Field | Skill] = list(self.changes)
        if not (play.actor.gm or before.wear_known):
            raise Refused(Reason.WEAR_UNKNOWN, item=before.name)
        try:
            changes = {str(field): value for field, value in self.changes.items()}
            after = fitted(msgspec.convert(asdict(before) | changes, Item), play.house)
        except msgspec.ValidationError as error:
            raise Refused(Reason.BAD_VALUE, cause=str(error)) from None
        _check_unchanged(before, fields, self.was)
        _check_maximum(Field.WEAR, self.changes.get(Field.WEAR), Field.MAX_WEAR, after.wear_limit)
        _check_maximum(Field.LOADED, self.changes.get(Field.LOADED), Field.MAGAZINE, after.magazine)
        if not (fields := _differing(before, after, _ITEM_FIELDS)):
            raise Refused(Reason.NO_CHANGE)
        change_item(play, self.who, before, **asdict(after))
        if self.who in play.state.fighters:
            check_load(play.house, play.state.fighters[self.who])
        elif after.equipped:
            raise Refused(Reason.NOT_EQUIPPABLE, item=after.name)
        details = [_change(before, after, field, None) for field in fields]
        keeper = play.keeper(self.who) if after.wear_known else GM_ONLY
        holder = play.holder(self.who)
        play.log(event(EventKind.ITEM_CHANGED, *details, keeper=keeper, who=holder, item=after))


_SHEET_FIELDS: list[Field | Skill] = [
    *(f for f in Field if f in Set.__struct_fields__ and f not in _APART),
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
        if value is not None and name not in ("who", "skills", "own", "was")
    }


def _place(play: Play, fighter: Fighter, at: Point) -> None:
    """A sprinter who is placed stays there (F5)."""
    check_on_field(at)
    stop_running(play, fighter.id)
    play.log(
        event(EventKind.PLACED, who=play.change_fighter(fighter.id, at=at), point=point_text(at))
    )


def _check_maximum(field: Field, value: Setting, maximum: Field, limit: Setting) -> None:
    if isinstance(value, int) and isinstance(limit, int) and value > limit:
        raise Refused(
            Reason.ABOVE_MAXIMUM, field=field.word, value=value, maximum=maximum.word, limit=limit
        )


def _write(play: Play, before: Fighter, command: Set, given: Mapping[Field, Setting]) -> Fighter:
    sheet: dict[str, object] = {
        field: value for field, value in given.items() if field not in TURN_FIELDS | _APART
    }
    sheet["skills"] = replace(before.skills, **{str(k): v for k, v in command.skills.items()})
    sheet["own_levels"] = with_own(play.state.options, before, command.own, command.was)
    if command.name is not None and command.name != before.name:
        if before.hidden:
            sheet["joined_as"] = command.name
            sheet["name"] = provisional_name(play, command.name, numbered=False, who=before.id)
        else:
            sheet["name"] = public_name(play, command.name, numbered=False, who=before.id)
    for track in ("health", "focus"):
        full = getattr(command, f"max_{track}")
        if full is not None and track not in sheet:
            now = getattr(before, track)
            sheet[track] = full if now == getattr(before, f"max_{track}") else min(now, full)
    play.change_fighter(before.id, **{str(key): value for key, value in sheet.items()})
    turn = {str(field): value for field, value in given.items() if field in TURN_FIELDS}
    if Field.NEXT in given:
        turn["stays_due"] = False
    if command.attacked is False:
        turn["attacks"] = 0
    if command.actions:
        turn["surprised"] = False
    return play.change_turn(before.id, **turn)


def _log_changes(play: Play, before: Fighter, after: Fighter) -> None:
    changes = [
        _change(before, after, field, None if field in _PUBLIC_FIELDS else after.keeper)
        for field in _differing(before, after, _SHEET_FIELDS)
    ]
    changes += own_changes(play.state.options, before, after)
    if changes:
        public = any(change.keeper is None for change in changes)
        keeper = None if public else after.keeper
        play.log(event(EventKind.SHEET_CHANGED, *changes, keeper=keeper, who=after))


def _differing(
    before: Fighter | Item, after: Fighter | Item, fields: list[Field | Skill]
) -> list[Field | Skill]:
    return [field for field in fields if reading(before, field) != reading(after, field)]


def _update_down(play: Play, before: Fighter, after: Fighter, command: Set) -> None:
    """A fighter stays down until the GM says otherwise, or heals them (G5)."""
    tracks_set = command.health is not None or command.focus is not None
    healed = tracks_set and after.health >= before.health and after.focus >= before.focus
    if command.down or (command.down is None and after.spent and (tracks_set or not before.spent)):
        put_down(play, after.id)
    elif command.down is False or (healed and play.actor.gm):
        help_up(play, after.id)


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
