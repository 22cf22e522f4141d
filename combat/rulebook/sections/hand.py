from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section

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
            Feature.TICKS,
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
            Feature.TICKS,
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
            Feature.TICKS,
            Feature.CONTEST,
        ),
    ),
)
