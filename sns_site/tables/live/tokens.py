"""A fighter is one token wherever it is shown."""

from markupsafe import Markup
from msgspec.structs import replace

from sns_site.rules.default_icons import default_icon
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.icons import Icon
from sns_site.rules.names import mark_of
from sns_site.tables.caches import memoized

from ..addresses import url
from .fragments import Fragment


class Token(Fragment, frozen=True):
    """Screen readers skip it, so the fighter's name belongs beside it."""

    side: Side
    icon: Icon
    # The number or letter that tells it from its namesakes.
    mark: str = ""
    # The address of a picture, which covers the icon once it has arrived.
    portrait: str = ""

    def __html__(self) -> Markup:
        return _markup(self)


@memoized(size=4096)
def _markup(token: Token) -> Markup:
    """Remembered, since every push shows the same few many times."""
    mark = Markup("<b>{}</b>").format(token.mark) if token.mark else ""
    image = Markup('<img src="{}" alt="" loading="lazy" fetchpriority="low">')
    portrait = image.format(token.portrait) if token.portrait else ""
    whole = Markup('<span class="token {}" data-icon="{}" aria-hidden="true">{}{}</span>')
    return whole.format(token.side, token.icon, portrait, mark)


def icon_of(fighter: Fighter) -> Token:
    """Without its portrait, for those who have no seat at its table."""
    return Token(fighter.side, fighter.icon or default_icon(fighter), mark_of(fighter))


def token_of(table: str, fighter: Fighter) -> Token:
    """For a fighter of a viewer's view, or a sheet that has not joined yet."""
    token = icon_of(fighter)
    return (
        replace(token, portrait=url("picture", table, key)) if (key := fighter.portrait) else token
    )
