"""The one door into the rules."""

from contextlib import suppress

from msgspec import Struct

from . import (
    attacks,
    conditions,
    deeds,
    edits,
    fight,
    free_rolls,
    health,
    roster,
    supplies,
    tactics,
    workshop,
)
from . import commands as c
from .model.dice import Dice, NeedsRoll
from .model.events import Event, leading
from .model.limits import MAX_ITEMS
from .model.state import State
from .permissions import authorise
from .play import Play
from .presets import PRESETS
from .protocols import Handlers, Quote
from .visibility.viewer import GM, Viewer
from .wording.refusals import Reason, Refused

_HANDLERS: Handlers = {
    c.Attack: attacks.attack,
    c.Reload: deeds.reload,
    c.Unload: deeds.unload,
    c.Task: deeds.task,
    c.Equip: deeds.equip,
    c.Unequip: deeds.unequip,
    c.Drop: deeds.drop,
    c.Take: deeds.take,
    c.Give: deeds.give,
    c.Split: deeds.split,
    c.Repair: deeds.repair,
    c.Salvage: workshop.salvage,
    c.Appraise: workshop.appraise,
    c.RevealWear: workshop.reveal_wear,
    c.AddItem: supplies.add_item,
    c.RemoveItem: supplies.remove_item,
    c.MoveItem: supplies.move_item,
    c.Loot: supplies.loot,
    c.Rest: health.rest,
    c.Set: edits.set_fighter,
    c.SetItem: edits.set_item,
    c.AddCondition: conditions.add_effect,
    c.RemoveCondition: conditions.remove_effect,
    c.AddMarker: conditions.add_marker,
    c.RemoveMarker: conditions.remove_marker,
    c.RollDice: free_rolls.roll_dice,
    c.Charge: tactics.charge,
    c.Deploy: fight.deploy,
    c.Join: roster.join,
    c.Reveal: roster.reveal,
    c.Remove: roster.remove,
    c.RemoveFallen: supplies.remove_fallen,
    c.Start: fight.start,
    c.End: fight.end,
    c.Pause: fight.pause_or_resume,
    c.Resume: fight.pause_or_resume,
    c.Interrupt: fight.interrupt,
    c.SetOptions: fight.set_options,
}


class Accepted(Struct, frozen=True):
    state: State
    events: tuple[Event, ...]


class Preview(Struct, frozen=True):
    quote: Quote
    forecast: tuple[Event, ...] = ()


def apply(
    state: State, command: c.Command, dice: Dice, actor: Viewer = GM, *, resumed: bool = False
) -> Accepted | Refused | NeedsRoll:
    """A command is `resumed` when a real die has fallen for it."""
    play = Play(state, PRESETS[state.rules], dice, actor)
    play.resumed = resumed
    try:
        _admit(play, command)
        _run(play, command)
        # Before settling, so that work which ends on a full table cannot hold the clock up.
        _check_item_limit(state, play)
        if play.state.fight:
            play.clock.settle(play)
    except Refused as refusal:
        return refusal
    except NeedsRoll as missing:
        missing.about = leading(play.events)
        return missing
    return Accepted(play.state, tuple(play.events))


def preview(
    state: State, command: c.Command, actor: Viewer = GM, *, resumed: bool = False
) -> Preview | Refused:
    """What a command would cost, found by playing it up to its first roll."""
    play = Play(state, PRESETS[state.rules], Dice(None), actor)
    play.resumed = resumed
    forecast: list[Event] = []
    try:
        _admit(play, command)
        if isinstance(command, c.Attack) and command.targets and state.fight:
            forecast = play.resolution.forecast(attacks.plan_attack(play, command))
        with suppress(NeedsRoll):
            _run(play, command)
    except Refused as refusal:
        return refusal
    return Preview(play.quote, tuple(forecast))


def _admit(play: Play, command: c.Command) -> None:
    if not play.resumed:
        if not play.actor.gm:
            authorise(play, command)
        if _is_stale(play, command):
            raise Refused(Reason.STALE)
    if isinstance(command, c.Deed):
        fighter = play.fighter(command.who)
        if not fighter.active:
            raise Refused(Reason.DOWN if fighter.down else Reason.PARKED, who=fighter.name)
        if play.state.pending_rolls and fighter.id in play.state.rolling and not play.resumed:
            raise Refused(Reason.ROLL_FIRST, who=fighter.name)


def _run(play: Play, command: c.Command) -> None:
    handler = _HANDLERS.get(type(command)) or play.clock.handlers.get(type(command))
    if handler is None:
        raise Refused(Reason.OTHER_CLOCK)
    handler(play, command)


def _is_stale(play: Play, command: c.Command) -> bool:
    match command:
        case c.Deed():
            return command.turn is not None and command.turn != play.fighter(command.who).turn.id
        case c.Charge(turn=str(shown), attackers=(first, *_)):
            return shown != play.fighter(first).turn.id
        case c.Step(now=int(shown_now)) | c.NextRound(now=int(shown_now)):
            return shown_now != play.state.running.now
    return False


def _check_item_limit(before: State, play: Play) -> None:
    if play.state.item_count > max(MAX_ITEMS, before.item_count):
        raise Refused(Reason.TOO_MANY_ITEMS, limit=MAX_ITEMS)
