"""Several fighters attack one target with one tap."""

from contextlib import suppress

from msgspec.structs import replace

from ..model.fighters import Fighter
from ..model.items import THROWING_MODES, Mode
from ..model.limits import Id, PerFighter
from ..play import Play
from ..tactics import ready_to_attack, usual_action, usual_distance
from ..wording.refusals import Reason, Refused
from .attack import Attack, can_aim, has_range
from .base import Action, Command
from .move import Move


class Charge(Command, tag="charge", frozen=True, kw_only=True):
    """Several fighters attack one target. `turn` is the first one's.

    The first makes the attack `like`. The others follow it as far as their own weapons allow.
    """

    attackers: PerFighter[Id]
    target: Id
    turn: Id | None = None
    like: Attack | None = None

    def is_stale(self, play: Play) -> bool:
        return (
            bool(self.turn and self.attackers)
            and self.turn != play.fighter(self.attackers[0]).turn.id
        )

    def run(self, play: Play) -> None:
        """Those whose target has fallen by their turn keep that turn."""
        ready = {fighter.id for fighter in ready_to_attack(play.clock, play.state)}
        attackers = [who for who in dict.fromkeys(self.attackers) if who != self.target]
        if not attackers or not (play.resumed or ready.issuperset(attackers)):
            raise Refused(Reason.STALE)
        for who in attackers:
            if play.events and play.fighter(self.target).down:
                return
            action = _following(play, play.fighter(who), self)
            # A move leaves time for the attack, or for another move.
            if (
                _attempt(play, action)
                and isinstance(action, Move)
                and play.fighter(who).turn.actions
            ):
                _attempt(play, _following(play, play.fighter(who), self))
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


def _attempt(play: Play, action: Action) -> bool:
    """One who cannot follow keeps their turn, and holds up none of the others."""
    take_back = play.savepoint()
    try:
        action.run(play)
    except Refused as refusal:
        if refusal.reason is Reason.IMPOSSIBLE_ROLL:
            raise
        take_back()
        return False
    return True


def _following(play: Play, fighter: Fighter, charge: Charge) -> Action:
    """The leader's attack, as far as this fighter can make it."""
    like, target = charge.like, play.fighter(charge.target)
    if like is None:
        return usual_action(play, fighter, target, usual_distance(fighter))
    if fighter.id == like.who:
        with suppress(Refused), play.rehearsal():
            like.run(play)
            return like
    # Nobody throws their sword away because the leader throws a grenade.
    mode = None if like.mode in THROWING_MODES else like.mode
    action = usual_action(play, fighter, target, usual_distance(fighter), mode)
    if not isinstance(action, Attack):
        return action
    own, mode = action.armed_with(play.state), action.mode or Mode.NORMAL
    is_typed = like.distance is not None and has_range(own, mode)
    return replace(
        action,
        distance=like.distance if is_typed else action.distance,
        aim=like.aim if can_aim(play.modes[mode], own, mode) else None,
        modifier=like.modifier,
        defence_modifier=like.defence_modifier,
    )
