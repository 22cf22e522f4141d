"""The party recovers between fights."""

from ..conditions import end_conditions
from ..health import help_up
from ..model.dice import Purpose
from ..model.events import event
from ..model.fighters import Fighter, Side
from ..model.limits import Positive
from ..play import Play
from ..wording.event_kinds import EventKind, Field
from .base import Command


class Rest(Command, tag="rest", frozen=True):
    """Heal the party by `amount`, by a die each if `rolled` (A4), or else in full."""

    amount: Positive | None = None
    rolled: bool = False
    exhaustion: bool = False
    limbs: bool = False

    def run(self, play: Play) -> None:
        play.state.check_no_fight()
        play.log(event(EventKind.RESTS))
        for before in list(play.state.fighters.values()):
            if before.side is Side.PARTY:
                _recover(play, before, self)


def _recover(play: Play, before: Fighter, command: Rest) -> None:
    hurt = before.health < before.max_health or before.focus < before.max_focus
    rolls = command.rolled and hurt
    amount = play.roll_die(Purpose.REST, before, play.house.rest_die) if rolls else command.amount

    def healed(now: int, full: int) -> int:
        return min(full, now + amount) if amount else full

    after = play.change_fighter(
        before.id,
        health=healed(before.health, before.max_health),
        focus=healed(before.focus, before.max_focus),
        exhaustion=0 if command.exhaustion else before.exhaustion,
        crippled=() if command.limbs else before.crippled,
    )
    changes = [
        event(EventKind.CHANGE, field=field, old=old, new=new)
        for field, old, new in (
            (Field.HEALTH, before.health, after.health),
            (Field.FOCUS, before.focus, after.focus),
            (Field.EXHAUSTION, before.exhaustion, after.exhaustion),
            (Field.CRIPPLED, len(before.crippled), len(after.crippled)),
        )
        if old != new
    ]
    if changes:
        play.log(event(EventKind.RECOVERS, *changes, who=after))
    if command.limbs:
        end_conditions(play, after, lambda condition: condition.is_limb)
    if not after.spent:
        help_up(play, after.id)
