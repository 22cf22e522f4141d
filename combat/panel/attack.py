"""The attack tab. It offers only what the weapon can do."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from inventory.labels import held_label, item_name
from sns_site.rules.attacks import can_aim, has_range, modes_of
from sns_site.rules.commands import Sprint
from sns_site.rules.model.fighters import Aim, Fighter
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from sns_site.rules.protocols import ModeRule
from sns_site.rules.tactics import usual_distance, usual_mode, usual_weapon
from sns_site.rules.wording.event_kinds import Part
from sns_site.tables.wording import signed, word

from .controls import Chip, Chips, Hidden, Select, Sitting, Tab
from .draft import BARE_HANDS, FROM_PACK, LATER_SHOTS, NOBODY, SAME_TARGET, Draft

MOST_THROWN_CHIPS = 6
NUMBER_KEYS = 9


def attack_tab(sitting: Sitting, draft: Draft) -> Tab:
    tab = Tab(draft=draft, label="")
    weapon = _choose_weapon(sitting, tab)
    mode = _choose_mode(sitting, tab, weapon)
    _choose_aim(sitting, tab, weapon, mode)
    _choose_targets(sitting, tab, sitting.view.preset.resolution.modes[mode])
    if has_range(weapon, mode):
        _choose_distance(sitting, tab)
    _add_modifiers(sitting, tab)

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
    return tab


def _made_for_throwing(item: Item) -> bool:
    suits = item.kind is Kind.GRENADE or item.speed is Speed.THROWN or Mode.THROW in item.modes
    return item.is_weapon and suits and not item.destroyed


def _choose_weapon(sitting: Sitting, tab: Tab) -> Item | None:
    fighter, draft = sitting.fighter, tab.draft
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


def _choose_mode(sitting: Sitting, tab: Tab, weapon: Item | None) -> Mode:
    resolution = sitting.view.preset.resolution
    modes = modes_of(resolution, weapon)
    if weapon and not weapon.equipped:
        modes = modes[-1:]
    # The mode that the form sent belongs to the weapon that it showed.
    same_weapon = sitting.typed.get("mode_of") == (weapon.id if weapon else "")
    mode = tab.draft.mode
    if mode not in modes or not same_weapon:
        mode = usual_mode(sitting.fighter, weapon, modes)
    tab.draft = replace(tab.draft, mode=mode)
    tab.main.append(Hidden((("mode_of", weapon.id if weapon else ""),)))
    if len(modes) == 1:
        tab.main.append(Hidden((("mode", mode.value),)))
        return mode
    options = tuple(Chip(m.value, word(m), odds=sitting.slot("mode", m)) for m in modes)
    style = "wearing" if resolution.wears else ""
    chips = Chips("mode", _("Mode"), options, (mode.value,), style=style)
    listed = [each for each in modes if weapon and each in weapon.modes]
    (tab.main if len(listed) > 1 else tab.more).append(chips)
    return mode


def _choose_aim(sitting: Sitting, tab: Tab, weapon: Item | None, mode: Mode) -> None:
    if not can_aim(sitting.view.preset.resolution, weapon, mode):
        tab.draft = replace(tab.draft, aim=None)
        return
    chips = (Chip("", _("Torso")), *(Chip(aim.value, word(aim)) for aim in Aim))
    tab.more.append(Chips("aim", _("Aim"), chips, (str(tab.draft.aim or ""),)))


def _choose_targets(sitting: Sitting, tab: Tab, rule: ModeRule) -> None:
    view, fighter, draft = sitting.view, sitting.fighter, tab.draft
    others = [other for other in view.state.standing if other.id != fighter.id]
    others.sort(key=lambda other: (other.hidden, other.side is fighter.side))
    chips = tuple(_target_chip(sitting, other, index) for index, other in enumerate(others, 1))

    # A chosen target that has fallen stays chosen, so that no shot goes elsewhere unasked.
    chosen = draft.targets if "turn" in sitting.typed else _usual_targets(fighter, others)
    chosen = chosen if rule.area else chosen[:1]
    nobody = Chip(NOBODY, _("No target"), _("cost only"), "quiet")
    legend = _("Targets") if rule.area else _("Target")
    offered = chips if rule.area and chips else (*chips, nobody)
    tab.main.append(Chips("targets", legend, offered, chosen, rule.area, "targets"))

    later: dict[str, str | None] = dict.fromkeys(LATER_SHOTS)
    for number, name in enumerate(LATER_SHOTS[: rule.shots - 1], 2):
        shot = later[name] = getattr(draft, name) or SAME_TARGET
        plain = (replace(chip, hint="", key="", odds="") for chip in chips)
        legend = _("Shot {number}").format(number=number)
        options = (Chip(SAME_TARGET, _("Same target")), *plain)
        tab.main.append(Chips(name, legend, options, (shot,), style="captioned"))
    tab.draft = replace(draft, targets=chosen, **later)


def _usual_targets(fighter: Fighter, others: list[Fighter]) -> tuple[str, ...]:
    habit, standing = fighter.habit, {other.id for other in others}
    if not others or (habit and not habit.targets):
        return (NOBODY,)
    if habit and (again := tuple(t for t in dict.fromkeys(habit.targets) if t in standing)):
        return again
    # Nobody is set on their own side by default.
    return (others[0].id,) if others[0].side is not fighter.side else ()


def _target_chip(sitting: Sitting, target: Fighter, number: int) -> Chip:
    view = sitting.view
    known = target.id in view.open_sheets
    hint = f"{target.health}/{target.max_health}" if known else word(view.vigour[target.id])
    if work := target.turn.work:
        hint += f" · {word(work.job)}"
    key = str(number) if view.viewer.gm and number <= NUMBER_KEYS else ""
    odds = sitting.slot("target", target.id) if known else ""
    return Chip(target.id, target.name, hint, target.side.value, key, odds)


def _choose_distance(sitting: Sitting, tab: Tab) -> None:
    distance = tab.draft.distance
    if "distance" not in sitting.typed:
        distance = usual_distance(sitting.fighter)
    tab.draft = replace(tab.draft, distance=distance or 0)
    bands = sitting.view.preset.resolution.range_bands
    within = next((band for band, reach in bands if (distance or 0) <= reach), None)
    shortcuts = [(word(band), reach, band == (within or bands[-1][0])) for band, reach in bands]
    tab.more.append(sitting.input("distance", distance, *shortcuts))


def _add_modifiers(sitting: Sitting, tab: Tab) -> None:
    handlers = sitting.view.preset.clock.handlers
    tab.more.append(sitting.input("modifier", None))
    if sitting.view.viewer.gm and not sitting.view.preset.clock.asks_for_answers:
        tab.more.append(sitting.input("defence_modifier", None))
    if Sprint in handlers:
        tab.more.append(sitting.input("walk", None))
