"""Rolls that no rule asks for."""

from .commands import RollDice
from .model.dice import BY_APP, LOWEST_SUCCESS, Roll
from .model.events import GM_ONLY, Term, add_up, event, plain
from .play import Play
from .wording.event_kinds import EventKind, Part


def roll_dice(play: Play, command: RollDice) -> None:
    roller = play.fighter(command.who) if command.who else Part.GM.word
    # Whoever asks the app for a roll does not want to be asked for real dice.
    faces = [play.dice.roll(Roll("free", BY_APP, command.sides)) for _ in range(command.count)]
    counted = sum(face >= LOWEST_SUCCESS for face in faces) if command.pool else sum(faces)
    result = add_up(None, Term(counted), Term(command.modifier, Part.MODIFIER.word))
    play.log(
        event(
            EventKind.ROLLS_POOL if command.pool else EventKind.ROLLS,
            plain(command.name) if command.name else None,
            event(EventKind.POOL, dice=tuple(map(str, faces))),
            plain(result) if command.modifier else None,
            keeper=GM_ONLY if command.secret else None,
            who=roller,
            count=command.count,
            sides=command.sides,
            result=result.total,
        )
    )
