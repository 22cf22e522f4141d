"""Whom or what an attack is aimed at, and what it takes to get there."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from inventory.labels import item_name
from sns_site.rules.actions.attack import attack_price, blast_of, has_range, plan_attack
from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.field import beside, measured
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import THROWING_MODES
from sns_site.rules.model.limits import Id
from sns_site.rules.model.points import distance
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.wording import in_metres, word

from .attack_choices import Choices
from .attack_form import NOBODY, SAME_TARGET, AttackForm, shot_name
from .controls import Chip, Chips, Filling, Hidden, Remark, Shortcuts, Tab, point_value
from .walking import approach_label

NUMBER_KEYS = 9


def add_targets(filling: Filling, tab: Tab, choices: Choices) -> None:
    """The tab's label then tells the way to the chosen one, unless a walk was chosen by hand."""
    draft, several = choices.draft, filling.view.modes[choices.mode].area
    ways = dict(_ways(filling, choices))
    chips = list(_target_chips(filling, choices, ways))
    if draft.targets and draft.targets[0] in ways and not draft.to:
        tab.label = ways[draft.targets[0]].label
    seen = {target.id for target in choices.in_sight}
    rare = [Chip(o.id, o.name, token=filling.token(o)) for o in choices.others if o.id not in seen]
    if not (several and choices.others):
        nobody = Chip(NOBODY, _("No target"), _("cost only"), "quiet")
        (chips if NOBODY in draft.targets or not chips else rare).append(nobody)
    legend = _("Targets") if several else _("Target")
    tab.main.append(Chips("targets", legend, tuple(chips), draft.targets, several, "targets"))
    if rare:
        legend = _("Other targets")
        tab.more.append(Chips("targets", legend, tuple(rare), (), several, "captioned", "rare"))
    if draft.shown_at:
        tab.main.append(Hidden((("shown_at", point_value(draft.shown_at)),)))
    tab.main += _later_shots(filling, choices)
    tab.sketch = replace(tab.sketch, targets=draft.attack().targets)


def attack_label(choices: Choices) -> str:
    if choices.weapon is None:
        return _("Attack unarmed")
    text = _("Throw {item}") if choices.mode in THROWING_MODES else _("Attack with {item}")
    return text.format(item=item_name(choices.weapon))


class Way(Struct, frozen=True):
    """What it takes to attack one target, in a few words and as the big button says it."""

    text: str = ""
    label: str = ""


def _ways(filling: Filling, choices: Choices) -> Iterator[tuple[Id, Way]]:
    """For each target: the distance, with the cover against a shot or the way to a blow."""
    view, fighter, house = filling.view, filling.fighter, filling.view.state.house
    usual = attack_label(choices)
    is_blow = not has_range(choices.weapon, choices.mode) and choices.draft.ruled_distance is None
    price = attack_price(house, choices.weapon, choices.mode)
    farthest = view.preset.clock.farthest(view.state, fighter, price) if is_blow else 0
    sprints = Sprint in view.preset.offers and not fighter.lame

    for target in choices.in_sight:
        metres, label = measured(fighter, target), usual
        parts = [] if metres is None else [in_metres(metres)]
        if metres is not None and metres <= house.reach:
            parts.append(_("in reach"))
        elif not (is_blow and fighter.at and (goal := beside(house, fighter, target))):
            covered = not is_blow and target.in_cover
            parts += [_("in cover")] * covered
        elif (walk := distance(fighter.at, goal)) <= farthest:
            parts.append(_("walk {metres} m").format(metres=walk))
            label = _("Walk up and strike {name}").format(name=target.name)
        else:
            parts.append(_("sprint first") if sprints else _("move first"))
            label = approach_label(target, sprints=sprints)
        yield target.id, Way(" · ".join(parts), label)


def _target_chips(filling: Filling, choices: Choices, ways: dict[Id, Way]) -> Iterator[Chip]:
    view = filling.view
    for number, target in enumerate(choices.in_sight, 1):
        known, way = target.id in view.open_sheets, ways[target.id]
        state = f"{target.health}/{target.max_health}" if known else word(view.vigour[target.id])
        if work := target.turn.work:
            state += f" · {word(work.job)}"
        yield Chip(
            target.id,
            target.name,
            state,
            key=str(number) if view.viewer.gm and number <= NUMBER_KEYS else "",
            odds=filling.slot("target", target.id) if known else "",
            token=filling.token(target),
            way=way.text,
            says=way.label if way.text else "",
        )


def _later_shots(filling: Filling, choices: Choices) -> Iterator[Fragment]:
    draft, state = choices.draft, filling.view.state
    first = state.fighters.get(draft.targets[0]) if draft.targets else None

    def is_offered(other: Fighter) -> bool:
        near = first is None or (measured(first, other) or 0) <= state.house.adjacent
        return (near and other is not first) or other.id in draft.later_shots

    neighbours = filter(is_offered, choices.others) if draft.later_shots else ()
    chips = tuple(Chip(other.id, other.name, token=filling.token(other)) for other in neighbours)
    for number, shot in enumerate(draft.later_shots, 2):
        if chips or shot != SAME_TARGET:
            legend = _("Shot {number}").format(number=number)
            options = (Chip(SAME_TARGET, _("Same target")), *chips)
            yield Chips(shot_name(number), legend, options, (shot,), style="captioned shot")
        else:
            yield Hidden(((shot_name(number), shot),))


def add_spot(filling: Filling, tab: Tab, choices: Choices) -> None:
    """For a grenade on the field: each foe's place, or any other, and whom the blast will meet."""
    view, fighter, spot = filling.view, filling.fighter, choices.draft.spot
    assert choices.weapon is not None
    entry = filling.point_input("spot", AttackForm.base_fields["spot"], spot)
    chips = tuple(
        Chip(
            point_value(foe.at),
            foe.name,
            token=filling.token(foe),
            way=in_metres(measured(fighter, foe) or 0),
        )
        for foe in choices.others
        if foe.at is not None and foe.side is not fighter.side
    )
    tab.main.append(Shortcuts(entry.id, _("Spot"), chips, point_value(spot), "targets"))
    tab.more.append(entry)
    met: tuple[Fighter, ...] = ()
    with suppress(Refused):
        met = plan_attack(view.play(), choices.draft.attack()).targets
        friends_first = sorted(met, key=lambda each: each.side is not fighter.side)
        names = ", ".join(each.name for each in friends_first) or _("nobody in sight")
        hurts_friends = any(each.side is fighter.side for each in met)
        tab.remark = Remark(_("The blast meets: {names}").format(names=names), hurts_friends)
    blast = blast_of(view.state.house, choices.weapon)
    targets = tuple(each.id for each in met)
    tab.sketch = replace(tab.sketch, picks=entry.id, spot=spot, blast=blast, targets=targets)
