from django.utils.translation import gettext_noop as _

from sns_site.rules.protocols import Feature

from .. import grids
from ..parts import rule, ruling, section, stated

ROUNDS = section(
    "R",
    _("The round clock"),
    {Feature.ROUNDS},
    rule(
        "R1",
        _("Rounds"),
        stated(
            _(
                "Danger is played in rounds, each a few seconds long. The first attack roll "
                "opens the first round."
            )
        ),
        ruling(
            _(
                "The GM can open it too, and closes each round and the fight. Before the "
                "first round, everything is free."
            )
        ),
    ),
    rule(
        "R2",
        _("Actions"),
        stated(
            _(
                "You have {actions_per_round} actions a round, to spend together or one by one."
                " There is no turn order, and nothing carries over."
            )
        ),
    ),
    rule(
        "R3",
        _("Costs"),
        stated(_("Most things cost one action. Trifles are free, and lengthy work costs more.")),
        ruling(
            _(
                "In actions, an attack costs {attack_actions}, a reload {reload_actions} and a "
                "change of weapons {handling_actions}. The GM keeps the list of all others."
            )
        ),
        figures=grids.ACTIONS,
    ),
    rule(
        "R4",
        _("One attack"),
        stated(_("Of your actions in a round, {attacks_per_round} can be an attack.")),
        ruling(_("While you have actions left, another is refused.")),
    ),
    rule(
        "R5",
        _("Out of actions"),
        stated(
            _(
                "Whatever costs an action now fails. An attack hits nothing, but you roll it "
                "and risk wear."
            )
        ),
        ruling(_("It spends ammunition too, so you are asked first.")),
    ),
    rule(
        "R6",
        _("Long actions"),
        stated(
            _(
                "What you cannot finish this round continues in the next, unless you are "
                "interrupted."
            )
        ),
        ruling(
            _(
                "It takes your new actions first and works once it is paid off. If the GM "
                "interrupts it, you get nothing back."
            )
        ),
    ),
    rule(
        "R7",
        _("Defence"),
        ruling(
            _(
                "You always defend, at no cost. If you lose an action (C5) and have none, it "
                "is the first thing taken from your next round."
            )
        ),
    ),
)
