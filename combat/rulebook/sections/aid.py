from combat.rulebook.parts import rule, ruling, section, stated
from sns_site.rules.protocols import Feature
from sns_site.rules.wording.labels import gettext_noop as _

AID = section(
    "A",
    _("Aid and checks"),
    set(),
    rule(
        "A1",
        _("First aid"),
        stated(
            _("First aid restores a point of health for each success in Medicine."), Feature.POOLS
        ),
        ruling(_("First aid restores as much health as your Medicine, unrolled."), Feature.CONTEST),
        ruling(_("It takes base + {aid_ip} IP."), Feature.TICKS),
        ruling(_("In actions, it costs {aid_actions}."), Feature.ROUNDS),
        ruling(
            _(
                "You give it to yourself or to anyone in reach who is hurt. If it heals at all, "
                "it ends the conditions that cost health, and helps no more until the next wound."
            )
        ),
    ),
    rule(
        "A2",
        _("Using an item"),
        ruling(
            _(
                "An item may heal, or grant a condition. You use it on yourself or on anyone in "
                "reach, and one piece is gone."
            )
        ),
        ruling(_("It takes base + {use_ip} IP."), Feature.TICKS),
        ruling(_("In actions, it costs {use_actions}."), Feature.ROUNDS),
    ),
    rule(
        "A3",
        _("When help arrives"),
        ruling(
            _(
                "Both work at their end, and use nothing up if they are no longer possible then. "
                "Outside a fight they are free. Who is down and regains health gets up."
            )
        ),
        ruling(_("They are then due after their base cost."), Feature.TICKS),
        ruling(_("They then have no actions until the next round."), Feature.ROUNDS),
        ruling(_("With no focus left, they stay down."), Feature.POOLS),
    ),
    rule(
        "A4",
        _("Resting"),
        stated(_("A day of rest restores a d{rest_die} of health.")),
        ruling(_("The GM may grant a fixed amount instead, or a full recovery.")),
    ),
    rule(
        "A5",
        _("Checks"),
        ruling(_("A check is a roll of any skill, also one that the table has added. It is free.")),
        ruling(_("Roll the skill as a pool, and count the successes."), Feature.POOLS),
        ruling(_("Roll your attribute die, and add the skill."), Feature.CONTEST),
        ruling(
            _("Discipline, Dexterity and Athletics are rolled as pools instead."),
            Feature.CONTEST,
            Feature.TICKS,
        ),
        ruling(
            _(
                "It passes if it reaches the number that the GM names. In an opposed check the "
                "higher result wins, and a tie changes nothing."
            )
        ),
    ),
)
