"""Items and conditions in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sns_site.rules.model.conditions import (
    Condition,
    ConditionNumbers,
    ListedCondition,
    Usual,
    condition_name,
)
from sns_site.rules.model.items import Item, Kind, Mode, material_name
from sns_site.rules.model.state import State
from sns_site.rules.passing_time import beat_of
from sns_site.rules.protocols import Feature, Preset, RangeBand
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


def condition_label(condition: Condition) -> str:
    text = _("{name} until {time}") if condition.until else "{name}"
    text = text.format(name=word(condition.name), time=condition.until)
    return _("{name} (secret)").format(name=text) if condition.secret else text


def condition_effects(condition: ConditionNumbers, view: View) -> str:
    """Its numbers, as far as these rules use them."""
    ticks = Feature.TICKS in view.preset.offers
    numbers = (
        (condition.attack, _("attack {by}")),
        (condition.defence, _("defence {by}")),
        (-condition.cover, _("shots at them {by}")),
        (condition.ip if ticks else 0, _("{by} IP")),
    )
    facts = [text.format(by=signed(by)) for by, text in numbers if by]
    if condition.health:
        every = beat_of(view.preset, view.state.house, condition)
        text = (
            ngettext("{by} health each tick", "{by} health every {count} ticks", every)
            if ticks
            else ngettext("{by} health each round", "{by} health every {count} rounds", every)
        )
        facts.append(text.format(by=signed(condition.health), count=every))
    if condition.name == Usual.ARM.word:
        facts.append(_("one hand fewer"))
    if condition.name == Usual.LEG.word:
        facts.append(_("slow, and no sprint"))
    if isinstance(condition, ListedCondition) and (count := condition.duration):
        text = (
            ngettext("for {count} tick", "for {count} ticks", count)
            if ticks
            else ngettext("for {count} round", "for {count} rounds", count)
        )
        facts.append(text.format(count=count))
    if condition.ends_on_move:
        facts.append(_("ends on moving"))
    return ", ".join(facts)


def condition_in_full(condition: Condition, view: View) -> str:
    return ": ".join(filter(None, (condition_label(condition), condition_effects(condition, view))))


def band_name(band: RangeBand) -> str:
    return word(band.name) if band.name else _("from {metres} m").format(metres=band.first)
