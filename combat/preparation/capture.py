"""Saving what stands on the board to the library."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from sns_site.rules.field import middle_of_the_party
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.items import Item
from sns_site.rules.model.points import on_field
from sns_site.rules.model.state import State
from sns_site.rules.names import stem_of
from sns_site.tables.sheets.stored_sheets import out_of_play

from ..models import Encounter, Enemy, Group


def as_library_sheet(fighter: Fighter) -> Fighter:
    """Healed and without its number or its past, but with its gear as it is."""
    return replace(
        out_of_play(fighter),
        name=fighter.joined_as or stem_of(fighter.name),
        side=Side.ENEMIES,
        health=fighter.max_health,
        focus=fighter.max_focus,
        exhaustion=0,
        crippled=(),
        conditions=(),
        joined_as="",
    )


def on_the_board(state: State) -> list[Fighter]:
    """The enemies that an encounter would take: all that are in the fight or still to come."""
    enemies = (fighter for fighter in state.fighters.values() if fighter.side is Side.ENEMIES)
    return [fighter for fighter in enemies if fighter.active or fighter.arrival]


def save_board(encounter: Encounter, state: State) -> None:
    """Save a new encounter with these enemies as they stand. Call it in `adding_to_library`."""
    known = {_likeness(e.sheet): e for e in Enemy.objects.filter(table=encounter.table_id)}
    members: defaultdict[tuple[Enemy, bool, int | None, bool], list[Fighter]] = defaultdict(list)
    for fighter in on_the_board(state):
        sheet, arrival = as_library_sheet(fighter), fighter.arrival
        if (likeness := _likeness(sheet)) not in known:
            known[likeness] = Enemy.of(encounter.table_id, sheet)
            known[likeness].save()
        when = (arrival.at, arrival.at is None) if arrival else (None, False)
        members[known[likeness], arrival.hidden if arrival else fighter.hidden, *when].append(
            fighter
        )

    encounter.save()
    x, y = middle_of_the_party(state)
    Group.objects.bulk_create(
        Group(
            encounter=encounter,
            enemy=enemy,
            count=len(fighters),
            hidden=hidden,
            arrives=arrives,
            waits=waits,
            places=[on_field((f.at[0] - x, f.at[1] - y)) for f in fighters if f.at],
        )
        for (enemy, hidden, arrives, waits), fighters in members.items()
    )


def _likeness(sheet: Fighter) -> bytes:
    """The same for one enemy before and after it has fired or worn its gear."""
    fresh = replace(as_library_sheet(sheet), name=sheet.name, items=(), icon=None)
    gear = sorted({msgspec.json.encode(_unused(i), order="deterministic") for i in sheet.items})
    return b"".join((msgspec.json.encode(fresh, order="deterministic"), *gear))


def _unused(item: Item) -> Item:
    use = ("id", "count", "loaded", "jammed", "wear", "wear_known", "appraised_by", "usual_wear")
    blank = Item(name=item.name)
    return replace(item, **{name: getattr(blank, name) for name in use})
