from django.utils.translation import gettext_noop as _

from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.protocols import Feature

from .. import grids
from ..parts import rule, ruling, section, stated

TICKS = section(
    "T",
    _("The tick clock"),
    {Feature.TICKS},
    rule(
        "T1",
        _("Start"),
        stated(
            _(
                "Your first tick is {start_factor} times a d{start_die} less your Reflexes, and"
                " no earlier than tick {first_tick}."
            )
        ),
        ruling(_("A latecomer adds that number to the present tick.")),
    ),
    rule(
        "T2",
        _("Base cost"),
        stated(
            _(
                "Actions are paid in initiative points (IP), one a tick. Your Reflexes set "
                "what they cost at base."
            )
        ),
        figures=grids.BASE_COSTS,
    ),
    rule(
        "T3",
        _("Acting"),
        stated(
            _(
                "When you act, your marker moves ahead by the cost, and the clock runs on to "
                "the nearest marker."
            )
        ),
        ruling(
            _(
                "The clock passes over the downed and only runs forward. A marker left behind "
                "it pays from the present tick."
            )
        ),
    ),
    rule(
        "T4",
        _("Ties"),
        stated(_("Fighters who share a tick are all due together.")),
        ruling(
            _(
                "Whoever is ready goes first. The list puts higher Reflexes first, then the "
                "party, then those who joined earlier."
            )
        ),
    ),
    rule(
        "T5",
        _("Attacking"),
        stated(_("An attack costs your base and the weapon's share.")),
        ruling(
            _(
                "Whatever you throw is priced as a thrown weapon. Name no target and you only "
                "pay: useful if all you want is the timeline."
            )
        ),
        figures=grids.WEAPON_COSTS,
    ),
    rule(
        "T6",
        _("Reload"),
        stated(_("Reloading takes base + {reload_ip} IP.")),
    ),
    rule(
        "T7",
        _("Tasks"),
        stated(_("For anything else the GM adds a modifier to your base.")),
        ruling(
            _(
                "A change of weapons costs base + {handling_ip} IP, and waiting as much as you "
                "choose. Every action takes at least {least_ip} IP."
            )
        ),
        figures=grids.TASKS,
    ),
    rule(
        "T8",
        _("Walking"),
        stated(
            _("While you do something, you may walk {walk_metres} m for each IP that it costs.")
        ),
        ruling(_("A defence and the handling of gear record no walk.")),
        needs=Feature.WALKING,
    ),
    rule(
        "T9",
        _("Sprint"),
        stated(
            _(
                "A sprint is an action of its own at {sprint_ip} IP a metre. Each success in "
                "Athletics carries you {sprint_metres} m farther."
            )
        ),
        ruling(_("You roll as you set off.")),
        needs=Sprint,
    ),
    rule(
        "T10",
        _("Being attacked"),
        stated(
            _(
                "Either defend or take the hit. Every defence pushes your marker on by "
                "{defence_ip} IP; your dice stay the same however often you defend."
            )
        ),
        ruling(
            _(
                "The clock stops until every attack that could hit is answered, even one "
                "whose attacker has fallen. Answer the oldest first, and before you act. If "
                "you go down, the rest lapse."
            )
        ),
        ruling(
            _(
                "You may set a standing answer. If it is to defend and you are not allowed "
                "to, you take the hit."
            )
        ),
    ),
    rule(
        "T11",
        _("Attacked while busy"),
        stated(
            _(
                "Take the hit, and roll Discipline: each success that you fall short of the "
                "damage delays you by {pain_ip} IP. Or defend for {defence_ip} IP, and roll "
                "Dexterity: with fewer than {dexterity_needed} successes you start over. With a"
                " rifle or a two-handed weapon you cannot defend and carry on."
            )
        ),
        ruling(
            _(
                "Nor can you in a sprint. Only damage that passes armour calls for "
                "Discipline. Starting over takes {defence_ip} IP and the whole cost from now, "
                "and never saves time."
            )
        ),
        ruling(
            _("You may also abandon the action and defend; you are then due in {defence_ip} ticks.")
        ),
        ruling(
            _(
                "You are busy while you reload, sprint or do a task, and these take effect at "
                "their end. An attack happens at once, so it never leaves you busy."
            )
        ),
    ),
    rule(
        "T12",
        _("Skill checks"),
        ruling(
            _(
                "Discipline, Dexterity and Athletics are rolled as pools: a d{pool_die} for "
                "each level, up to {max_pool}, and every {lowest_success} or more is a success."
            ),
            Feature.CONTEST,
        ),
    ),
    rule(
        "T13",
        _("Late defence"),
        ruling(
            _(
                "With this option, an attack on someone who is not busy waits until they are "
                "due, and the clock runs on meanwhile. If they then defend, they stay due: "
                "they act from the later tick, or pass for free."
            )
        ),
    ),
    rule(
        "T14",
        _("The GM moves the clock"),
        ruling(_("With this option, the clock stands still until the GM steps it on.")),
    ),
)
