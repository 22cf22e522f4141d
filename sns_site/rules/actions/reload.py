"""Filling a weapon's magazine, and emptying it (G3, T6)."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from ..gear import ammunition, check_usable, empty_magazine
from ..model.events import Event, Term, event
from ..model.fighters import Fighter, Job, Work
from ..model.items import Item
from ..model.limits import Id, Number
from ..model.points import Point
from ..play import Play
from ..protocols import Price
from ..stacks import change_item, single_out, take_out
from ..wording.event_kinds import EventKind, Part
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import TimedAction
from .inputs import ChoiceInput, Input, Offer, walking


class Says(Labelled, stored_as="Reload"):
    RELOAD = "caption", _("Reload {item}")
    LOADED = "loaded", "{loaded}/{magazine}"


class Reload(TimedAction, tag="reload", frozen=True, kw_only=True):
    """Without a `weapon`, the one that needs it most."""

    tab = _("Reload")
    job = Job.RELOAD

    weapon: Id | None = None
    walk: Number = 0
    to: Point | None = None

    @classmethod
    def is_offered(cls, play: Play, fighter: Fighter) -> bool:
        return any(weapon.can_be_reloaded for weapon in fighter.weapons)

    @classmethod
    def inputs(cls, play: Play, fighter: Fighter, chosen: Mapping[str, str]) -> Iterator[Input]:
        def offer(weapon: Item) -> Offer:
            rounds = event(Says.LOADED, loaded=weapon.loaded, magazine=weapon.magazine)
            return Offer(weapon.id, weapon.name, rounds if weapon.magazine else None)

        yield ChoiceInput("weapon", _("Weapon"), tuple(map(offer, _neediest_first(play, fighter))))
        yield from walking(play, fighter)

    def caption(self, play: Play) -> Event:
        return event(Says.RELOAD, item=self._weapon(play, play.fighter(self.who)))

    def settled(self, play: Play, fighter: Fighter) -> Self:
        return replace(self, weapon=self._weapon(play, fighter).id)

    def price(self, play: Play, fighter: Fighter) -> Price:
        extra = Term(play.house.reload_ip, Part.RELOADING.word)
        return Price(extra_ip=extra, actions=play.house.reload_actions, walk=self.walk, to=self.to)

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.RELOADS, who=fighter, item=self._weapon(play, fighter)))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        weapon = self._weapon(play, fighter)
        check_usable(weapon)
        if not weapon.equipped:
            raise Refused(Reason.NOT_IN_HAND, item=weapon.name)
        if weapon.magazine and not weapon.needs_reloading:
            raise Refused(Reason.FULLY_LOADED, item=weapon.name)
        loaded = weapon.magazine - _fill(play, fighter, weapon)
        weapon = single_out(play, fighter.id, weapon)
        change_item(play, fighter.id, weapon, loaded=loaded, jammed=False)
        counts = {"loaded": loaded, "magazine": weapon.magazine}
        rounds = event(EventKind.ROUNDS_LOADED, keeper=fighter.keeper, cover=None, **counts)
        play.log(
            event(EventKind.RELOADED, rounds if weapon.magazine else None, who=fighter, item=weapon)
        )

    def _weapon(self, play: Play, fighter: Fighter) -> Item:
        named = [play.state.item(fighter.id, self.weapon)] if self.weapon else None
        for weapon in named or _neediest_first(play, fighter):
            if weapon.can_be_reloaded:
                return weapon
        raise Refused(Reason.NOTHING_TO_RELOAD)


def _neediest_first(play: Play, fighter: Fighter) -> list[Item]:
    """A jammed weapon, then the emptiest that can be filled."""

    def ease(weapon: Item) -> tuple[bool, bool, bool, int]:
        fillable = not weapon.ammo or ammunition(play.state, fighter, weapon)
        needy = weapon.needs_reloading
        return not weapon.jammed, not (needy and fillable), not needy, weapon.loaded

    return sorted((weapon for weapon in fighter.weapons if weapon.can_be_reloaded), key=ease)


def _fill(play: Play, fighter: Fighter, weapon: Item) -> int:
    """Take the rounds that a weapon lacks, and return how many it must go without."""
    if not weapon.ammo:
        return 0
    missing, stacks = weapon.magazine - weapon.loaded, ammunition(play.state, fighter, weapon)
    if not stacks and not weapon.jammed:
        raise Refused(Reason.NO_AMMO, ammo=weapon.ammo)
    for holder, stack in stacks:
        if missing:
            missing -= take_out(play, holder, stack, min(missing, stack.count)).count
    return missing


class Unload(TimedAction, tag="unload", frozen=True, kw_only=True):
    job = Job.UNLOAD

    item: Id

    def begin(self, play: Play, fighter: Fighter, work: Work) -> None:
        play.log(event(EventKind.UNLOADS, who=fighter, item=play.state.item(self.who, self.item)))

    def finish(self, play: Play, fighter: Fighter, work: Work) -> None:
        empty_magazine(play, fighter, fighter.id, play.state.item(self.who, self.item))
