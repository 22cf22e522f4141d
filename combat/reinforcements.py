"""The GM's buttons for those who have not arrived yet."""

from django.utils.translation import gettext as _

from sns_site.rules.actions.join import BringIn
from sns_site.rules.model.events import Stack
from sns_site.rules.roster import waiting_groups
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.wording import word

from .preparation.wording import arrival_text


def reinforcement_buttons(view: View) -> list[Button]:
    """A button for each waiting group. A player's view has none."""
    return [
        Button(
            label=_("Bring in: {group}").format(
                group=word(Stack(first.joined_as or first.name, 1 + len(others)))
            ),
            command=encoded(BringIn(first.id)),
            hint=arrival_text(first.arrival.at if first.arrival else None, view.preset.clock.unit),
        )
        for first, *others in waiting_groups(view.state)
    ]
