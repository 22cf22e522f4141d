"""First aid and using an item, as buttons for the gear page."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from sns_site.rules.actions.aid import FirstAid, Use, needs_aid, patients
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item
from sns_site.rules.visibility.view import View
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button
from sns_site.tables.live.offers import offer
from sns_site.tables.live.scene import Scene


def use_button(table: str, owner: Fighter, item: Item) -> Button:
    return Button(label=_("Use"), dialog=url("use-item", table, owner.id, item.id))


def first_aid_button(scene: Scene, carer: Fighter) -> Button | None:
    view = scene.view
    if carer.active and view.viewer.plays(carer) and FirstAid.is_offered(view.play(), carer):
        return Button(label=_("First aid"), dialog=url("first-aid", scene.table, carer.id))
    return None


def patient_buttons(view: View, carer: Fighter, item: Item | None) -> Iterator[Button]:
    """One for each who could get this item, or without one first aid. The worst off come first."""
    turn = carer.turn.id if view.state.fight else None
    for patient in patients(view.play(), carer):
        label = f"{patient.name} {patient.health}/{patient.max_health}"
        if item:
            yield offer(view, Use(who=carer.id, turn=turn, target=patient.id, item=item.id), label)
        elif needs_aid(patient):
            yield offer(view, FirstAid(who=carer.id, turn=turn, target=patient.id), label)
