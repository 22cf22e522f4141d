"""Wear, jams and duds (W1 to W5)."""

from enum import Enum, auto

from msgspec.structs import replace

from ..model.dice import Purpose
from ..model.events import GM_ONLY, Event, event
from ..model.fighters import Fighter
from ..model.house_rules import HouseRules
from ..model.items import Item, Kind
from ..model.limits import Id
from ..play import Play
from ..stacks import change_item, single_out
from ..wording.event_kinds import EventKind


class Mishap(Enum):
    WEAR = auto()
    JAM = auto()
    DUD = auto()
    HARMLESS = auto()


def can_fumble(weapon: Item) -> bool:
    return weapon.is_weapon and weapon.wear_limit > 0 and not weapon.destroyed


def mishap_of(house: HouseRules, weapon: Item, face: int, *, thrown: bool) -> Mishap | None:
    """What the wear die's face means (W1). None calls for rolling it again."""
    if weapon.kind is Kind.GRENADE:
        return Mishap.DUD if face == house.wear_die else Mishap.HARMLESS
    if face != house.wear_die:
        return Mishap.WEAR
    return Mishap.JAM if weapon.kind is Kind.RANGED and not thrown else None


def worn(item: Item, amount: int) -> Item:
    """The item itself stops its wear at the maximum, where it is put away (W5)."""
    return replace(item, wear=item.wear + amount)


def fumble(play: Play, fighter: Fighter, weapon_id: Id, roll: Purpose, *, thrown: bool) -> bool:
    """Roll for a natural 1 with this weapon. Returns whether it is a dud."""
    weapon = play.state.item(fighter.id, weapon_id)
    if not can_fumble(weapon):
        return False
    mishap = None
    while mishap is None:
        face = play.roll_die(roll, fighter, play.house.wear_die)
        mishap = mishap_of(play.house, weapon, face, thrown=thrown)
    die = event(EventKind.WEAR_ROLL, keeper=fighter.keeper, face=face)
    if mishap is Mishap.DUD:
        play.log(event(EventKind.DUD, die, who=fighter, item=weapon))
    elif mishap is Mishap.JAM:
        change_item(play, fighter.id, single_out(play, fighter.id, weapon), jammed=True)
        play.log(event(EventKind.JAMS, die, keeper=fighter.keeper, who=fighter, item=weapon))
    elif mishap is Mishap.WEAR:
        wear_down(play, fighter, weapon, face, die)
    return mishap is Mishap.DUD


def wear_down(play: Play, fighter: Fighter, item: Item, amount: int, *details: Event) -> None:
    if not (amount and item.wear_limit):
        return
    item = change_item(play, fighter.id, worn(single_out(play, fighter.id, item), amount))
    if not play.narrated:
        return
    secret = None if item.wear_known else GM_ONLY
    play.log(
        event(
            EventKind.BREAKS if item.destroyed else EventKind.WEARS,
            *details,
            event(EventKind.WEAR_NOW, keeper=secret, wear=item.wear, limit=item.wear_limit),
            event(EventKind.PROTECTION_NOW, protection=item.present_protection)
            if item.kind is Kind.ARMOUR
            else None,
            keeper=fighter.keeper,
            who=fighter,
            item=item,
            amount=amount,
        )
    )
