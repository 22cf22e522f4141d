"""Changing how things look: fighters' tokens, and the picture under the field."""

from ..field import check_on_field
from ..model.events import GM_ONLY, event
from ..model.icons import Icon
from ..model.limits import Id, PerFighter
from ..model.pictures import Backdrop, PictureKey
from ..play import Play
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .base import Command, Edit


class Look(Labelled, stored_as="Look"):
    TOKEN = "token", _("{who} has a new token")
    LAID = "laid", _("A picture lies under the field, {metres} m wide")
    TAKEN_AWAY = "taken_away", _("The picture under the field is taken away")


class SetToken(Edit, tag="set_token", frozen=True, kw_only=True):
    """A portrait covers the icon, and none uncovers it. The GM may name others who get it `too`."""

    icon: Icon | None = None
    portrait: PictureKey = ""
    too: PerFighter[Id] = ()

    @property
    def is_for_the_gm(self) -> bool:
        return bool(self.too)

    @property
    def is_part_of_play(self) -> bool:
        return True

    def run(self, play: Play) -> None:
        for who in (self.who, *self.too):
            before = play.fighter(who)
            after = play.change_fighter(who, icon=self.icon or before.icon, portrait=self.portrait)
            if after != before:
                play.log(event(Look.TOKEN, who=after))
        if not play.events:
            raise Refused(Reason.NO_CHANGE)


class SetBackdrop(Command, tag="set_backdrop", frozen=True):
    backdrop: Backdrop | None = None

    def run(self, play: Play) -> None:
        if self.backdrop == play.state.backdrop:
            raise Refused(Reason.NO_CHANGE)
        play.change(backdrop=self.backdrop)
        if self.backdrop is None:
            play.log(event(Look.TAKEN_AWAY, keeper=GM_ONLY))
        else:
            check_on_field(self.backdrop.middle)
            play.log(event(Look.LAID, keeper=GM_ONLY, metres=self.backdrop.width))
