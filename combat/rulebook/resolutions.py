"""What an attack does: dice pools (P), or the contest (C) with its wear (W)."""

from django.utils.translation import gettext_noop as _

from . import grids
from .parts import Needs, rule, ruling, section, stated

POOLS = section(
    "P",
    _("Dice pools"),
    {Needs.POOLS},
    rule(
        "P1",
        _("Rolling"),
        stated(
            _(
                "Take a d{d6} for each level of the skill, add or remove dice for modifiers, "
                "and roll up to {max_pool}. Every {success} or more is a success."
            )
        ),
    ),
    rule(
        "P2",
        _("Attack"),
        stated(
            _(
                "Roll the skill for your weapon (G1). Each of its range steps that the "
                "distance begins costs you a success."
            )
        ),
        ruling(_("If no success remains, you miss, and your target need not answer.")),
    ),
    rule(
        "P3",
        _("Defence"),
        stated(
            _(
                "Against anything shot or thrown, roll Dodge. Up close, roll Melee if you "
                "hold a melee weapon, and Unarmed if not."
            )
        ),
        ruling(_("Who takes the hit has no successes.")),
    ),
    rule(
        "P4",
        _("Damage"),
        stated(
            _(
                "The attacker's spare successes and the weapon's damage are added up, and "
                "protection is taken off. Unarmed blows drain focus; all else costs health."
            )
        ),
        ruling(
            _(
                "Equal successes do no harm, and damage is never negative. Who has no focus "
                "loses health instead."
            )
        ),
    ),
    rule(
        "P5",
        _("Counter-attacks"),
        stated(_("A melee defender with more successes wounds the attacker by the same sum.")),
        ruling(
            _(
                "This holds only with its option, since it makes a defence of {defence_ip} IP "
                "the cheapest attack there is."
            )
        ),
    ),
)

CONTEST = section(
    "C",
    _("The contest"),
    {Needs.CONTEST},
    rule(
        "C1",
        _("Rolling"),
        stated(_("Roll your attribute die, and add your skill and any modifiers.")),
    ),
    rule(
        "C2",
        _("Distance"),
        stated(
            _(
                "A roll below the minimum for its distance misses. The weapon's bonus is no "
                "help here. A throw carries {throw} m."
            )
        ),
        ruling(
            _(
                "Penalties count against the minimum. If you throw farther, you are warned "
                "but not stopped."
            )
        ),
        grid=grids.ranges,
    ),
    rule(
        "C3",
        _("Defence"),
        stated(
            _(
                "Now add the weapon's bonus, and compare with the defender's roll. In "
                "contact, a defender adds a melee weapon's bonus, but not that of a gun or "
                "knuckles."
            )
        ),
        ruling(
            _(
                "At a distance you defend with Dodge. In contact you use Melee and your "
                "better melee weapon, or Unarmed if you hold none. The attacker must roll "
                "higher."
            )
        ),
    ),
    rule(
        "C4",
        _("Damage"),
        stated(_("Armour takes its protection off the damage, and the rest costs health.")),
        ruling(
            _(
                "Damage is the attacker's lead plus the weapon's damage, if it has any. "
                "Exhaustion is only counted, by the GM."
            )
        ),
    ),
    rule(
        "C5",
        _("Aim"),
        stated(
            _(
                "Aiming adds {aiming} to the minimum; miss that by a single point, and the "
                "attack is a normal one. A hit on a limb costs the target an action, and one "
                "on a weak spot {weak_spot} more health. If the defender's die shows a one, "
                "the limb is crippled, or the weak spot takes the target out."
            )
        ),
        ruling(
            _(
                "The near miss must still beat the defence. Armour stops none of these "
                "effects, and the weak spot's extra does not wear it. Taken out means down "
                "(G5). The GM names the limb and what is lost with it."
            )
        ),
    ),
    rule(
        "C6",
        _("Modes"),
        stated(
            _(
                "A weapon has the modes that it lists, and a normal attack can be aimed only "
                "if it lists that. You can throw anything, with its bonus only if it is made "
                "for throwing. Separate shots may go to one target or to neighbours. A burst "
                "that wounds does {burst} more damage."
            )
        ),
        ruling(
            _(
                "The burst's extra needs damage past armour, and wears the armour. Shots are "
                "settled one after another, each against a new defence die; those at someone "
                "already down are wasted. The GM decides who is a neighbour. A grenade is "
                "rolled once for all its targets. Bare hands can aim."
            )
        ),
        grid=grids.modes,
    ),
    rule(
        "C7",
        _("Two weapons"),
        stated(
            _(
                "With a weapon in each hand all your attacks are at {two_weapons}, and after "
                "one the other weapon may attack for free."
            )
        ),
        ruling(_("That free attack keeps until the end of the round."), Needs.ROUND),
    ),
)

WEAR = section(
    "W",
    _("Wear and repair"),
    {Needs.WEAR},
    rule(
        "W1",
        _("Rolling a one"),
        stated(
            _(
                "When your die shows a one as you use a weapon, roll a d{d6} for its wear. A "
                "{mishap} instead jams a ranged weapon or makes a dud of a grenade; other "
                "weapons roll again. Where the best of several dice counts, only the first "
                "can cause this."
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
                "With enough skill and the right tool, one part mends as much wear as you "
                "have levels in the skill."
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
            Needs.TICK,
        ),
        ruling(
            _(
                "In a fight it takes {repair_actions} actions, and item and part must still "
                "be there at the end."
            ),
            Needs.ROUND,
        ),
        grid=grids.crafts,
    ),
    rule(
        "W7",
        _("Salvage"),
        stated(
            _(
                "With the skill and tool for repairing an item, you can break it up for "
                "parts. The less worn it is, the more it may yield. Other objects give a "
                "d{d6} of their material."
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
                "Any wear short of the maximum is equally likely. You learn it by readying "
                "the item, from the GM, or by appraising: your Wits die plus Trade must reach "
                "{appraisal}. Until then it can be neither repaired nor salvaged."
            )
        ),
        ruling(
            _(
                "Each fighter has one try at appraising an item, and none in a fight. Gear "
                "looted from an enemy with a closed sheet keeps its wear, but you do not know "
                "it."
            )
        ),
    ),
)
