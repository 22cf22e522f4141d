"""Wear, jams and duds (W1 to W5)."""

from ..dice import D6
from ..events import GM_ONLY, Event, event
from ..fighters import Fighter
from ..items import Item, Kind
from ..limits import Id
from ..play import Play
from ..sayings import Saying
from ..stacks import change_item, single_out

MISHAP = 6


def fumble(play: Play, fighter: Fighter, weapon_id: Id, roll: str, *, thrown: bool) -> bool:
    """W1: roll for a natural 1 with this weapon. Returns whether it is a dud."""
    weapon = play.state.item(fighter.id, weapon_id)
    if not weapon.is_weapon or not weapon.wear_limit or weapon.destroyed:
        return False
    can_jam = weapon.kind is Kind.RANGED and not thrown
    face = play.roll_die(roll, fighter, D6)
    while face == MISHAP and not (can_jam or weapon.kind is Kind.GRENADE):
        face = play.roll_die(roll, fighter, D6)
    die = event(Saying.WEAR_ROLL, keeper=fighter.keeper, face=face)
    if weapon.kind is Kind.GRENADE:
        if face == MISHAP:
            play.log(event(Saying.DUD, die, who=fighter, item=weapon))
        return face == MISHAP
    if face == MISHAP:
        change_item(play, fighter.id, single_out(play, fighter.id, weapon), jammed=True)
        play.log(event(Saying.JAMS, die, keeper=fighter.keeper, who=fighter, item=weapon))
    else:
        wear_down(play, fighter, weapon, face, die)
    return False


def wear_down(play: Play, fighter: Fighter, item: Item, amount: int, *details: Event) -> None:
    if not (amount and item.wear_limit):
        return
    item = single_out(play, fighter.id, item)
    item = change_item(play, fighter.id, item, wear=item.wear + amount)
    secret = None if item.wear_known else GM_ONLY
    play.log(
        event(
            Saying.BREAKS if item.destroyed else Saying.WEARS,
            *details,
            event(Saying.WEAR_NOW, keeper=secret, wear=item.wear, limit=item.wear_limit),
            event(Saying.PROTECTION_NOW, protection=item.present_protection)
            if item.kind is Kind.ARMOUR
            else None,
            keeper=fighter.keeper,
            who=fighter,
            item=item,
            amount=amount,
        )
    )
