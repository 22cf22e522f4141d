"""What hampers a fighter, each with its remedy one tap away."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec import Struct

from inventory.care import first_aid_button
from inventory.workbench import Workbench, repair_button
from sns_site.rules.actions.aid import needs_aid, patients
from sns_site.rules.actions.equip import Equip
from sns_site.rules.actions.hand_over import Drop
from sns_site.rules.actions.leave import Return
from sns_site.rules.actions.reload import Reload
from sns_site.rules.model.fighters import Fighter, Skills
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.visibility.view import View, Vigour
from sns_site.rules.wording.refusals import Refused
from sns_site.rules.workshop import Bench
from sns_site.tables.addresses import url
from sns_site.tables.condition_labels import condition_in_full
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.offers import edit_obstacle, offer, plain_offer
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import word


class Alert(Struct, frozen=True):
    text: str
    remedy: Button | None


class Alerts(Fragment, frozen=True):
    template = "combat/alerts.html"

    alerts: tuple[Alert, ...]


def alerts(scene: Scene) -> Alerts | None:
    view = scene.view
    own = [] if view.viewer.gm else view.played()
    found = [
        Alert(f"{fighter.name}: {alert.text}", alert.remedy) if len(own) > 1 else alert
        for fighter in own
        for alert in (*_fallen_companions(scene, fighter), *alerts_of(view, scene.table, fighter))
    ]
    return Alerts(tuple(found)) if found else None


def _fallen_companions(scene: Scene, carer: Fighter) -> Iterator[Alert]:
    """After a fight there is no action form to offer first aid."""
    if scene.view.state.fight or not (aid := first_aid_button(scene, carer)):
        return
    if names := [f.name for f in patients(scene.view.play(), carer) if f.down and needs_aid(f)]:
        yield Alert(_("Down: {names}").format(names=", ".join(names)), aid)


def alerts_of(view: View, table: str, fighter: Fighter) -> Iterator[Alert]:
    def usable(button: Button | None) -> Button:
        """What cannot be done now leads to the gear page, which says why."""
        if button and button.command:
            return button
        return Button(label=_("Gear"), link=url("gear", table, fighter.id))

    def edit(label: str, name: str, *field: str) -> Button | None:
        return None if locked else Button(label=label, dialog=url(name, table, who, *field))

    who, turn, locked = fighter.id, fighter.turn.id, edit_obstacle(view)
    if fighter.down:
        yield Alert(_("{who} is {vigour}").format(who=fighter.name, vigour=word(Vigour.DOWN)), None)
    if fighter.skills == Skills() and not (view.viewer.gm or fighter.habit):
        text = " ".join((_("Your sheet has no skills yet."), locked)).strip()
        yield Alert(text, edit(_("Fill it in"), "fighter"))
    for weapon in fighter.weapons:
        if weapon.jammed:
            reload = offer(view, Reload(who=who, turn=turn, weapon=weapon.id), _("Reload"))
            yield Alert(_("{item} is jammed.").format(item=weapon.name), usable(reload))
    if broken := _broken(fighter):
        text = _("{item} is destroyed.").format(item=broken.name)
        if spare := _spare_for(fighter, broken):
            label = _("Ready {item}").format(item=spare.name)
            remedy = usable(offer(view, Equip(who=who, turn=turn, item=spare.id), label))
        else:
            remedy = usable(offer(view, Drop(who=who, item=broken.id), _("Drop")))
        yield Alert(text, remedy)
    armour = fighter.armour
    if armour and armour.present_protection < armour.protection:
        text = _("{item} is worn: protection {now} of {full}.").format(
            item=armour.name, now=armour.present_protection, full=armour.protection
        )
        yield Alert(text, usable(_repair(view, fighter, armour)))
    if fighter.out:
        back = plain_offer(view, Return(who), _("Return to the fight"))
        yield Alert(_("Out of the fight: {how}").format(how=word(fighter.out)), back)
    if effects := [condition_in_full(each, view) for each in fighter.conditions]:
        yield Alert(" · ".join(effects), None)
    if fighter.crippled:
        limbs = ", ".join(limb or _("the GM says which limb") for limb in fighter.crippled)
        text = _("Crippled: {limbs}").format(limbs=limbs)
        yield Alert(text, edit(_("Change"), "correct", "crippled"))
    if fighter.exhaustion:
        text = _("Exhaustion {level}").format(level=fighter.exhaustion)
        yield Alert(text, edit(_("Change"), "correct", "exhaustion"))


def _repair(view: View, fighter: Fighter, item: Item) -> Button | None:
    try:
        Bench.for_repair(view.state, fighter, item).check_repair()
    except Refused:
        return None
    return repair_button(Workbench(view), fighter, fighter.id, item)


def _broken(fighter: Fighter) -> Item | None:
    """A destroyed item that nothing has replaced yet."""
    for item in fighter.items:
        replaced = fighter.armour if item.kind is Kind.ARMOUR else fighter.weapons
        if item.wear and item.destroyed and item.can_be_equipped and not replaced:
            return item
    return None


def _spare_for(fighter: Fighter, broken: Item) -> Item | None:
    spares = [
        item
        for item in fighter.items
        if item.can_be_equipped
        and item.is_weapon == broken.is_weapon
        and item.kind is not Kind.GRENADE
        and not item.destroyed
    ]
    return min(spares, key=lambda item: item.kind is not broken.kind, default=None)
