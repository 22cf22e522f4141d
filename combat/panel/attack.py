"""The attack tab. It offers only what the weapon can do."""

from django.utils.translation import gettext as _

from inventory.labels import held_label, item_name
from sns_site.rules.actions.attack import can_aim
from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.model.limits import MAX_NUMBER, Id
from sns_site.rules.protocols import Feature, RangeBand
from sns_site.rules.wording.event_kinds import Part
from sns_site.tables.wording import in_metres, signed, word

from .attack_choices import Choices, complete_draft, typed_draft
from .attack_form import BARE_HANDS, FROM_PACK, AttackForm, Draft
from .controls import Chip, Chips, Filling, Hidden, Select, Tab
from .targets import add_spot, add_targets, attack_label


class AttackTab(Tab, kw_only=True):
    """`draft` is what its controls show, and `in_sight` whom they offer."""

    draft: Draft
    in_sight: tuple[Id, ...]


def attack_tab(filling: Filling) -> AttackTab:
    typed, complaint = typed_draft(filling)
    choices = complete_draft(filling, typed)
    draft, at_a_spot = choices.draft, _goes_to_a_spot(filling, choices)
    in_sight = tuple(target.id for target in choices.in_sight)
    tab = AttackTab(
        draft=draft, in_sight=in_sight, command=draft.attack(), label=attack_label(choices)
    )
    _add_weapons(tab, choices)
    _add_modes(filling, tab, choices)
    (add_spot if at_a_spot else add_targets)(filling, tab, choices)
    _add_numbers(filling, tab, choices)
    tab.summary = _summary(choices)
    tab.problem = complaint
    if not (complaint or draft.targets or draft.spot):
        tab.problem = _("Choose a spot.") if at_a_spot else _("Choose a target.")
    return tab


def _goes_to_a_spot(filling: Filling, choices: Choices) -> bool:
    is_area = filling.view.modes[choices.mode].area
    return is_area and choices.is_measured and choices.draft.ruled_distance is None


def _summary(choices: Choices) -> str:
    draft, distance = choices.draft, choices.draft.attack().distance
    parts = (
        held_label(choices.weapon) if choices.weapon else word(Part.BARE_HANDS),
        word(draft.aim) if draft.aim else "",
        "" if distance is None else in_metres(distance),
        signed(draft.modifier) if draft.modifier else "",
    )
    return " · ".join(filter(None, parts))


def _packed_hint(item: Item) -> str:
    return "" if item.equipped or item.kind is Kind.GRENADE else _("in the pack: throw only")


def _add_weapons(tab: Tab, choices: Choices) -> None:
    draft = choices.draft
    chips = [Chip(item.id, held_label(item), _packed_hint(item)) for item in choices.ready.values()]
    chips.append(Chip(BARE_HANDS, word(Part.BARE_HANDS)))
    if choices.pack.keys() - choices.ready.keys() or draft.weapon == FROM_PACK:
        chips.append(Chip(FROM_PACK, _("Throw something else")))
    tab.more.append(Chips("weapon", _("Weapon"), tuple(chips), (draft.weapon or "",)))
    if draft.weapon == FROM_PACK:
        options = tuple((item.id, item_name(item)) for item in choices.pack.values())
        tab.more.append(Select("thrown", _("Item"), options, draft.thrown or ""))


def _add_modes(filling: Filling, tab: Tab, choices: Choices) -> None:
    view, weapon, mode = filling.view, choices.weapon, choices.mode
    tab.main.append(Hidden((("mode_of", choices.draft.mode_of or ""),)))
    if choices.modes[1:]:
        options = tuple(Chip(m.value, word(m), odds=filling.slot("mode", m)) for m in choices.modes)
        chips = Chips(
            "mode", _("Mode"), options, (mode.value,), style="wearing" * view.preset.wears
        )
        listed = [each for each in choices.modes if weapon and each in weapon.modes]
        (tab.main if listed[1:] else tab.more).append(chips)
    else:
        tab.main.append(Hidden((("mode", mode.value),)))
    if can_aim(view.modes[mode], weapon, mode):
        aims = (Chip("", _("Torso")), *(Chip(aim.value, word(aim)) for aim in Aim))
        tab.more.append(Chips("aim", _("Aim"), aims, (str(choices.draft.aim or ""),)))


def _add_numbers(filling: Filling, tab: Tab, choices: Choices) -> None:
    view, distance = filling.view, choices.draft.distance

    def add(name: str, usual: int | None = None, *shortcuts: tuple[str, int, bool]) -> None:
        tab.more.append(filling.input(name, AttackForm.base_fields[name], usual, *shortcuts))

    if distance is not None:
        bands = view.preset.resolution.range_bands(view.state.house)
        within = [band for band in bands if band.first <= distance][-1:]
        add("distance", distance, *((_band_name(b), _typical(b), b in within) for b in bands))
    elif choices.is_measured and view.viewer.gm:
        add("ruled_distance")
    add("modifier")
    if view.viewer.gm and Feature.ANSWERS not in view.preset.offers:
        add("defence_modifier")
    if filling.fighter.at is not None:
        tab.may_walk = True
    elif Feature.WALKING in view.preset.offers:
        add("walk")


def _band_name(band: RangeBand) -> str:
    return word(band.name) if band.name else _("from {metres} m").format(metres=band.first)


def _typical(band: RangeBand) -> int:
    """What choosing a band fills in."""
    beyond = max(band.first, (band.first - 1) * 3 // 2)
    return min(beyond, MAX_NUMBER) if band.last is None else band.last
