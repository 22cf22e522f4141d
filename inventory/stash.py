"""What the party shares."""

from django.utils.translation import gettext as _

from sns_site.rules.actions.loot import Loot, lootable
from sns_site.rules.model.state import STASH
from sns_site.rules.visibility.view import View
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.scene import Scene

from .rows import Rows, appraise_all, rows_of, tidy


def loot_button(view: View) -> Button | None:
    if view.viewer.gm and lootable(view.state):
        return Button(label=_("Pool the loot"), command=encoded(Loot()), style="primary")
    return None


def stash(scene: Scene) -> Rows:
    view = scene.view
    add = Button(label=_("+ Item"), dialog=url("add-item", scene.table, STASH))
    buttons = tuple(filter(None, (loot_button(view), add))) if view.viewer.gm else ()
    buttons = (*appraise_all(scene, STASH), *buttons)
    empty = _("Nothing here yet. Loot, and whatever is dropped or thrown, lands here.")
    return Rows(rows_of(scene, STASH, tidy(view.state.stash)), _("Stash"), empty, buttons)
