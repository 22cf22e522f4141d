"""The tables of the rules in the reader's language, from a table's own numbers."""

from itertools import pairwise

from django.utils.translation import gettext as _

from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.items import RepairClass, Speed
from sns_site.rules.model.state import Options
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Feature, ModeRule
from sns_site.rules.wording.event_kinds import Part
from sns_site.rules.workshop import craft_of
from sns_site.tables.wording import signed, word

from .parts import Figures, Grid


def _base_costs(house: HouseRules, options: Options) -> Grid:
    return [(_("Reflexes"), _("IP")), *reversed(_steps(house.base_ip))]


def _ranges(house: HouseRules, options: Options) -> Grid:
    return [(_("Metres"), _("Minimum")), *_steps(house.minimums)]


def _steps(steps: tuple[tuple[int, int], ...]) -> Grid:
    rising, rows = sorted(steps), Grid()
    for (first, value), (after, _next) in pairwise(rising):
        rows.append((f"{first}–{after - 1}" if after - 1 > first else str(first), word(value)))
    return [*rows, (f"{rising[-1][0]}+", word(rising[-1][1]))]


def _weapon_costs(house: HouseRules, options: Options) -> Grid:
    rows = [(word(speed), signed(getattr(house.weapon_ip, speed))) for speed in Speed]
    return [(_("Weapon class"), _("IP")), *rows]


def _tasks(house: HouseRules, options: Options) -> Grid:
    return [(_("Task"), _("IP")), *((word(t.name), signed(t.modifier)) for t in options.tasks)]


def _actions(house: HouseRules, options: Options) -> Grid:
    return [(_("Task"), _("Actions")), *((word(a.name), word(a.cost)) for a in options.actions)]


def _modes(house: HouseRules, options: Options) -> Grid:
    contest = next(p.resolution for p in PRESETS.values() if Feature.CONTEST in p.offers)
    rows = [
        (word(mode), _dice(how), word(how.rounds or "–"), word(Part.YES if how.aims else Part.NO))
        for mode, how in contest.modes(house).items()
    ]
    return [(_("Mode"), _("Dice"), _("Ammunition"), _("Aim")), *rows]


def _dice(how: ModeRule) -> str:
    if how.best_of > 1:
        return _("best of {count}").format(count=how.best_of)
    if how.shots > 1:
        penalties = ", ".join(map(word, how.penalties))
        return _("{count} shots at {penalties}").format(count=how.shots, penalties=penalties)
    return word(how.shots)


def _crafts(house: HouseRules, options: Options) -> Grid:
    tool, crafts = _("Tool"), {kind: craft_of(house, kind) for kind in RepairClass}
    rows = [
        (
            word(kind),
            f"{word(craft.skill)} {craft.level}, {tool} {craft.tool}",
            word(craft.part) if craft.part else _("its material"),
        )
        for kind, craft in crafts.items()
    ]
    return [(_("Repair class"), _("Needs"), _("Spare part")), *rows]


BASE_COSTS = Figures(_base_costs, ("base_ip",))
WEAPON_COSTS = Figures(_weapon_costs, ("weapon_ip",))
TASKS = Figures(_tasks, ("tasks",))
ACTIONS = Figures(_actions, ("actions",))
RANGES = Figures(_ranges, ("minimums",))
CRAFTS = Figures(_crafts, ("repair_skill", "repair_tool"))
MODES = Figures(
    _modes,
    (
        *("burst_rounds", "salvo_shots", "salvo_penalty", "hail_shots", "hail_penalty"),
        *("double_dice", "triple_dice", "shot_rounds"),
    ),
)
