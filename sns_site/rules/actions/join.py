"""Fighters who come to the table, leave it, or come out of hiding."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ..gear import check_load
from ..health import lapse_attacks_on
from ..model.events import GM_ONLY, event
from ..model.fighters import Fighter, Turn
from ..model.items import fitted
from ..model.limits import MAX_FIGHTERS, MAX_ITEMS, Id, Signed
from ..names import forget_finished_series, provisional_name, public_name
from ..play import Play
from ..roster import bring_out
from ..stacks import counted
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command


class Join(Command, tag="join", frozen=True):
    fighter: Fighter
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS)] = 1
    # Added to the start tick, in a running fight.
    modifier: Signed = 0

    def run(self, play: Play) -> None:
        sheet, numbered = self.fighter, self.count > 1
        if len(play.state.fighters) + self.count > MAX_FIGHTERS:
            raise Refused(Reason.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
        if len(sheet.items) * self.count > MAX_ITEMS:
            raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        check_load(play.house, sheet)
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
                turn=Turn(),
                habit=None,
            )
            play.state.fighters[fighter_id] = fighter
            play.log(event(EventKind.JOINS, who=fighter))
            if play.state.fight:
                play.clock.enter(play, fighter_id, self.modifier)
            else:
                play.new_turn(fighter_id)


class Remove(Command, tag="remove", frozen=True):
    who: Id

    def run(self, play: Play) -> None:
        fighter = play.fighter(self.who)
        # For the GM alone, or players could tell leaving from hiding.
        gear = event(EventKind.GEAR_GONE, keeper=GM_ONLY, items=tuple(map(counted, fighter.items)))
        play.log(event(EventKind.LEAVES, gear if fighter.items else None, who=fighter))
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
