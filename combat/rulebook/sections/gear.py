from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section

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
                "In a fight, readying, putting away, taking or giving an item costs as much as "
                "a change of weapons."
            ),
        ),
        ruling(_("Dropping something and splitting a stack are free, and need no turn.")),
        ruling(
            _("Holding two weapons changes nothing."),
            Feature.POOLS,
            only_if=("pool_two_weapons", False),
        ),
        ruling(
            _(
                "With a weapon in each hand you attack with {two_weapons_penalty} dice fewer, and "
                "after one attack the other weapon may attack for free until you are next due."
            ),
            Feature.POOLS,
            only_if=("pool_two_weapons", True),
        ),
    ),
    rule(
        "G3",
        _("Ammunition"),
        ruling(
            _(
                "A weapon with a magazine spends {shot_rounds} round an attack, and does not "
                "fire when empty."
            ),
            Feature.POOLS,
        ),
        ruling(
            _(
                "A weapon with a magazine spends what its mode asks for (C6), and does not "
                "fire with less. A jam can be cleared even with no ammunition to spare."
            ),
            Feature.CONTEST,
        ),
        ruling(
            _(
                "You reload a weapon in hand with what it names as ammunition, from your pack "
                "or, outside a fight, the stash. Letter case and spaces do not matter. One that "
                "names no ammunition fills for nothing. A full weapon is not reloaded."
            )
        ),
        ruling(
            _(
                "Unloading costs as much as a change of weapons, and puts the rounds back in "
                "your pack, also from a destroyed weapon. Salvage unloads first."
            )
        ),
    ),
    rule(
        "G4",
        _("Thrown things"),
        ruling(
            _("You can throw anything. A grenade is rolled once for all its targets."),
            Feature.POOLS,
        ),
        ruling(_("A grenade is gone once thrown. Anything else turns up in the stash.")),
    ),
    rule(
        "G5",
        _("Down"),
        ruling(
            _(
                "With no health left you are down: you lose what you were doing, and get no "
                "turn until you are healed or the GM helps you up. "
                "Health is never negative, nor above its maximum."
            )
        ),
        ruling(_("The same goes for focus."), Feature.POOLS),
        ruling(_("Who has fled or surrendered is out of the fight in the same way.")),
        ruling(_("Leaving is free. Who returns must wait like one who gets up (A3).")),
    ),
    rule(
        "G6",
        _("Shields"),
        ruling(
            _(
                "A shield takes a hand, is no weapon, and does not wear. Its bonus adds to every "
                "defence but a dodge."
            )
        ),
    ),
    rule(
        "G7",
        _("Taking from others"),
        ruling(
            _(
                "You may take from a companion who is down, as from the stash. The GM may move "
                "any item from anyone to anyone, at no cost."
            )
        ),
    ),
)
