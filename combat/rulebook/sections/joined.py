from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section

JOINED = section(
    "M",
    _("Contests on the tick clock"),
    {Feature.TICKS, Feature.CONTEST},
    rule(
        "M1",
        _("Costs"),
        ruling(
            _(
                "All modes cost the same IP (T5). The second weapon's attack (C7) is free, "
                "out of turn, until you are next due. Losing an action (C5) delays you by "
                "your base cost, besides what your answer cost."
            )
        ),
    ),
    rule(
        "M2",
        _("Several shots"),
        ruling(
            _(
                "You answer all that one attack fires at you just once. Defending costs "
                "{defence_ip} IP and gives you a die against each shot. Discipline is rolled "
                "once, against the sum of the damage."
            )
        ),
    ),
    rule(
        "M3",
        _("Taking the hit"),
        ruling(
            _(
                "Your attribute die, divided by {taken_divisor} and rounded down, stands in for"
                " your roll, and the attacker wins by at least {least_margin}. An aimed hit has"
                " its effect, but cannot cripple you or take you out."
            )
        ),
    ),
)
