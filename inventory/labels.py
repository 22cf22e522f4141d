"""Items in words."""

from django.utils.translation import gettext as _

from sns_site.rules.model.conditions import (
    condition_name,
)
from sns_site.rules.model.items import Item, Kind, Mode, material_name
from sns_site.rules.model.state import State
from sns_site.rules.protocols import Preset
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.wording import signed, word


def item_name(item: Item) -> str:
    return word(item.title)


def held_label(item: Item) -> str:
    """The name, with what is left to fire or throw."""
    if item.magazine:
        return f"{item_name(item)} {item.loaded}/{item.magazine}"
    return f"{item_name(item)} ×{item.count}" if item.count > 1 else item_name(item)


def in_currency(state: State, amount: int) -> str:
    return f"{word(amount)} {state.options.currency}".strip()


def describe_with_price(view: View, item: Item) -> str:
    price = f"{word(Field.PRICE)} {in_currency(view.state, item.price)}" if item.price else ""
    return " · ".join(filter(None, (describe(item, view.preset), price)))


def describe(item: Item, preset: Preset) -> str:
    """What kind of item this is, as far as these rules care."""
    used = preset.fields
    facts = [] if item.kind is Kind.OTHER else [word(item.kind)]
    if item.is_weapon:
        if item.kind in (Kind.MELEE, Kind.RANGED):
            facts = [word(item.speed)]
        if item.bonus and Field.BONUS in used:
            facts.append(f"{word(Field.BONUS)} {signed(item.bonus)}")
        if item.damage:
            facts.append(f"{word(Field.DAMAGE)} {signed(item.damage)}")
        special = [mode.word for mode in Mode if mode in item.modes and mode is not Mode.NORMAL]
        if special and Field.MODES in used:
            facts.append(word(tuple(special)))
        if item.kind is Kind.RANGED and Field.RANGE_STEP in used:
            facts.append(_("range step {metres} m").format(metres=item.range_step))
        if item.blast is not None:
            facts.append(_("blast {metres} m").format(metres=item.blast))
    elif item.kind is Kind.SHIELD:
        facts.append(_("defence {by}, except to dodge").format(by=signed(item.bonus)))
    elif item.kind is Kind.ARMOUR:
        facts = [f"{word(Field.PROTECTION)} {item.protection}"]
    elif item.kind is Kind.TOOL:
        facts = [f"{word(Field.LEVEL)} {item.level}"]
    elif item.kind is Kind.PART and (material := word(material_name(item.material))) != item_name(
        item
    ):
        facts.append(material)
    if item.heal:
        facts.append(_("heals {amount}").format(amount=item.heal))
    if item.grants:
        facts.append(_("grants {condition}").format(condition=word(condition_name(item.grants))))
    if item.note:
        facts.append(item.note)
    return " · ".join(facts)
