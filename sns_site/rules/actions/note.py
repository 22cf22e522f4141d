"""Notes. The state holds only their keys, so that no text is saved again with every step."""

from enum import Enum

from ..model.events import GM_ONLY, event
from ..model.limits import Id
from ..play import Play
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Command


class NoteLine(Labelled, stored_as="NoteLine"):
    OWN = "own", _("{who}: the notes are changed")
    GMS = "gms", _("{who}: the GM's notes are changed")
    TABLE = "table", _("The GM's notes on the table are changed")


class NoteReason(Enum):
    CHANGED = _("These notes were changed in the meantime. Saving again replaces that version.")


class SetNote(Command, tag="set_note", frozen=True, kw_only=True):
    """On a fighter's sheet or, with no `who`, the table's. `was` is the key it had."""

    key: Id
    who: Id | None = None
    secret: bool = False
    was: Id | None = None

    def authorise(self, play: Play) -> None:
        """Notes decide nothing, so players may write theirs at any time."""
        if self.secret or self.who is None:
            raise Refused(Reason.GM_ONLY)
        if self.who not in play.actor.fighters:
            raise Refused(Reason.NOT_YOURS)

    def run(self, play: Play) -> None:
        if self.who is None:
            self._check_replaces(play.state.gm_note)
            play.change(gm_note=self.key)
            play.log(event(NoteLine.TABLE, keeper=GM_ONLY))
            return
        fighter = play.fighter(self.who)
        if self.secret:
            self._check_replaces(fighter.gm_note)
            play.change_fighter(self.who, gm_note=self.key)
            play.log(event(NoteLine.GMS, keeper=GM_ONLY, who=fighter))
        else:
            self._check_replaces(fighter.note)
            play.change_fighter(self.who, note=self.key)
            play.log(event(NoteLine.OWN, keeper=fighter.keeper, who=fighter))

    def _check_replaces(self, present: Id) -> None:
        if self.was not in (None, present):
            raise Refused(NoteReason.CHANGED)
        if self.key == present:
            raise Refused(Reason.NO_CHANGE)
