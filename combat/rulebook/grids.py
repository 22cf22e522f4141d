"""The engine's tables in the reader's language."""

from django.utils.translation import gettext as _

from sns_site.rules.attacks import WEAPON_IP
from sns_site.rules.clocks.ticks import TASK_IP
from sns_site.rules.clocks.timeline import BASE_IP
from sns_site.rules.protocols import ModeRule
from sns_site.rules.resolutions.shots import MINIMUM, MODES, REACH
from sns_site.rules.wording.event_kinds import Part
from sns_site.rules.workshop import CRAFTS
from sns_site.tables.wording import signed, word

from .parts import Grid


def base_costs() -> Grid:
    rows: Grid = [(_("Reflexes"), _("IP"))]
    above = None
    for least, cost in BASE_IP:
        rows.append((f"{least}+" if above is None else f"{least}–{above - 1}", word(cost)))
        above = least
    return rows


def weapon_costs() -> Grid:
    rows = [(word(speed), signed(ip)) for speed, ip in WEAPON_IP.items()]
    return [(_("Weapon class"), _("IP")), *rows]


def task_costs() -> Grid:
    return [(_("Task"), _("IP")), *((word(task), signed(ip)) for task, ip in TASK_IP.items())]


def ranges() -> Grid:
    rows: Grid = [(_("Distance"), _("Metres"), _("Minimum"))]
    for band, minimum in MINIMUM.items():
        metres = f"≤ {REACH[band]}" if band in REACH else f"> {max(REACH.values())}"
        rows.append((word(band), metres if REACH.get(band) != 0 else "0", word(minimum)))
    return rows


def modes() -> Grid:
    rows = [
        (word(mode), _dice(how), word(how.rounds or "–"), word(Part.YES if how.aims else Part.NO))
        for mode, how in MODES.items()
    ]
    return [(_("Mode"), _("Dice"), _("Ammunition"), _("Aim")), *rows]


def _dice(how: ModeRule) -> str:
    if how.best_of > 1:
        return _("best of {count}").format(count=how.best_of)
    if how.shots > 1:
        penalties = ", ".join(map(word, how.penalties))
        return _("{count} shots at {penalties}").format(count=how.shots, penalties=penalties)
    return word(how.shots)


def crafts() -> Grid:
    tool = _("Tool")
    rows = [
        (
            word(kind),
            f"{word(craft.skill)} {craft.level}, {tool} {craft.tool}",
            word(craft.part) if craft.part else _("its material"),
        )
        for kind, craft in CRAFTS.items()
    ]
    return [(_("Repair class"), _("Needs"), _("Spare part")), *rows]
