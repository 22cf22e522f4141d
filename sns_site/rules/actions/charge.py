"""Several fighters attack one target with one tap."""

from contextlib import suppress

from msgspec.structs import replace

from ..model.fighters import Fighter
from ..model.items import THROWING_MODES, Mode
from ..model.limits import Id, PerFighter
from ..play import Play
from ..tactics import ready_to_attack, usual_action, usual_distance
from ..wording.refusals import Reason, Refused
from .attack import Attack, can_aim, has_range, plan_attack
from .base import Command
from .reload import Reload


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
            _following(play, play.fighter(who), self).run(play)


def _following(play: Play, fighter: Fighter, charge: Charge) -> Attack | Reload:
    """The leader's attack, as far as this fighter can make it."""
    like, distance = charge.like, usual_distance(fighter)
    if like is None:
        return usual_action(play.state, play.resolution, fighter, charge.target, distance)
    if fighter.id == like.who:
        with suppress(Refused):
            plan_attack(play, like)
            return like
    weapon = next((i for i in play.state.items_of(like.who) if i.id == like.weapon), None)
    if like.distance or has_range(weapon, like.mode or Mode.NORMAL):
        distance = like.distance
    # Nobody throws their sword away because the leader throws a grenade.
    mode = None if like.mode in THROWING_MODES else like.mode
    action = usual_action(play.state, play.resolution, fighter, charge.target, distance, mode)
    if isinstance(action, Reload):
        return action
    own = play.state.item(fighter.id, action.weapon) if action.weapon else None
    aim = like.aim if can_aim(play.modes[mode := action.mode or Mode.NORMAL], own, mode) else None
    return replace(action, aim=aim, modifier=like.modifier, defence_modifier=like.defence_modifier)
