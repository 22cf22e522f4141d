from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from ..parts import rule, ruling, section

FIELD = section(
    "F",
    _("The field"),
    set(),
    rule(
        "F8",
        _("Surprise"),
        ruling(_("If your side is surprised, you start later by your base cost."), Feature.TICKS),
        ruling(
            _("If your side is surprised, you cannot act before the second round."), Feature.ROUNDS
        ),
    ),
)
