from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section, stated

POOLS = section(
    "P",
    _("Dice pools"),
    {Feature.POOLS},
    rule(
        "P1",
        _("Rolling"),
        stated(
            _(
                "Take a d{pool_die} for each level of the skill, add or remove dice for "
                "modifiers, and roll up to {max_pool}. Every {lowest_success} or more is a "
                "success."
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
