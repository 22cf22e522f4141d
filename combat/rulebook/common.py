"""The rules that every table has: gear and health (G), and the GM's hand (H)."""

from django.utils.translation import gettext_noop as _

from .parts import Needs, rule, ruling, section

GEAR = section(
    "G",
    _("Gear and health"),
    set(),
    rule(
        "G1",
        _("Skills"),
        ruling(
            _(
                "Melee weapons use Melee, ranged weapons Ranged, and fists and knuckles "
                "Unarmed. A throw uses the higher of Melee and Unarmed, and always costs "
                "health. Blows are struck in contact."
            )
        ),
    ),
    rule(
        "G2",
        _("Hands"),
        ruling(
            _(
                "You have {hands} hands and wear one armour. Rifles and two-handed weapons "
                "fill both hands, and a hand-and-a-half weapon may. You attack with what you "
                "hold, but can throw straight from your pack. Your target is someone else, "
                "who is not down."
            )
        ),
        ruling(
            _(
                "In a fight, readying, putting away, taking or giving an item is a task at "
                "your base cost."
            ),
            Needs.TICK,
        ),
        ruling(
            _(
                "In a fight, readying, putting away, taking or giving an item costs "
                "{action_cost} action."
            ),
            Needs.ROUND,
        ),
        ruling(_("Dropping something and splitting a stack are free, and need no turn.")),
    ),
    rule(
        "G3",
        _("Ammunition"),
        ruling(
            _(
                "A weapon with a magazine spends {shot_rounds} round an attack, and does not "
                "fire when empty."
            ),
            Needs.POOLS,
        ),
        ruling(
            _(
                "A weapon with a magazine spends what its mode asks for (C6), and does not "
                "fire with less. A jam can be cleared even with no ammunition to spare."
            ),
            Needs.CONTEST,
        ),
        ruling(
            _(
                "You reload a weapon in hand with its ammunition from your pack. One that "
                "names no ammunition fills for nothing."
            )
        ),
    ),
    rule(
        "G4",
        _("Thrown things"),
        ruling(
            _("You can throw anything. A grenade is rolled once for all its targets."), Needs.POOLS
        ),
        ruling(_("A grenade is gone once thrown. Anything else turns up in the stash.")),
    ),
    rule(
        "G5",
        _("Down"),
        ruling(
            _(
                "With no health left you are down: you lose what you were doing, and get no "
                "turn until the GM heals you or helps you up. Health never goes negative."
            )
        ),
        ruling(_("The same goes for focus."), Needs.POOLS),
    ),
)

HAND = section(
    "H",
    _("The GM's hand"),
    set(),
    rule(
        "H1",
        _("Overruling"),
        ruling(
            _(
                "The GM may play any fighter and correct any value, and the log shows it. A "
                "fighter whom the GM parks is skipped and cannot be attacked."
            )
        ),
        ruling(
            _(
                "A condition is a reminder with no effect on rolls. It lasts until it is "
                "removed or, if it has a duration, until that or the fight is over."
            )
        ),
    ),
    rule(
        "H2",
        _("Time"),
        ruling(
            _(
                "In a pause, nobody but the GM can act. The GM can set markers for things to "
                "come, and keep markers and conditions secret."
            )
        ),
        ruling(
            _(
                "Such a marker, once reached, holds the clock until it is dismissed. The GM "
                "may interrupt an unfinished action, and step on by a tick or to the next "
                "fighter at any time; whoever was due remains so."
            ),
            Needs.TICK,
        ),
    ),
    rule(
        "H3",
        _("Hidden fighters"),
        ruling(
            _(
                "Players learn nothing of a hidden fighter until it attacks or is revealed. "
                "Only then is it numbered, after those of its name who were seen before."
            )
        ),
        ruling(
            _(
                "While none but hidden fighters are due, players see the tick of the next "
                "visible one, and wait for the GM."
            ),
            Needs.TICK,
        ),
    ),
    rule(
        "H4",
        _("Enemies' sheets"),
        ruling(
            _(
                "An enemy's sheet is closed until the GM opens it. Players get a word for its "
                "health, the totals of its rolls, and damage to it only before armour."
            )
        ),
        ruling(
            _(
                "If it takes a hit without defending, they do not see even that damage, which "
                "would give away its die."
            ),
            Needs.TICK,
            Needs.CONTEST,
        ),
    ),
)
