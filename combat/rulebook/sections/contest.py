from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from .. import grids
from ..parts import rule, ruling, section, stated

CONTEST = section(
    "C",
    _("The contest"),
    {Feature.CONTEST},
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
                "help here. A throw carries {throw_metres} m."
            )
        ),
        ruling(
            _(
                "Penalties count against the minimum. If you throw farther, you are warned "
                "but not stopped."
            )
        ),
        figures=grids.RANGES,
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
            _("Damage is the attacker's lead plus the weapon's damage, if it has any."),
            only_if=("margin_damage", True),
        ),
        ruling(
            _("Damage is the weapon's alone, and at least a point before armour."),
            only_if=("margin_damage", False),
        ),
    ),
    rule(
        "C5",
        _("Aim"),
        stated(
            _(
                "Aiming adds {aim_surcharge} to the minimum; miss that by {aim_slip} at most, "
                "and the attack is a normal one. A hit on a limb takes {limb_actions} of the "
                "target's actions, and one on a weak spot {weak_spot_damage} more health. If "
                "the defender's die shows {critical_face} or less, the limb is crippled, or the"
                " weak spot takes the target out."
            )
        ),
        ruling(
            _(
                "The near miss must still beat the defence. Armour stops none of these "
                "effects, and the weak spot's extra does not wear it. Taken out means down "
                "(G5). The GM says whether the limb is an arm or a leg (E5)."
            )
        ),
    ),
    rule(
        "C6",
        _("Modes"),
        stated(
            _(
                "A weapon has the modes that it lists, and a normal attack can be aimed only if"
                " it lists that. You can throw anything, with its bonus only if it is made for "
                "throwing. Separate shots may go to one target or to neighbours. A burst that "
                "wounds does {burst_damage} more damage."
            )
        ),
        ruling(
            _(
                "The burst's extra needs damage past armour, and wears the armour. Shots are "
                "settled one after another, each against a new defence die; those at someone "
                "already down are wasted. A neighbour is who stands near (F7). A grenade is "
                "rolled once for all its targets. Bare hands can aim."
            )
        ),
        figures=grids.MODES,
    ),
    rule(
        "C7",
        _("Two weapons"),
        stated(
            _(
                "With a weapon in each hand you take {two_weapons_penalty} off all your "
                "attacks, and after one the other weapon may attack for free."
            )
        ),
        ruling(_("That free attack keeps until the end of the round."), Feature.ROUNDS),
    ),
)
