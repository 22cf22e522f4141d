"""What players may do. The rules refuse whatever the forms withhold from them."""

from msgspec.structs import replace

from . import commands as c
from .edits import GM_FIELDS, given_fields
from .model.items import Item
from .model.limits import MAX_NUMBER, MAX_OWN_ITEMS
from .model.state import STASH, PlayerEdits, State
from .play import Play
from .wording.event_kinds import Field
from .wording.refusals import Reason, Refused


def authorise(play: Play, command: c.Command) -> None:
    """Refuse a player's command unless it is theirs to give."""
    if not isinstance(command, c.Deed | c.Edit | c.RollDice) or _is_for_the_gm(command):
        raise Refused(Reason.GM_ONLY)
    if command.who is None or command.who not in play.actor.fighters:
        raise Refused(Reason.NOT_YOURS)
    fighter = play.fighter(command.who)
    _check_not_paused(play.state)
    if _edits_a_sheet(command):
        check_players_may_edit(play.state)
    if isinstance(command, c.AddItem | c.Split) and len(fighter.items) >= MAX_OWN_ITEMS:
        raise Refused(Reason.TOO_MANY_OWN_ITEMS, limit=MAX_OWN_ITEMS)
    if isinstance(command, c.AddItem) and command.item.equipped and play.state.fight:
        raise Refused(Reason.IN_FIGHT)
    if isinstance(command, c.Give) and not play.actor.knows(play.fighter(command.to).keeper):
        raise Refused(Reason.GM_ONLY)
    if isinstance(command, c.BenchDeed) and command.holder != STASH:
        owner = play.fighter(command.holder)
        # Anyone may mend or appraise a companion's item, but not take it apart.
        harmless = play.actor.knows(owner.keeper) and not isinstance(command, c.Salvage)
        if not (harmless or play.actor.plays(owner)):
            raise Refused(Reason.NOT_YOURS)


def check_players_may_edit(state: State) -> None:
    _check_not_paused(state)
    if not state.players_may_edit:
        never = state.options.player_edits is PlayerEdits.NEVER
        raise Refused(Reason.NO_EDITS if never else Reason.NO_EDITS_NOW)


def _check_not_paused(state: State) -> None:
    if state.fight and state.fight.paused:
        raise Refused(Reason.PAUSED)


def _is_for_the_gm(command: c.Command) -> bool:
    match command:
        case c.RollDice() | c.AddCondition():
            return command.secret
        case c.Attack():
            return bool(command.defence_modifier)
        case c.Set():
            return bool(GM_FIELDS & given_fields(command).keys())
        case c.SetItem():
            return Field.EQUIPPED in command.changes
        case c.AddItem():
            return command.roll_wear or command.item != _as_new(command.item)
    return False


def _edits_a_sheet(command: c.Command) -> bool:
    """Choosing a standing answer and using something up are part of play."""
    if isinstance(command, c.Set):
        return bool(command.skills or given_fields(command).keys() - {Field.ANSWERS})
    return isinstance(command, c.Edit) and not isinstance(command, c.RemoveItem)


def _as_new(item: Item) -> Item:
    return replace(
        item, id="", two_hands=False, loaded=MAX_NUMBER, jammed=False, wear=0, wear_known=True
    )
