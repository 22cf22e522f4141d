"""A fighter's own gear: in hand, worn, and in the pack."""

from django.utils.translation import gettext as _

from sns_site.rules.actions.task import Task
from sns_site.rules.model.fighters import Fighter
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.offers import edit_obstacle, obstacle_to
from sns_site.tables.live.scene import Scene

from .care import first_aid_button
from .rows import Rows, actor_of, appraise_all, rows_of, tidy


class GearObstacle(Fragment, frozen=True):
    template = "inventory/obstacle.html"

    text: str


def subject_of(scene: Scene) -> Fighter | None:
    """The fighter whose gear the page shows, for as long as the viewer may see it."""
    view = scene.view
    return view.state.fighters[scene.subject] if scene.subject in view.open_sheets else None


def gear_obstacle(scene: Scene) -> GearObstacle | None:
    actor = actor_of(scene.view, scene.subject)
    if actor is None or scene.view.state.fight is None:
        return None
    text = obstacle_to(scene.view, Task(who=actor.id))
    return GearObstacle(text) if text else None


def held(scene: Scene) -> Rows | None:
    if (fighter := subject_of(scene)) is None:
        return None
    rows = rows_of(scene, fighter.id, [*fighter.held, *filter(None, [fighter.armour])])
    buttons = tuple(filter(None, [first_aid_button(scene, fighter)]))
    return Rows(rows, _("In hand and worn"), _("Bare hands, no armour."), buttons)


def pack(scene: Scene) -> Rows | None:
    if (fighter := subject_of(scene)) is None:
        return None
    items = tidy(item for item in fighter.items if not item.equipped)
    add = Button(label=_("+ Item"), dialog=url("add-item", scene.table, fighter.id))
    may_add = scene.view.viewer.plays(fighter) and not edit_obstacle(scene.view)
    buttons = (*appraise_all(scene, fighter.id), *([add] if may_add else []))
    return Rows(rows_of(scene, fighter.id, items), _("Pack"), _("The pack is empty."), buttons)
