"""What players may know of the checks that the GM has asked for (A5)."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from ..checks import CheckPurpose
from ..model.checks import AskedCheck, Secrecy
from ..model.limits import Id
from ..model.state import PendingRoll, State
from .viewer import Viewer


def known_checks(state: State, seen: Container[Id], viewer: Viewer) -> Iterator[AskedCheck]:
    for check in state.checks:
        known = (each for each in check.asked if each.who in seen)
        if check.secrecy is Secrecy.PRIVATE:
            known = (each for each in known if each.who in viewer.fighters)
        if check.secrecy is not Secrecy.UNNOTICED and (asked := tuple(known)):
            yield replace(check, asked=asked)


def is_anothers_secret(pending: PendingRoll, viewer: Viewer) -> bool:
    roll = pending.roll
    return roll.purpose == CheckPurpose.SECRET.word and roll.who not in viewer.fighters
