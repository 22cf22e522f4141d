"""Adding a fighter, and everything about one that is at the table."""

from collections.abc import Iterator

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from inventory.labels import effect_label
from sns_site.rules.commands import Interrupt, Remove, RemoveEffect, Reveal, Set
from sns_site.rules.fighters import Fighter, Side
from sns_site.rules.limits import Id
from sns_site.rules.sayings import Field
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.offers import edit_obstacle
from sns_site.tables.views.responses import command_dialog, get_or_post, posted
from sns_site.tables.visits import Visit, gm_only, seated

from ..forms.dialogs import EffectForm
from ..forms.new_sheet import JoinForm
from ..forms.sheets import SheetForm, editable
from ..samples import blank_sheet


@get_or_post
@gm_only
def new_fighter(visit: Visit, side: Side) -> HttpResponse:
    preset = visit.view.preset
    form = JoinForm(posted(visit.request), visit.table, preset, blank_sheet(preset, side))
    title = _("New character") if side is Side.PARTY else _("New enemy")
    return command_dialog(visit, form, title, action=_("Add"))


@get_or_post
@seated
def edit(visit: Visit, who: Id) -> HttpResponse:
    fighter = visit.played(who)
    settings, data = editable(visit.view), posted(visit.request)
    if (obstacle := edit_obstacle(visit.view)) and data is None:
        paused = visit.view.state.fight and visit.view.state.fight.paused
        settings = [each for each in settings if each is Field.ANSWERS and not paused]
    form = SheetForm(data, fighter, settings)
    form.obstacle = obstacle
    return command_dialog(visit, form, fighter.name, buttons=_shortcuts(visit, fighter))


def _shortcuts(visit: Visit, fighter: Fighter) -> Iterator[Button]:
    who, args = fighter.id, [visit.table, fighter.id]
    yield Button(label=_("Gear"), link=url("gear", *args))
    if edit_obstacle(visit.view):
        return
    yield Button(label=_("+ Condition"), dialog=url("add-effect", *args))
    for effect in fighter.effects:
        label = _("End: {condition}").format(condition=effect_label(effect))
        yield Button(label=label, command=encoded(RemoveEffect(who=who, effect=effect.id)))
    if Field.CRIPPLED in visit.view.preset.fields:
        yield Button(label=_(Field.CRIPPLED.label), dialog=url("correct", *args, Field.CRIPPLED))
    if not visit.viewer.gm:
        return
    if fighter.hidden:
        yield Button(label=_("Reveal"), command=encoded(Reveal(who)))
    if fighter.turn.work:
        yield Button(label=_("Interrupt"), command=encoded(Interrupt(who)))
    label = _("Get up") if fighter.down else _("Mark down")
    yield Button(label=label, command=encoded(Set(who=who, down=not fighter.down)))
    label = _("Bring back") if fighter.parked else _("Park")
    yield Button(label=label, command=encoded(Set(who=who, parked=not fighter.parked)))
    yield Button(label=_("Remove"), command=encoded(Remove(who)), style="danger")


@get_or_post
@seated
def correct(visit: Visit, who: Id, field: str) -> HttpResponse:
    """One value, for the quickest way to change it."""
    fighter = visit.played(who)
    chosen = [each for each in (*editable(visit.view), Field.CRIPPLED) if each == field]
    if not chosen:
        raise Http404
    return command_dialog(visit, SheetForm(posted(visit.request), fighter, chosen), fighter.name)


@get_or_post
@seated
def add_effect(visit: Visit, who: Id) -> HttpResponse:
    fighter = visit.played(who)
    form = EffectForm(posted(visit.request), visit.view, who)
    return command_dialog(visit, form, fighter.name, action=_("Add"))
