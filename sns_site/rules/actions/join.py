"""Fighters who come to the table, leave it, or come out of hiding."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ..default_icons import default_icon
from ..field import check_on_field, free_place, place_the_unplaced
from ..gear import check_load
from ..health import lapse_attacks_on
from ..model.events import GM_ONLY, event
from ..model.fighters import Arrival, Fighter, Turn
from ..model.items import fitted
from ..model.limits import MAX_FIGHTERS, MAX_ITEMS, Id, Signed, Tick
from ..names import forget_finished_series, provisional_name, public_name
from ..play import Play
from ..roster import arrive, bring_out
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

    def run(self, play: Play) -> None:
        sheet, numbered = self.fighter, self.count > 1
        if len(play.state.fighters) + self.count > MAX_FIGHTERS:
            raise Refused(Reason.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
        if len(sheet.items) * self.count > MAX_ITEMS:
            raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        check_load(play.house, sheet)
        if sheet.at is not None:
            check_on_field(sheet.at)
        if self.arrives and self.arrives > (play.state.fight.now if play.state.fight else 0):
            sheet = replace(sheet, hidden=True, arrival=Arrival(self.arrives, sheet.hidden))
        sheet = replace(sheet, icon=sheet.icon or default_icon(sheet, play.state.fighters.values()))
        # Fighters' ids come first, so that they do not count the items on secret sheets.
        for fighter_id in [play.new_id() for _ in range(self.count)]:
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
                at=sheet.at
                and (
                    free_place(play.state, sheet.at, hidden=sheet.hidden) if numbered else sheet.at
                ),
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
        if fighter.arrival:
            arrive(play, fighter, hidden=False)
        else:
            bring_out(play, fighter)
