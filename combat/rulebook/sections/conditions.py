from combat.rulebook.parts import rule, ruling, section
from sns_site.rules.protocols import Feature
from sns_site.rules.wording.labels import gettext_noop as _

CONDITIONS = section(
    "E",
    _("Conditions"),
    set(),
    rule(
        "E1",
        _("What they do"),
        ruling(
            _(
                "A condition can change your attacks and your defences, and give cover against "
                "what is shot or thrown from beyond reach. It can hurt past armour, or heal, while "
                "you stand. It may end when you move. Several add up."
            )
        ),
        ruling(_("Attack and defence count in dice, and cover in successes."), Feature.POOLS),
        ruling(_("Cover comes off the roll, so it counts against the minimum."), Feature.CONTEST),
        ruling(
            _(
                "It can change your base cost too. Unless it says otherwise, the ticks between "
                "its changes of health are {every_ticks}."
            ),
            Feature.TICKS,
        ),
        ruling(
            _(
                "Unless it says otherwise, the rounds between its changes of health are "
                "{every_rounds}."
            ),
            Feature.ROUNDS,
        ),
        ruling(_("Each point of exhaustion takes {exhaustion_penalty} off attack and defence.")),
    ),
    rule(
        "E2",
        _("How long they last"),
        ruling(
            _(
                "A condition lasts until it is removed or, if it has a duration, until that or "
                "the fight is over. As time passes, sprinters advance first, then health changes, "
                "conditions run out, and actions finish. So you can bleed out before your turn."
            )
        ),
    ),
    rule(
        "E3",
        _("Taking cover"),
        ruling(_("Taking cover costs your base, and you may walk first."), Feature.TICKS),
        ruling(_("In actions, taking cover costs {cover_actions}."), Feature.ROUNDS),
        ruling(_("It gives you cover of {cover_pools}."), Feature.POOLS),
        ruling(_("It gives you cover of {cover_contest}."), Feature.CONTEST),
        ruling(
            _(
                "It counts at once, lasts until you move, and does not add up. The GM may rule "
                "that a fight has no cover to take."
            )
        ),
    ),
    rule(
        "E4",
        _("Secret conditions"),
        ruling(
            _(
                "Once rolled, a secret condition shows as a number with no name. Players' "
                "previews and odds leave it out."
            )
        ),
    ),
    rule(
        "E5",
        _("Crippled limbs"),
        ruling(
            _(
                "A crippled arm costs you a hand, and what no longer fits goes into your pack. "
                "On a crippled leg you cannot sprint, and your walks and moves are divided by "
                "{leg_divisor}, rounded down."
            )
        ),
    ),
)
