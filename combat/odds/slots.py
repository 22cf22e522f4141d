"""The room that a form keeps for odds. It is pushed empty, so that odds never delay a push."""

from sns_site.rules.model.limits import Id
from sns_site.tables.live.fragments import Fragment


class Slot(Fragment, frozen=True):
    """The one slot in a region whose `url` fills them all."""

    template = "combat/odds_slot.html"

    id: str
    url: str


def slot_id(question: Id, *parts: str) -> str:
    """Names the turn or attack, so that odds which arrive too late find no place."""
    return "_".join(("odds", question, *parts))
