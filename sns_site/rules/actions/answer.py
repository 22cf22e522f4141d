"""Meeting an attack (T10, T11). What that costs is the clock's affair."""

from ..model.limits import Id, Signed
from ..play import Play
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from .base import Action


class Choice(Labelled, stored_as="Choice"):
    DEFEND = "defend", _("Defend")
    TAKE = "take", _("Take the hit")
    ABANDON = "abandon", _("Abandon and defend")


class Answer(Action, tag="answer", frozen=True, kw_only=True):
    choice: Choice
    attack: Id | None = None
    modifier: Signed = 0
    check_modifier: Signed = 0

    def run(self, play: Play) -> None:
        play.clock.answer(play, self)
