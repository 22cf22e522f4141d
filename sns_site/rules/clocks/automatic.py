"""Attacks that stay open, and settling those whose answer nobody needs to choose."""

from collections.abc import Sequence

from ..model.dice import NeedsRoll
from ..model.limits import Id
from ..model.state import Blow, OpenAttack
from ..play import Play


def open_attacks(play: Play, blows: Sequence[Blow], *, late: bool = False) -> None:
    """All blows at one target are one open attack (M2). A busy target cannot answer `late`."""
    fighters = play.state.fighters
    by_target: dict[Id, tuple[Blow, ...]] = {}
    for blow in blows:
        by_target[blow.target] = (*by_target.get(blow.target, ()), blow)
    # The visible get their ids first, so that these do not count the hidden.
    ids = {who: play.new_id() for who in by_target if not fighters[who].hidden}
    for target, own in by_target.items():
        attack = OpenAttack(
            id=ids.get(target) or play.new_id(),
            target=target,
            blows=own,
            late=late and not fighters[target].turn.work,
        )
        play.change_fight(attacks=(*play.state.running.attacks, attack))


def answer_one(play: Play) -> bool:
    """Give the first such answer that needs no real die. Returns whether there was one."""
    if not play.state.running.attacks:
        return False
    for answer in play.clock.automatic_answers(play.state):
        if answer.who not in play.dice.by_hand:
            answer.run(play)
            return True
        take_back = play.savepoint()
        try:
            answer.run(play)
        except NeedsRoll:
            take_back()
        else:
            return True
    return False
