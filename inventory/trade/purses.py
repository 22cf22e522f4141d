"""The money on the gear page, and the ways to the trader."""

from django.utils.translation import gettext as _

from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import word

from ..gear import subject_of
from ..labels import in_currency
from ..rows import actor_of


class Purses(Fragment, frozen=True):
    template = "inventory/trade/purses.html"

    # Whose it is, what it holds, and the dialog that moves its money.
    purses: tuple[tuple[str, str, str], ...]
    trader: Button | None


class TraderCall(Fragment, frozen=True):
    template = "inventory/trade/call.html"

    text: str
    link: str


def purses(scene: Scene) -> Purses:
    view, state, table = scene.view, scene.view.state, scene.table
    listed = []
    if fighter := subject_of(scene):
        dialog = url("purse", table, fighter.id) if view.viewer.plays(fighter) else ""
        listed.append((_("Money"), in_currency(state, fighter.money), dialog))
    actor = actor_of(view, scene.subject)
    if actor or view.viewer.gm:
        dialog = url("stash-purse", table, actor.id) if actor else url("stash-money", table)
    else:
        dialog = ""
    listed.append((_("Stash's purse"), in_currency(state, state.stash_money), dialog))
    trader = None
    if view.viewer.gm and not state.fight:
        link = url("trader", table, actor.id) if actor else url("trader", table)
        trader = Button(label=_("Trader"), link=link)
    return Purses(tuple(listed), trader)


def trader_call(scene: Scene) -> TraderCall | None:
    """On every page, for as long as a trader is open and no fight runs."""
    state = scene.view.state
    seated = scene.viewer.gm or scene.viewer.fighters
    if state.fight or not (seated and state.trader and state.trader.open):
        return None
    return TraderCall(
        _("Trade: {name}").format(name=word(state.trader.title)), url("trader", scene.table)
    )
