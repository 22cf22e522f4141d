"""The attack tab. It offers only what the weapon can do."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from inventory.labels import band_name, held_label, item_name
from sns_site.rules.actions.attack import can_aim, has_range, modes_of
from sns_site.rules.model.fighters import Aim, Fighter
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from sns_site.rules.model.limits import MAX_NUMBER
from sns_site.rules.protocols import Feature, ModeRule, RangeBand
from sns_site.rules.tactics import usual_distance, usual_mode, usual_weapon
from sns_site.rules.wording.event_kinds import Part
from sns_site.tables.wording import signed, word

from .attack_form import BARE_HANDS, FROM_PACK, NOBODY, SAME_TARGET, AttackForm, Draft, shot_name
from .controls import Chip, Chips, Filling, Hidden, Input, Select, Tab

MOST_THROWN_CHIPS = 6
NUMBER_KEYS = 9


class AttackTab(Tab, kw_only=True):
    """`draft` is what its controls show."""

    draft: Draft


def typed_attack_tab(filling: Filling) -> AttackTab:
    if not filling.typed:
        return attack_tab(filling, Draft(who=filling.fighter.id, turn=filling.fighter.turn.id))
    form = AttackForm(filling.typed)
    tab = attack_tab(filling, form.draft())
    tab.problem = form.complaint() or tab.problem
    return tab


def attack_tab(filling: Filling, draft: Draft) -> AttackTab:
    tab = AttackTab(draft=draft)
    weapon = _choose_weapon(filling, tab)
    mode = _choose_mode(filling, tab, weapon)
    _choose_aim(filling, tab, weapon, mode)
    _choose_targets(filling, tab, filling.view.modes[mode])
    if has_range(weapon, mode):
        _choose_distance(filling, tab)
    _add_modifiers(filling, tab)

    draft = tab.draft
    if weapon is None:
        tab.label = _("Attack unarmed")
    else:
        text = _("Throw {item}") if mode in (Mode.THROW, Mode.GRENADE) else _("Attack with {item}")
        tab.label = text.format(item=item_name(weapon))
    summary = (
        held_label(weapon) if weapon else word(Part.BARE_HANDS),
        word(draft.aim) if draft.aim else "",
        _("{metres} m").format(metres=draft.distance) if has_range(weapon, mode) else "",
        signed(draft.modifier) if draft.modifier else "",
    )
    tab.summary = " · ".join(filter(None, summary))
    tab.command, tab.problem = draft.attack(), "" if draft.targets else _("Choose a target.")
    return tab


def _made_for_throwing(item: Item) -> bool:
    suits = item.kind is Kind.GRENADE or item.speed is Speed.THROWN or Mode.THROW in item.modes
    return item.is_weapon and suits and not item.destroyed


def _choose_weapon(filling: Filling, tab: AttackTab) -> Item | None:
    fighter, draft = filling.fighter, tab.draft
    pack = {item.id: item for item in fighter.items if not (item.equipped or item.destroyed)}
    throwable = [item for item in pack.values() if _made_for_throwing(item)][:MOST_THROWN_CHIPS]
    ready = {item.id: item for item in fighter.weapons + throwable}
    chips = [Chip(item.id, held_label(item)) for item in ready.values()]
    chips.append(Chip(BARE_HANDS, word(Part.BARE_HANDS)))
    if pack.keys() - ready.keys():
        chips.append(Chip(FROM_PACK, _("Throw something else")))

    chosen = draft.weapon or ""
    if chosen not in [chip.value for chip in chips]:
        usual = usual_weapon(fighter)
        chosen = usual.id if usual and usual.id in ready else BARE_HANDS
    thrown = draft.thrown if draft.thrown in pack else next(iter(pack), None)
    tab.draft = replace(draft, weapon=chosen, thrown=thrown)
    tab.more.append(Chips("weapon", _("Weapon"), tuple(chips), (chosen,)))
    if chosen == FROM_PACK and thrown:
        options = tuple((item.id, item_name(item)) for item in pack.values())
        tab.more.append(Select("thrown", _("Item"), options, thrown))
        return pack[thrown]
    return ready.get(chosen)


def _choose_mode(filling: Filling, tab: AttackTab, weapon: Item | None) -> Mode:
    resolution = filling.view.preset.resolution
    modes = modes_of(resolution, weapon)
    if weapon and not weapon.equipped:
        modes = modes[-1:]
    # The mode that the form sent belongs to the weapon that it showed.
    same_weapon = filling.typed.get("mode_of") == (weapon.id if weapon else "")
    mode = tab.draft.mode
    if mode not in modes or not same_weapon:
        mode = usual_mode(filling.fighter, weapon, modes)
    tab.draft = replace(tab.draft, mode=mode)
    tab.main.append(Hidden((("mode_of", weapon.id if weapon else ""),)))
    if len(modes) == 1:
        tab.main.append(Hidden((("mode", mode.value),)))
        return mode
    options = tuple(Chip(m.value, word(m), odds=filling.slot("mode", m)) for m in modes)
    style = "wearing" if filling.view.preset.wears else ""
    chips = Chips("mode", _("Mode"), options, (mode.value,), style=style)
    listed = [each for each in modes if weapon and each in weapon.modes]
    (tab.main if len(listed) > 1 else tab.more).append(chips)
    return mode


def _choose_aim(filling: Filling, tab: AttackTab, weapon: Item | None, mode: Mode) -> None:
    if not can_aim(filling.view.modes[mode], weapon, mode):
        tab.draft = replace(tab.draft, aim=None)
        return
    chips = (Chip("", _("Torso")), *(Chip(aim.value, word(aim)) for aim in Aim))
    tab.more.append(Chips("aim", _("Aim"), chips, (str(tab.draft.aim or ""),)))


def _choose_targets(filling: Filling, tab: AttackTab, rule: ModeRule) -> None:
    view, fighter, draft = filling.view, filling.fighter, tab.draft
    others = [other for other in view.state.standing if other.id != fighter.id]
    others.sort(key=lambda other: (other.hidden, other.side is fighter.side))
    chips = tuple(_target_chip(filling, other, index) for index, other in enumerate(others, 1))

    # A chosen target that has fallen stays chosen, so that no shot goes elsewhere unasked.
    chosen = draft.targets if "turn" in filling.typed else _usual_targets(fighter, others)
    chosen = chosen if rule.area else chosen[:1]
    nobody = Chip(NOBODY, _("No target"), _("cost only"), "quiet")
    legend = _("Targets") if rule.area else _("Target")
    offered = chips if rule.area and chips else (*chips, nobody)
    tab.main.append(Chips("targets", legend, offered, chosen, rule.area, "targets"))

    later = (*draft.later_shots, *[SAME_TARGET] * rule.shots)[: rule.shots - 1]
    for number, shot in enumerate(later, 2):
        plain = (replace(chip, hint="", key="", odds="") for chip in chips)
        legend = _("Shot {number}").format(number=number)
        options = (Chip(SAME_TARGET, _("Same target")), *plain)
        tab.main.append(Chips(shot_name(number), legend, options, (shot,), style="captioned"))
    tab.draft = replace(draft, targets=chosen, later_shots=later)


def _usual_targets(fighter: Fighter, others: list[Fighter]) -> tuple[str, ...]:
    habit, standing = fighter.habit, {other.id for other in others}
    if not others or (habit and not habit.targets):
        return (NOBODY,)
    if habit and (again := tuple(t for t in dict.fromkeys(habit.targets) if t in standing)):
        return again
    # Nobody is set on their own side by default.
    return (others[0].id,) if others[0].side is not fighter.side else ()


def _target_chip(filling: Filling, target: Fighter, number: int) -> Chip:
    view = filling.view
    known = target.id in view.open_sheets
    hint = f"{target.health}/{target.max_health}" if known else word(view.vigour[target.id])
    if work := target.turn.work:
        hint += f" · {word(work.job)}"
    key = str(number) if view.viewer.gm and number <= NUMBER_KEYS else ""
    odds = filling.slot("target", target.id) if known else ""
    return Chip(target.id, target.name, hint, target.side.value, key, odds)


def _choose_distance(filling: Filling, tab: AttackTab) -> None:
    distance = tab.draft.distance
    if "distance" not in filling.typed:
        distance = usual_distance(filling.fighter)
    tab.draft = replace(tab.draft, distance=distance or 0)
    bands = filling.view.preset.resolution.range_bands(filling.view.state.house)
    within = [band for band in bands if band.first <= (distance or 0)][-1:]
    shortcuts = [(band_name(band), _typical(band), band in within) for band in bands]
    tab.more.append(_input(filling, "distance", distance, *shortcuts))


def _typical(band: RangeBand) -> int:
    """What choosing a band fills in."""
    beyond = max(band.first, (band.first - 1) * 3 // 2)
    return min(beyond, MAX_NUMBER) if band.last is None else band.last


def _input(
    filling: Filling, name: str, usual: int | None, *shortcuts: tuple[str, int, bool]
) -> Input:
    return filling.input(name, AttackForm.base_fields[name], usual, *shortcuts)


def _add_modifiers(filling: Filling, tab: AttackTab) -> None:
    offers = filling.view.preset.offers
    tab.more.append(_input(filling, "modifier", None))
    if filling.view.viewer.gm and Feature.ANSWERS not in offers:
        tab.more.append(_input(filling, "defence_modifier", None))
    if Feature.WALKING in offers:
        tab.more.append(_input(filling, "walk", None))
