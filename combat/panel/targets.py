"""Whom or what an attack is aimed at, and what it takes to get there."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _
from msgspec.structs import replace

from sns_site.rules.actions.attack import attack_price, blast_of, has_range, plan_attack
from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.field import beside, measured
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.points import distance
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.wording import word

from .attack_choices import Choices
from .attack_form import NOBODY, SAME_TARGET, AttackForm, shot_name
from .controls import Chip, Chips, Filling, Hidden, Note, Shortcuts, Tab, point_value

NUMBER_KEYS = 9


def add_targets(filling: Filling, tab: Tab, choices: Choices) -> None:
    """Foes are in plain sight. One's own side, and no target at all, are in the fold."""
    fighter, draft, several = filling.fighter, choices.draft, filling.view.modes[choices.mode].area
    chips = list(_target_chips(filling, choices))
    if not (several and chips):
        chips.append(Chip(NOBODY, _("No target"), _("cost only"), "quiet"))
    foes = {other.id for other in choices.others if other.side is not fighter.side}
    plain = tuple(chip for chip in chips if not foes or chip.value in (*foes, *draft.targets))
    legend = _("Targets") if several else _("Target")
    tab.main.append(Chips("targets", legend, plain, draft.targets, several, "targets"))
    if rare := tuple(chip for chip in chips if chip not in plain):
        tab.more.append(
            Chips("targets", _("Other targets"), rare, (), several, "captioned rare", "rare")
        )
    if draft.shown_at:
        tab.main.append(Hidden((("shown_at", point_value(draft.shown_at)),)))
    tab.main += _later_shots(filling, choices)
    tab.sketch = replace(tab.sketch, targets=draft.attack().targets)


def _target_chips(filling: Filling, choices: Choices) -> Iterator[Chip]:
    view, fighter = filling.view, filling.fighter
    farthest = None
    if fighter.at is not None and not has_range(choices.weapon, choices.mode):
        price = attack_price(view.state.house, choices.weapon, choices.mode)
        farthest = view.preset.clock.farthest(view.state, fighter, price)
    for number, target in enumerate(choices.others, 1):
        known = target.id in view.open_sheets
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
            way=_way(filling, target, farthest),
        )


def _way(filling: Filling, target: Fighter, farthest: int | None) -> str:
    """The distance, with the cover against a shot or the way to a blow that may walk `farthest`."""
    house, fighter = filling.view.state.house, filling.fighter
    metres = measured(fighter, target)
    parts = [] if metres is None else [_("{metres} m").format(metres=metres)]
    if metres is not None and metres <= house.reach:
        parts.append(_("in reach"))
    elif farthest is None or metres is None:
        covered = sum(condition.cover for condition in target.conditions) > 0
        parts += [_("in cover")] * covered
    elif (
        fighter.at
        and (walk := distance(fighter.at, beside(house, fighter, target) or fighter.at)) <= farthest
    ):
        parts.append(_("walk {metres} m").format(metres=walk))
    else:
        sprints = Sprint in filling.view.preset.offers and not fighter.lame
        parts.append(_("sprint first") if sprints else _("move first"))
    return " · ".join(parts)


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
            way=_("{metres} m").format(metres=measured(fighter, foe)),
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
        tab.main.append(Note(_("The blast meets: {names}").format(names=names), hurts_friends))
    blast = blast_of(view.state.house, choices.weapon)
    targets = tuple(each.id for each in met)
    tab.sketch = replace(tab.sketch, picks=entry.id, spot=spot, blast=blast, targets=targets)
