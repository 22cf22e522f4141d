"""Sample enemies and an encounter for each preset. The numbers are ours, not the games'."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from inventory.ammunition import spare_rounds
from inventory.samples import sample_items
from sns_site.rules.actions.fight import Deploy, Start
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Answers, Fighter, Side, Skills
from sns_site.rules.model.items import Item
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field

# Near enough for a first blow without a sprint.
SAMPLE_OPENING = 7
# Where the sample encounter's groups stand, by their role, if not with the others.
SAMPLE_PLACES = {"shooter": ((30, 8),)}


def armed(*gear: Item) -> tuple[Item, ...]:
    """The gear in hand or worn, and spare ammunition for it."""
    spares = filter(None, map(spare_rounds, gear))
    return (*(replace(item, equipped=True) for item in gear), *spares)


def sample_fighter(
    preset: Preset, name: str, grade: int, health: int, reflexes: int, *gear: str
) -> Fighter:
    """`grade` runs from 1, a rabble, to 4, a master."""
    items = sample_items(preset)
    dice = 2 + 2 * grade
    # A pool's skill is its number of dice; a contest's is added to one die.
    level = grade if Field.DIE in preset.fields else dice
    return Fighter(
        name=name,
        health=health,
        focus=health if Field.FOCUS in preset.fields else 0,
        reflexes=reflexes,
        die=dice,
        skills=Skills(
            melee=level,
            unarmed=level,
            ranged=level,
            dodge=level * 2 // 3,
            discipline=dice,
            dexterity=dice,
            athletics=dice,
        ),
        items=armed(*(items[role] for role in gear)),
    )


def blank_sheet(preset: Preset, side: Side) -> Fighter:
    """What the form for a new fighter starts with."""
    level = sample_fighter(preset, "", grade=2, health=10, reflexes=6).skills.melee
    return Fighter(
        name="",
        side=side,
        skills=Skills(melee=level, unarmed=level, ranged=level, dodge=level),
        answers=Answers.DEFEND if side is Side.ENEMIES else Answers.ASK,
    )


def sample_enemies(preset: Preset) -> dict[str, Fighter]:
    """By their role, in the active language."""
    names = {
        "steam": (_("Dock thug"), _("Guard"), _("Sniper"), _("Automaton"), _("Captain")),
        "wasteland": (_("Scavenger"), _("Raider"), _("Lookout"), _("Mutant"), _("Warlord")),
    }[preset.setting]
    stats: dict[str, tuple[int, int, int, tuple[str, ...]]] = {
        "rabble": (1, 6, 5, ("knife",)),
        "soldier": (2, 10, 6, ("blade", "clothing")),
        "shooter": (2, 8, 7, ("rifle",)),
        "brute": (2, 18, 4, ("heavy", "armour")),
        "boss": (3, 24, 9, ("long_blade", "armour")),
    }
    return {
        role: replace(
            sample_fighter(preset, name, grade, health, reflexes, *gear),
            side=Side.ENEMIES,
            answers=Answers.DEFEND,
        )
        for name, (role, (grade, health, reflexes, gear)) in zip(names, stats.items(), strict=True)
    }


def sample_encounter(preset: Preset) -> tuple[str, list[tuple[str, int, bool]]]:
    """Its name, and for each group the role, the count and whether it is hidden."""
    name = {"steam": _("Ambush at the airship dock"), "wasteland": _("Raid on the water tower")}
    return name[preset.setting], [("soldier", 2, False), ("boss", 1, False), ("shooter", 1, True)]


def sample_deployment(preset: Preset) -> Deploy:
    """The sample encounter, for where there is no library."""
    enemies, (_name, groups) = sample_enemies(preset), sample_encounter(preset)
    joins = tuple(
        Join(replace(enemies[role], hidden=hidden), count, places=SAMPLE_PLACES.get(role, ()))
        for role, count, hidden in groups
    )
    return Deploy(joins, Start(opening=SAMPLE_OPENING))
