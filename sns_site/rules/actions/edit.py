"""Changing a fighter by hand (H1). The log names every change."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from ..field import check_on_field, point_text, stop_running
from ..health import help_up, lapse_attacks_on, put_down
from ..model.events import event
from ..model.fighters import Answers, Fighter, Limbs, Side, Skill
from ..model.limits import Id, Keyed, Money, Name, Number, Positive, Tick
from ..model.own_values import Count
from ..model.points import Point
from ..names import provisional_name, public_name
from ..own_values import own_changes, with_own
from ..play import Play
from ..roster import bring_out
from ..wording.event_kinds import EventKind, Field
from ..wording.refusals import Reason, Refused
from .base import Edit
from .changes import (
    TURN_FIELDS,
    Setting,
    change_event,
    check_maximum,
    check_unchanged,
    differing,
    reading,
)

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
        check_unchanged(before, fields, self.was)
        for track, full in _TRACKS.items():
            check_maximum(track, given.get(track), full, given.get(full, reading(before, full)))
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


_SHEET_FIELDS: list[Field | Skill] = [
    *(f for f in Field if f in Set.__struct_fields__ and f not in _APART),
    *Skill,
]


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
        change_event(before, after, field, None if field in _PUBLIC_FIELDS else after.keeper)
        for field in differing(before, after, _SHEET_FIELDS)
    ]
    changes += own_changes(play.state.options, before, after)
    if changes:
        public = any(change.keeper is None for change in changes)
        keeper = None if public else after.keeper
        play.log(event(EventKind.SHEET_CHANGED, *changes, keeper=keeper, who=after))


def _update_down(play: Play, before: Fighter, after: Fighter, command: Set) -> None:
    """A fighter stays down until the GM says otherwise, or heals them (G5)."""
    tracks_set = command.health is not None or command.focus is not None
    healed = tracks_set and after.health >= before.health and after.focus >= before.focus
    if command.down or (command.down is None and after.spent and (tracks_set or not before.spent)):
        put_down(play, after.id)
    elif command.down is False or (healed and play.actor.gm):
        help_up(play, after.id)
