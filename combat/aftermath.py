"""What the GM is offered between fights."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from inventory.stash import loot_button
from sns_site.rules.actions.loot import RemoveFallen
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.state import State
from sns_site.rules.roster import fallen_enemies
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.scene import Scene


def is_won(state: State) -> bool:
    return bool(fallen_enemies(state)) and all(f.side is Side.PARTY for f in state.standing)


def aftermath_buttons(scene: Scene) -> list[Button]:
    state = scene.view.state
    buttons = []
    if loot := loot_button(scene.view):
        buttons.append(loot)
    if fallen_enemies(state):
        clear = Button(label=_("Clear the fallen"), command=encoded(RemoveFallen()))
        asking = replace(clear, command="", dialog=url("clear-fallen", scene.table))
        buttons.append(asking if loot else clear)
        buttons.append(Button(label=_("Recap"), link=url("recap", scene.table)))
    if state.fighters:
        buttons.append(Button(label=_("Rest"), dialog=url("rest", scene.table)))
    return buttons
