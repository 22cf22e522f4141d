"""The party recovers between fights."""

from ..health import help_up
from ..model.events import event
from ..model.fighters import Fighter, Side
from ..model.limits import Positive
from ..play import Play
from ..wording.event_kinds import EventKind, Field
from ..wording.refusals import Reason, Refused
from .base import Command


class Rest(Command, tag="rest", frozen=True):
    """Heal the party by `amount`, or in full."""

    amount: Positive | None = None
    exhaustion: bool = False
    limbs: bool = False

    def run(self, play: Play) -> None:
        if play.state.fight:
            raise Refused(Reason.IN_FIGHT)
        play.log(event(EventKind.RESTS))
        for before in list(play.state.fighters.values()):
            if before.side is Side.PARTY:
                _recover(play, before, self)


def _recover(play: Play, before: Fighter, command: Rest) -> None:
    def healed(now: int, full: int) -> int:
        return min(full, now + command.amount) if command.amount else full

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
    if not after.spent:
        help_up(play, after.id)
