"""Adding a fighter, and everything about one that is at the table."""

from collections.abc import Iterator

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from sns_site.rules.actions.condition import RemoveCondition
from sns_site.rules.actions.edit import Set
from sns_site.rules.actions.fight import Interrupt
from sns_site.rules.actions.join import Remove, Reveal
from sns_site.rules.actions.leave import Return, Withdraw
from sns_site.rules.model.fighters import Fighter, Out, Side
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.addresses import url
from sns_site.tables.condition_labels import condition_effects, condition_label
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.offers import edit_obstacle, offer
from sns_site.tables.sheets.scales import usual_character
from sns_site.tables.sheets.stored_sheets import is_stored
from sns_site.tables.views.responses import command_dialog, get_or_post, posted

from ..forms.conditions import AddConditionForm, AfflictForm
from ..forms.new_sheet import JoinForm
from ..forms.sheets import SheetForm, editable, own_values
from ..samples import blank_sheet


@get_or_post
@gm_only
def new_fighter(caller: Caller, side: Side) -> HttpResponse:
    preset = caller.view.preset
    blank = usual_character(preset) if side is Side.PARTY else blank_sheet(preset, side)
    form = JoinForm(posted(caller.request), caller.table, caller.view, blank)
    title = _("New character") if side is Side.PARTY else _("New enemy")
    return command_dialog(caller, form, title, action=_("Add"))


@get_or_post
@seated
def edit(caller: Caller, who: Id) -> HttpResponse:
    fighter = caller.played(who)
    settings, own, data = editable(caller.view), own_values(caller.view), posted(caller.request)
    if (obstacle := edit_obstacle(caller.view)) and data is None:
        paused = caller.view.state.fight and caller.view.state.fight.paused
        settings = [each for each in settings if each is Field.ANSWERS and not paused]
        own = ()
    form = SheetForm(data, caller.view, fighter, settings, own)
    form.obstacle = obstacle
    return command_dialog(caller, form, fighter.name, buttons=_shortcuts(caller, fighter))


def _shortcuts(caller: Caller, fighter: Fighter) -> Iterator[Button]:
    who, args = fighter.id, [caller.table, fighter.id]
    if not is_stored(who):
        yield Button(label=_("Sheet"), link=url("sheet", *args))
        yield Button(label=_("Gear"), link=url("gear", *args))
    yield Button(label=_("Token"), dialog=url("token", *args))
    yield from _leaving(caller.view, fighter)
    if edit_obstacle(caller.view):
        return
    yield Button(label=_("+ Condition"), dialog=url("add-condition", *args))
    for condition in fighter.conditions:
        yield Button(
            label=_("End: {condition}").format(condition=condition_label(condition)),
            hint=condition_effects(condition, caller.view),
            command=encoded(RemoveCondition(who=who, condition=condition.id)),
        )
    if fighter.crippled:
        yield Button(label=_(Field.CRIPPLED.label), dialog=url("correct", *args, Field.CRIPPLED))
    if not caller.viewer.gm or is_stored(who):
        return
    if fighter.hidden:
        yield Button(label=_("Reveal"), command=encoded(Reveal(who)))
    if fighter.turn.work:
        yield Button(label=_("Interrupt"), command=encoded(Interrupt(who)))
    label = _("Get up") if fighter.down else _("Mark down")
    yield Button(label=label, command=encoded(Set(who=who, down=not fighter.down)))
    label = _("Bring back") if fighter.parked else _("Park")
    yield Button(label=label, command=encoded(Set(who=who, parked=not fighter.parked)))
    yield Button(label=_("Keep in the library"), dialog=url("save-enemy", *args))
    yield Button(label=_("Remove"), command=encoded(Remove(who)), style="danger")


def _leaving(view: View, fighter: Fighter) -> Iterator[Button]:
    if fighter.out:
        yield offer(view, Return(fighter.id), _("Return to the fight"))
    elif view.state.fight and fighter.active:
        yield offer(view, Withdraw(who=fighter.id, how=Out.FLED), _("Flee"))
        yield offer(view, Withdraw(who=fighter.id, how=Out.SURRENDERED), _("Surrender"))


@get_or_post
@seated
def correct(caller: Caller, who: Id, field: str) -> HttpResponse:
    """One value, for the quickest way to change it."""
    fighter = caller.played(who)
    chosen = [each for each in (*editable(caller.view), Field.CRIPPLED) if each == field]
    own = [each for each in own_values(caller.view) if each.key == field]
    if not (chosen or own):
        raise Http404
    form = SheetForm(posted(caller.request), caller.view, fighter, chosen, own)
    return command_dialog(caller, form, fighter.name)


@get_or_post
@seated
def add_condition(caller: Caller, who: Id) -> HttpResponse:
    name = caller.played(who).name
    form = AddConditionForm(posted(caller.request), caller.view, who)
    return command_dialog(caller, form, name, template="combat/condition.html")


@get_or_post
@gm_only
def afflict(caller: Caller) -> HttpResponse:
    form = AfflictForm(posted(caller.request), caller.view)
    return command_dialog(caller, form, _("Hurt, heal or afflict"), template="combat/afflict.html")
