"""Completing a draft of an attack: what was not chosen, or no longer fits, gets the usual value."""

from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.actions.attack import can_aim, has_range, modes_of
from sns_site.rules.field import measured
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item, Kind, Mode, Speed
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature, ModeRule
from sns_site.rules.tactics import usual_distance, usual_mode, usual_weapon

from .attack_form import BARE_HANDS, FROM_PACK, NOBODY, SAME_TARGET, AttackForm, Draft
from .controls import Filling

MOST_THROWN_CHIPS = 6


class Choices(Struct, frozen=True, kw_only=True):
    """A complete draft, and what else could be chosen."""

    draft: Draft
    weapon: Item | None
    mode: Mode
    # The weapons in hand and those made for throwing, and all that is in the pack.
    ready: dict[Id, Item]
    pack: dict[Id, Item]
    modes: tuple[Mode, ...]
    others: list[Fighter]
    # Foes and whoever is chosen. The rest of one's own side is offered in the fold.
    in_sight: list[Fighter]
    is_measured: bool


def typed_draft(filling: Filling) -> tuple[Draft, str]:
    """Whatever is valid of what has been typed, and what is wrong with the rest."""
    if not filling.typed:
        return Draft(who=filling.fighter.id, turn=filling.fighter.turn.id), ""
    form = AttackForm(filling.typed)
    return form.draft(), form.complaint()


def complete_draft(filling: Filling, draft: Draft) -> Choices:
    view, fighter = filling.view, filling.fighter
    pack = {item.id: item for item in fighter.items if not (item.equipped or item.destroyed)}
    throwable = [item for item in pack.values() if _made_for_throwing(item)][:MOST_THROWN_CHIPS]
    ready = {item.id: item for item in fighter.weapons + throwable}
    draft = _with_weapon(fighter, draft, ready, pack)
    weapon = (
        pack[draft.thrown or ""] if draft.weapon == FROM_PACK else ready.get(draft.weapon or "")
    )

    modes = modes_of(view.preset.resolution, weapon)
    modes = modes[-1:] if weapon and not weapon.equipped else modes
    weapon_id = weapon.id if weapon else ""
    kept = draft.mode if draft.mode in modes and (draft.mode_of or "") == weapon_id else None
    mode = kept or usual_mode(fighter, weapon, modes)
    rule = view.modes[mode]
    aim = draft.aim if can_aim(rule, weapon, mode) else None
    draft = replace(draft, mode=mode, mode_of=weapon_id, aim=aim)

    others = [other for other in view.state.standing if other.id != fighter.id]
    others.sort(key=lambda other: (other.hidden, other.side is fighter.side))
    must_touch = not (has_range(weapon, mode) or Feature.WALKING in view.preset.offers)
    near = [o for o in others if must_touch and _is_foe_in_reach(filling, o)]
    draft = _with_targets(filling, draft, rule, near or others)
    first = view.state.fighters.get(draft.targets[0]) if draft.targets else None
    is_measured = fighter.at is not None and (first is None or first.at is not None)
    if is_measured:
        draft = _on_the_field(draft, rule, first)
    else:
        typed = draft.distance if "distance" in filling.typed else usual_distance(fighter)
        distance = (typed or 0) if has_range(weapon, mode) else None
        draft = replace(draft, distance=distance, ruled_distance=None, spot=None, shown_at=None)
    has_foes = any(other.side is not fighter.side for other in others)
    in_sight = [
        o for o in others if o.side is not fighter.side or o.id in draft.targets or not has_foes
    ]
    return Choices(
        draft=draft,
        weapon=weapon,
        mode=mode,
        ready=ready,
        pack=pack,
        modes=modes,
        others=others,
        in_sight=in_sight,
        is_measured=is_measured,
    )


def _is_foe_in_reach(filling: Filling, other: Fighter) -> bool:
    """Who has just moved up to one foe does not mean the one that it struck last."""
    metres, reach = measured(filling.fighter, other), filling.view.state.house.reach
    return other.side is not filling.fighter.side and metres is not None and metres <= reach


def _made_for_throwing(item: Item) -> bool:
    suits = item.kind is Kind.GRENADE or item.speed is Speed.THROWN or Mode.THROW in item.modes
    return item.is_weapon and suits and not item.destroyed


def _with_weapon(
    fighter: Fighter, draft: Draft, ready: dict[Id, Item], pack: dict[Id, Item]
) -> Draft:
    chosen = draft.weapon
    if chosen not in (*ready, BARE_HANDS) and not (chosen == FROM_PACK and pack):
        usual = usual_weapon(fighter)
        chosen = usual.id if usual and usual.id in ready else BARE_HANDS
    thrown = draft.thrown if draft.thrown in pack else next(iter(pack), None)
    return replace(draft, weapon=chosen, thrown=thrown)


def _with_targets(filling: Filling, draft: Draft, rule: ModeRule, others: list[Fighter]) -> Draft:
    # A chosen target that has fallen stays chosen, so that no shot goes elsewhere unasked.
    is_chosen = draft.targets or ("turn" in filling.typed and "spot" not in filling.typed)
    chosen = draft.targets if is_chosen else _usual_targets(filling.fighter, others)
    later = (*draft.later_shots, *[SAME_TARGET] * rule.shots)[: rule.shots - 1]
    return replace(draft, targets=chosen if rule.area else chosen[:1], later_shots=later)


def _usual_targets(fighter: Fighter, others: list[Fighter]) -> tuple[str, ...]:
    habit, standing = fighter.habit, {other.id for other in others}
    if not others or (habit and not habit.targets and habit.mode is not Mode.GRENADE):
        return (NOBODY,)
    if habit and (again := tuple(t for t in dict.fromkeys(habit.targets) if t in standing)):
        return again
    # Nobody is set on their own side by default.
    foes = [other for other in others if other.side is not fighter.side]
    nearest = min(foes, key=lambda foe: (foe.hidden, measured(fighter, foe) or 0), default=None)
    return (nearest.id,) if nearest else ()


def _on_the_field(draft: Draft, rule: ModeRule, first: Fighter | None) -> Draft:
    """A grenade goes to a spot, at first that of the target, unless the GM rules the distance."""
    place = first.at if first else None
    if rule.area and draft.ruled_distance is None:
        return replace(draft, distance=None, targets=(), shown_at=None, spot=draft.spot or place)
    return replace(draft, distance=None, shown_at=place, spot=None)
