"""The table's options as they stand, kept current on the rules page."""

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import word

from ..forms.options import OptionsForm


class Switch(Struct, frozen=True):
    label: str
    hint: str
    on: bool


class PresentOptions(Fragment, frozen=True):
    template = "combat/rules_options.html"

    switches: tuple[Switch, ...]
    lists: tuple[tuple[str, tuple[str, ...]], ...]
    change: Button | None


def present_options(scene: Scene) -> PresentOptions:
    """Read off the GM's form, so that the page shows just what can be changed."""
    values = [(field, field.value()) for field in OptionsForm(None, scene.view).visible_fields()]
    change = Button(label=_("Change"), dialog=url("options", scene.table), style="small")
    return PresentOptions(
        tuple(Switch(str(f.label), str(f.help_text), v) for f, v in values if isinstance(v, bool)),
        tuple((str(f.label), tuple(word(v).splitlines())) for f, v in values if isinstance(v, str)),
        change if scene.gm else None,
    )
