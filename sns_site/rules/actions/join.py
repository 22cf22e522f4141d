"""Fighters who come to the table, leave it, or come out of hiding."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ..default_icons import default_icon
from ..field import check_on_field, free_place, middle_of_the_party, place_the_unplaced
from ..gear import check_load
from ..health import lapse_attacks_on
from ..model.events import GM_ONLY, event
from ..model.fighters import Arrival, Fighter, Turn
from ..model.items import fitted
from ..model.limits import MAX_FIGHTERS, MAX_ITEMS, Id, PerFighter, Signed, Tick
from ..model.points import Point, on_field
from ..model.state import State
from ..names import forget_finished_series, provisional_name, public_name
from ..play import Play
from ..roster import arrive, bring_out, waiting_groups
from ..stacks import counted
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from ..wording.trade import Deal
from .base import Command


class Join(Command, tag="join", frozen=True):
    fighter: Fighter
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)] = 1
    # Added to the start tick, in a running fight.
    modifier: Signed = 0
    # The tick or round until which they stay away, hidden, as reinforcements.
    arrives: Tick | None = None
    # Whether they stay away until the GM brings them in.
    waits: bool = False
    # Where each stands, counted from the party. Any further ones line up with the last.
    places: PerFighter[Point] = ()

    def run(self, play: Play) -> None:
        sheet, numbered = self.fighter, self.count > 1
        if len(play.state.fighters) + self.count > MAX_FIGHTERS:
            raise Refused(Reason.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
        if len(sheet.items) * self.count > MAX_ITEMS:
            raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        check_load(play.house, sheet)
        if sheet.at is not None:
            check_on_field(sheet.at)
        # Fighters' ids come first, so that they do not count the items on secret sheets.
        ids = [play.new_id() for _ in range(self.count)]
        if self.is_late(play.state):
            arrival = Arrival(None if self.waits else self.arrives, sheet.hidden, group=ids[0])
            sheet = replace(sheet, hidden=True, arrival=arrival)
        sheet = replace(sheet, icon=sheet.icon or default_icon(sheet, play.state.fighters.values()))
        for number, fighter_id in enumerate(ids):
            naming = provisional_name if sheet.hidden else public_name
            fighter = replace(
                sheet,
                id=fighter_id,
                name=naming(play, sheet.name, numbered=numbered),
                joined_as=sheet.name if sheet.hidden else "",
                items=tuple(
                    replace(fitted(item, play.house), id=play.new_id()) for item in sheet.items
                ),
                down=sheet.down or sheet.spent,
                conditions=tuple(replace(effect, id=play.new_id()) for effect in sheet.conditions),
                at=self._place(play.state, sheet, number),
                turn=Turn(),
                habit=None,
            )
            play.state.fighters[fighter_id] = fighter
            play.log(event(EventKind.JOINS, who=fighter))
            if play.state.fight:
                play.clock.enter(play, fighter_id, self.modifier)
                place_the_unplaced(play)
            else:
                play.new_turn(fighter_id)

    def is_late(self, state: State) -> bool:
        return self.waits or (self.arrives or 0) > (state.fight.now if state.fight else 0)

    def _place(self, state: State, sheet: Fighter, number: int) -> Point | None:
        if self.places and not (state.fight and state.fight.opening is None):
            ahead, aside = self.places[min(number, len(self.places) - 1)]
            x, y = middle_of_the_party(state)
            return free_place(state, on_field((x + ahead, y + aside)), hidden=sheet.hidden)
        if sheet.at and self.count > 1:
            return free_place(state, sheet.at, hidden=sheet.hidden)
        return sheet.at


class Remove(Command, tag="remove", frozen=True):
    who: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        # For the GM alone, or players could tell leaving from hiding.
        gear = event(EventKind.GEAR_GONE, keeper=GM_ONLY, items=tuple(map(counted, fighter.items)))
        money = event(Deal.MONEY, keeper=GM_ONLY, amount=fighter.money) if fighter.money else None
        play.log(event(EventKind.LEAVES, gear if fighter.items else None, money, who=fighter))
        del play.state.fighters[self.who]
        lapse_attacks_on(play, self.who)
        if not play.state.fight:
            forget_finished_series(play)


class Reveal(Command, tag="reveal", frozen=True):
    who: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not fighter.hidden:
            raise Refused(Reason.NO_CHANGE)
        bring_out(play, fighter)


class BringIn(Command, tag="bring_in", frozen=True):
    """A reinforcement comes now, with all who wait with it. A hidden group stays hidden."""

    who: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        if not fighter.arrival:
            raise Refused(Reason.NO_CHANGE)
        for each in next(group for group in waiting_groups(play.state) if fighter in group):
            arrive(play, play.fighter(each.id), hidden=fighter.arrival.hidden)
