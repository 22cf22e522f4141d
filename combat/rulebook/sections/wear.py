from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from .. import grids
from ..parts import rule, ruling, section, stated

WEAR = section(
    "W",
    _("Wear and repair"),
    {Feature.WEAR},
    rule(
        "W1",
        _("Rolling a one"),
        stated(
            _(
                "When your die shows {fumble_face} or less as you use a weapon, roll a "
                "d{wear_die} for its wear. A {wear_die} instead jams a ranged weapon or makes a"
                " dud of a grenade; other weapons roll again. Where the best of several dice "
                "counts, only the first can cause this."
            )
        ),
        ruling(
            _(
                "With separate shots, every die can. A one may still hit, and wear comes "
                "after all the attack's dice. A dud harms nobody. Only the piece that you "
                "used wears, not its stack. A gun that you throw never jams. Parrying with a "
                "melee weapon is using it."
            )
        ),
    ),
    rule(
        "W2",
        _("Jams"),
        stated(_("A fresh magazine clears a jam.")),
        ruling(
            _(
                "Every jammed weapon must be reloaded before it fires again, with or without "
                "a magazine."
            )
        ),
    ),
    rule(
        "W3",
        _("Weapons"),
        stated(
            _(
                "A weapon bears {weapon_wear} wear unless it names its own maximum. Knuckles "
                "do not wear."
            )
        ),
    ),
    rule(
        "W4",
        _("Armour"),
        stated(
            _(
                "Each point of damage that passes armour is a point of wear. Every "
                "{armour_wear} wear cost a point of protection, so armour bears {armour_wear} "
                "times its protection when new."
            )
        ),
    ),
    rule(
        "W5",
        _("Destruction"),
        stated(_("An item that reaches its maximum is beyond repair.")),
        ruling(
            _(
                "It wears no further, is no longer held or worn, and is good for neither use "
                "nor salvage."
            )
        ),
    ),
    rule(
        "W6",
        _("Repair"),
        stated(
            _(
                "With enough skill and the right tool, you mend as much wear as you have levels"
                " in the skill. Parts used: {repair_parts}."
            )
        ),
        ruling(
            _(
                "Nothing is rolled, and better tools serve too. Tool and part come from your "
                "pack, or else the stash. You may mend a companion's gear."
            )
        ),
        ruling(
            _(
                "In a fight it takes base + {repair_ip} IP, and item and part must still be "
                "there at the end."
            ),
            Feature.TICKS,
        ),
        ruling(
            _(
                "In a fight it takes {repair_actions} actions, and item and part must still "
                "be there at the end."
            ),
            Feature.ROUNDS,
        ),
        figures=grids.CRAFTS,
    ),
    rule(
        "W7",
        _("Salvage"),
        stated(
            _(
                "With the skill and tool for repairing an item, you can break it up for parts. "
                "The less worn it is, the more it may yield. Other objects give a "
                "d{salvage_die} of their material."
            )
        ),
        ruling(
            _(
                "Roll a die with a side for each point of wear that it could still bear. The "
                "item is gone afterwards. Knuckles and other objects without a repair class "
                "count as normal armour. You cannot salvage in a fight."
            )
        ),
    ),
    rule(
        "W8",
        _("Unknown wear"),
        stated(
            _(
                "What you find, buy or trade for comes with random wear. Wits and Trade tell "
                "you how much."
            )
        ),
        ruling(
            _(
                "Any wear short of the maximum is equally likely. You learn it by readying the "
                "item, from the GM, or by appraising: your Wits die plus Trade must reach "
                "{appraisal_needed}. Until then it can be neither repaired nor salvaged."
            )
        ),
        ruling(
            _(
                "Each fighter has one try at appraising an item, and none in a fight. What is "
                "taken from an enemy counts as found: the app rolls its wear in secret, once a "
                "stack, and it keeps the higher of that and its own."
            )
        ),
    ),
)
