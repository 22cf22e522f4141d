"""A check that the GM has asked for, and what has come of it so far (A5)."""

from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from .limits import Id, Name, Number, PerFighter, Signed
from .record import Record

MAX_ASKED = 10


class Secrecy(Labelled, stored_as="Secrecy"):
    OPEN = "open", _("Openly")
    PRIVATE = "private", _("In secret: only who rolls and the GM see it")
    UNNOTICED = "unnoticed", _("Unnoticed: only the GM sees it")


class Asked(Record, frozen=True):
    who: Id
    result: int | None = None


class AskedCheck(Record, frozen=True, kw_only=True):
    id: Id
    skill: Id
    name: Name | Word
    threshold: Number | None = None
    modifier: Signed = 0
    secrecy: Secrecy = Secrecy.OPEN
    asked: PerFighter[Asked]

    @property
    def awaited(self) -> list[Id]:
        return [each.who for each in self.asked if each.result is None]
