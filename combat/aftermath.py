"""Whether a fight is decided, and what the GM is offered after it."""

from django.utils.translation import gettext as _

from inventory.stash import loot_button
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.state import State
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button
from sns_site.tables.live.scene import Scene


def verdict(state: State) -> str:
    """Says which side is beaten, as far as this state tells. Empty while the fight is open."""
    if _is_beaten(state, Side.PARTY):
        return _("The party is beaten")
    return _("The enemies are beaten") if _is_beaten(state, Side.ENEMIES) else ""


def is_won(state: State) -> bool:
    return _is_beaten(state, Side.ENEMIES)


def _is_beaten(state: State, side: Side) -> bool:
    members = [f for f in state.fighters.values() if f.side is side and not f.parked]
    return bool(members) and all(fighter.down or fighter.out for fighter in members)


def aftermath_buttons(scene: Scene) -> list[Button]:
    """For as long as the last fight's enemies lie about."""
    enemies = (f for f in scene.view.state.fighters.values() if f.side is Side.ENEMIES)
    if not any(enemy.down or enemy.out for enemy in enemies):
        return []
    clear = Button(label=_("Clear the board"), dialog=url("wrap-up", scene.table))
    return [*filter(None, [loot_button(scene.view)]), clear]
