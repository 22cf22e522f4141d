"""The room that a form keeps for odds. It is pushed empty, and filled by a request of its own."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from sns_site.rules.limits import Id
from sns_site.tables.live.fragments import Fragment

_EMPTY = '<span id="{}" class="odds" hx-morph-skip></span>'


class Slot(Fragment, frozen=True):
    """Of the slots in a region, one has the `url` that fills them all."""

    template = "combat/odds_slot.html"

    id: str
    url: str = ""
    region: str = ""

    def __str__(self) -> SafeString:
        # Every chip has one for a single turn, which makes a template and its cache too dear.
        return super().__str__() if self.url else format_html(_EMPTY, self.id)


def slot_id(question: Id, *parts: str) -> str:
    """Names the turn or attack, so that odds which arrive too late find no place."""
    return "_".join(("odds", question, *parts))
