from combat.rulebook.parts import rule, ruling, section
from sns_site.rules.protocols import Feature
from sns_site.rules.wording.labels import gettext_noop as _

TRADE = section(
    "S",
    _("Trade"),
    set(),
    rule(
        "S1",
        _("Money"),
        ruling(
            _(
                "Each fighter and the stash have a purse, and an item has a price when new. You "
                "may pay a companion, and put money into the stash's purse or take it out. Loot "
                "includes the money of fallen enemies."
            )
        ),
    ),
    rule(
        "S2",
        _("Traders"),
        ruling(
            _(
                "A trader asks {ask_percent} percent of the price, rounded up, and pays "
                "{pay_percent} percent, rounded down. The GM can change any price."
            )
        ),
        ruling(
            _(
                "The wear of each piece is rolled when it is stocked, and is unknown until "
                "appraised. It does not lower what a trader asks, but what a trader pays falls "
                "with the share of the maximum that is worn. You sell only what has a known wear."
            ),
            Feature.CONTEST,
        ),
        ruling(_("A weapon that you sell leaves its rounds with you.")),
    ),
    rule(
        "S3",
        _("Closing a deal"),
        ruling(
            _(
                "Goods and money change hands together or not at all. No purse goes below nothing, "
                "and nobody trades or pays during a fight."
            )
        ),
    ),
)
