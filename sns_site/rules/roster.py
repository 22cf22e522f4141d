"""Who is at the table."""

from msgspec.structs import replace

from . import names
from .commands import Join, Remove, Reveal
from .gear import check_load
from .health import lapse_attacks_on
from .model.events import GM_ONLY, event
from .model.fighters import Fighter, Side, Turn
from .model.limits import MAX_FIGHTERS, MAX_ITEMS
from .model.state import State
from .play import Play
from .stacks import counted
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


def join(play: Play, command: Join) -> None:
    sheet, numbered = command.fighter, command.count > 1
    if len(play.state.fighters) + command.count > MAX_FIGHTERS:
        raise Refused(Reason.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
    if len(sheet.items) * command.count > MAX_ITEMS:
        raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    check_load(sheet)
    # Fighters' ids come first, so that they do not count the items on secret sheets.
    for fighter_id in [play.new_id() for _ in range(command.count)]:
        naming = names.provisional_name if sheet.hidden else names.public_name
        fighter = replace(
            sheet,
            id=fighter_id,
            name=naming(play, sheet.name, numbered=numbered),
            joined_as=sheet.name if sheet.hidden else "",
            items=tuple(replace(item, id=play.new_id()) for item in sheet.items),
            down=sheet.down or sheet.spent,
            conditions=tuple(replace(effect, id=play.new_id()) for effect in sheet.conditions),
            turn=Turn(),
            habit=None,
        )
        play.state.fighters[fighter_id] = fighter
        play.log(event(EventKind.JOINS, who=fighter))
        if play.state.fight:
            play.clock.enter(play, fighter_id, command.modifier)
        else:
            play.new_turn(fighter_id)


def reveal(play: Play, command: Reveal) -> None:
    fighter = play.fighter(command.who)
    if not fighter.hidden:
        raise Refused(Reason.NO_CHANGE)
    bring_out(play, fighter)


def bring_out(play: Play, fighter: Fighter) -> Fighter:
    """H3. The first of its name gets no number, which would tell that more are hiding."""
    wanted = fighter.joined_as or fighter.name
    name = names.public_name(play, wanted, numbered=False, who=fighter.id)
    fighter = play.change_fighter(fighter.id, hidden=False, name=name, joined_as="")
    if play.state.fight:
        play.clock.update_public_time(play)
    play.log(event(EventKind.APPEARS, who=fighter))
    return fighter


def remove(play: Play, command: Remove) -> None:
    fighter = play.fighter(command.who)
    # For the GM alone, or players could tell leaving from hiding.
    gear = event(EventKind.GEAR_GONE, keeper=GM_ONLY, items=tuple(map(counted, fighter.items)))
    play.log(event(EventKind.LEAVES, gear if fighter.items else None, who=fighter))
    del play.state.fighters[command.who]
    lapse_attacks_on(play, command.who)
    if not play.state.fight:
        names.forget_finished_series(play)


def fallen_enemies(state: State) -> list[Fighter]:
    return [f for f in state.fighters.values() if f.down and f.side is Side.ENEMIES]
