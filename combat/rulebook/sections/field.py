from django.utils.translation import gettext_noop as _

from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section

FIELD = section(
    "F",
    _("The field"),
    set(),
    rule(
        "F1",
        _("Places"),
        ruling(
            _(
                "On a field you have a place, in whole metres. There is no grid and no wall, and "
                "nobody stands in your way. Distances are straight lines, rounded to the nearest "
                "metre. Without a field they are typed."
            )
        ),
    ),
    rule(
        "F2",
        _("Reach"),
        ruling(
            _(
                "You reach whoever is within {reach} m, and that counts as contact. Each target "
                "has its own distance. A distance that is typed counts in place of them all, and "
                "the log says so."
            )
        ),
    ),
    rule(
        "F3",
        _("Walking on the field"),
        ruling(
            _(
                "You walk first (T8), and roll from where you arrive. Waiting lets you walk as "
                "far as your base cost would, and a free attack not at all."
            )
        ),
        needs=Feature.WALKING,
    ),
    rule(
        "F4",
        _("Walking up"),
        ruling(
            _(
                "For a blow, first aid or an item, you walk to the nearest point in reach by "
                "yourself, if the action's cost carries you that far."
            )
        ),
        needs=Feature.WALKING,
    ),
    rule(
        "F5",
        _("Sprinting to a point"),
        ruling(
            _(
                "Your successes in Athletics shorten what you pay for the way (T9). You cover it "
                "evenly as the clock runs, and a delay does not slow you. If you abandon it, go "
                "down or are placed by the GM, you stay where you are."
            )
        ),
        needs=Sprint,
    ),
    rule(
        "F6",
        _("Moving"),
        ruling(
            _(
                "Only a move changes your place. It covers up to {move_metres} m, and its cost "
                "in actions is {move_actions}."
            )
        ),
        needs=Feature.ROUNDS,
    ),
    rule(
        "F7",
        _("Neighbours and blasts"),
        ruling(
            _("Separate shots may go to those within {adjacent} m of the first target."),
            Feature.CONTEST,
        ),
        ruling(
            _(
                "A grenade is thrown at a spot, whose distance counts. It meets everyone within "
                "its blast, friends too: {blast} m, unless it names its own. You cannot throw it "
                "so near that it would meet you."
            )
        ),
    ),
    rule(
        "F8",
        _("Surprise"),
        ruling(_("If your side is surprised, you start later by your base cost."), Feature.TICKS),
        ruling(
            _("If your side is surprised, you cannot act before the second round."), Feature.ROUNDS
        ),
    ),
)
