"""What can be done with one item, and writing down another."""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from msgspec.structs import replace

from sns_site.rules.actions.appraise import Appraise
from sns_site.rules.actions.equip import Equip, Unequip
from sns_site.rules.actions.reload import Reload, Unload
from sns_site.rules.actions.salvage import Salvage
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item, Speed
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import STASH
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, seated
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button
from sns_site.tables.live.offers import edit_obstacle, offer
from sns_site.tables.sheets.stored_sheets import is_stored
from sns_site.tables.views.responses import (
    command_dialog,
    dialog,
    get_or_post,
    posted,
    run,
)

from ..care import use_button
from ..forms.items import (
    NOWHERE,
    PIECE_FIELDS,
    EditItemForm,
    ModifierForm,
    MoveForm,
    OwnItemForm,
    described_by,
    move_command,
)
from ..labels import describe_with_price, item_name
from ..spreadsheet.vocabulary import FIELDS
from ..workbench import (
    Workbench,
    appraise_button,
    best,
    repair_button,
    salvage_button,
    worker_label,
    workers,
)


def _find(caller: Caller, holder: Id, item_id: Id) -> Item:
    if holder != STASH:
        caller.open_sheet(holder)
    try:
        return caller.view.state.item(holder, item_id)
    except Refused:
        raise Http404 from None


def check_keeps(caller: Caller, holder: Id) -> None:
    """Players edit their own things, and the GM everyone's and the stash."""
    if holder != STASH:
        caller.played(holder)
    elif not caller.viewer.gm:
        raise PermissionDenied


@require_GET
@seated
def item(caller: Caller, holder: Id, item_id: Id) -> HttpResponse:
    view, found = caller.view, _find(caller, holder, item_id)
    owner = view.state.fighters.get(holder)
    keeps = view.viewer.plays(owner) if owner else view.viewer.gm
    able = workers(view, holder if owner else caller.request.GET.get("for", ""))
    buttons = list(_handling(view, caller.table, owner, found)) if owner and keeps else []
    if view.preset.wears and not is_stored(holder):
        buttons += _bench_work(caller, able, holder, found, may_salvage=keeps or not owner)
    if keeps and (found.wear_known or view.viewer.gm) and not edit_obstacle(view):
        edit = url("edit-item", caller.table, holder, item_id)
        buttons.append(Button(label=_("Edit"), dialog=edit, style="quiet"))
    context = {
        "holder": holder,
        "item": found,
        "name": item_name(found),
        "description": describe_with_price(view, found),
        "buttons": buttons,
        "moves": [
            (to, _move_button(view, holder, found, to, label))
            for to, label in _destinations(view, owner, found, able)
        ],
    }
    return dialog(caller, "inventory/item.html", context)


def _destinations(
    view: View, owner: Fighter | None, item: Item, able: list[Fighter]
) -> Iterator[tuple[Id, str]]:
    if not (view.viewer.plays(owner) if owner else view.viewer.gm):
        if owner is None or (owner.down and owner.is_companion):
            yield from ((taker.id, f"{_('Take')} ({taker.name})") for taker in able)
        return
    for other in view.state.fighters.values():
        if other is not owner and other.id in view.open_sheets:
            yield other.id, _("Give to {name}").format(name=other.name)
    if owner:
        if not is_stored(owner.id):
            yield STASH, _("Drop into the stash")
        if item.count > 1:
            yield owner.id, _("Split off")
    yield NOWHERE, _("Use up or discard")


def _move_button(view: View, holder: Id, item: Item, to: Id, label: str) -> Button:
    return offer(view, move_command(view.viewer, holder, item.id, to, 1), label)


def _handling(view: View, table: str, owner: Fighter, item: Item) -> Iterator[Button]:
    who, turn = owner.id, owner.turn.id
    equip = Equip(who=who, turn=turn, item=item.id)
    if item.can_be_unloaded:
        yield offer(view, Unload(who=who, turn=turn, item=item.id), _("Unload"))
    if item.can_be_used and not is_stored(who):
        yield use_button(table, owner, item)
    if item.destroyed or not item.can_be_equipped:
        return
    if item.equipped:
        if item.can_be_reloaded:
            yield offer(view, Reload(who=who, turn=turn, weapon=item.id), _("Reload"))
        yield offer(view, Unequip(who=who, turn=turn, item=item.id), _("Put away"))
    else:
        yield offer(view, equip, _("Take in hand") if item.takes_a_hand else _("Put on"))
        if item.is_weapon and any(
            w.hands + item.hands <= view.state.house.hands for w in owner.weapons
        ):
            yield offer(view, replace(equip, beside=True), _("Take as second weapon"))
    if item.is_weapon and item.speed is Speed.BASTARD:
        label = _("Grip with one hand") if item.two_hands else _("Grip with both hands")
        yield offer(view, replace(equip, two_hands=not item.two_hands), label)


def _bench_work(
    caller: Caller, able: list[Fighter], holder: Id, item: Item, *, may_salvage: bool
) -> Iterator[Button]:
    bench = Workbench(caller.view)

    def with_modifier(route: str, label: str, worker: Fighter) -> Button:
        form = url(route, caller.table, holder, item.id, worker.id)
        return Button(
            label=worker_label(bench.view, label, worker, holder), dialog=form, style="quiet"
        )

    if not item.wear_known:
        for worker in able:
            yield (button := appraise_button(bench, worker, holder, item))
            if button.command:
                yield with_modifier("appraise", _("Appraise with a modifier"), worker)
        return
    if item.wear and (repair := best(repair_button, bench, able, holder, item)):
        yield repair
    if may_salvage and able:
        offers = [(salvage_button(bench, worker, holder, item), worker) for worker in able]
        button, worker = next((each for each in offers if each[0].command), offers[0])
        yield button
        if button.command:
            yield with_modifier("salvage", _("Salvage with a modifier"), worker)


@get_or_post
@seated
def roll_with_modifier(
    caller: Caller, holder: Id, item_id: Id, who: Id, command: type[Appraise | Salvage]
) -> HttpResponse:
    found = _find(caller, holder, item_id)
    form = ModifierForm(
        posted(caller.request), command(who=caller.played(who).id, owner=holder, item=item_id)
    )
    action = _("Appraise") if command is Appraise else _("Salvage")
    return command_dialog(caller, form, item_name(found), action=action)


@require_POST
@seated
def move(caller: Caller, holder: Id, item_id: Id) -> HttpResponse:
    return run(caller, MoveForm(caller.request.POST, caller.viewer, holder, item_id))


@get_or_post
@seated
def edit_item(caller: Caller, holder: Id, item_id: Id, only: Field | None = None) -> HttpResponse:
    check_keeps(caller, holder)
    found = _find(caller, holder, item_id)
    fields = [only] if only else described_by(caller.view.preset, FIELDS + PIECE_FIELDS)
    if Field.EQUIPPED in fields and (holder == STASH or not caller.viewer.gm):
        fields.remove(Field.EQUIPPED)
    form = EditItemForm(posted(caller.request), caller.view, holder, found, fields)
    return command_dialog(caller, form, item_name(found))


@get_or_post
@seated
def own_item(caller: Caller, holder: Id) -> HttpResponse:
    return describe_item(caller, holder)


def describe_item(caller: Caller, holder: Id) -> HttpResponse:
    check_keeps(caller, holder)
    ready = holder != STASH and (caller.viewer.gm or not caller.view.state.fight)
    form = OwnItemForm(posted(caller.request), caller.view, holder, ready=ready)
    if not form.is_bound:
        form.bar(edit_obstacle(caller.view))
    return command_dialog(caller, form, _("New item"), action=_("Add"))
