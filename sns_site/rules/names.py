"""Keeping fighters' names distinct, without numbers that give hidden ones away (H3)."""

import re
from itertools import count, product
from string import ascii_uppercase

from .model.fighters import Fighter
from .model.limits import MAX_NAME, Id
from .play import Play

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
_LETTERED = re.compile(r".+ ([A-Z]{1,2})")


def public_name(play: Play, wanted: str, *, numbered: bool, who: Id = "") -> str:
    """Claim `wanted`, or else the next number of its series. No number is given out twice."""
    taken = {
        fighter.name.casefold()
        for fighter in play.state.fighters.values()
        if not fighter.hidden and fighter.id != who
    }
    base, number = _split(wanted)
    highest = play.state.highest_numbers.get(base.casefold(), 0)
    name = wanted
    if numbered or wanted.casefold() in taken or (highest and not number):
        first = max(highest, base.casefold() in taken) + 1
        number = next(n for n in count(first) if _join(base, n).casefold() not in taken)
        name = _join(base, number)
    if number > highest:
        play.change(highest_numbers={**play.state.highest_numbers, base.casefold(): number})
    _make_way(play, name, who)
    return name


def _make_way(play: Play, name: str, who: Id) -> None:
    """A hidden namesake takes a letter, since the public name must not show that it exists."""
    for other in list(play.state.fighters.values()):
        if other.hidden and other.id != who and other.name.casefold() == name.casefold():
            wanted = other.joined_as or other.name
            lettered = provisional_name(play, wanted, numbered=True)
            play.change_fighter(other.id, name=lettered, joined_as=wanted)


def provisional_name(play: Play, wanted: str, *, numbered: bool, who: Id = "") -> str:
    """Letters tell hidden fighters apart for the GM until they get their numbers."""
    taken = {f.name.casefold() for f in play.state.fighters.values() if f.id != who}
    if not numbered and wanted.casefold() not in taken:
        return wanted
    letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    names = (_join(wanted, letter) for letter in letters)
    return next(name for name in names if name.casefold() not in taken)


def forget_finished_series(play: Play) -> None:
    in_use = {_split(f.name)[0].casefold() for f in play.state.fighters.values() if not f.hidden}
    numbers = play.state.highest_numbers
    play.change(highest_numbers={base: n for base, n in numbers.items() if base in in_use})


def stem_of(name: str) -> str:
    return _split(name)[0]


def mark_of(fighter: Fighter) -> str:
    """The number at the end of its name, or the letter that it has while it is hidden."""
    lettered = fighter.hidden and _LETTERED.fullmatch(fighter.name)
    number = _split(fighter.name)[1]
    return lettered[1] if lettered else str(number) if 0 < number < 1000 else ""


def _split(name: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def _join(base: str, suffix: int | str) -> str:
    ending = f" {suffix}"
    return base[: MAX_NAME - len(ending)] + ending
