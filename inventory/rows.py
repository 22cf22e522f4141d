"""Items as rows of a list, each with what one would most likely do with it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from sns_site.rules.actions.appraise import RevealWear
from sns_site.rules.actions.equip import Equip
from sns_site.rules.actions.hand_over import Take
from sns_site.rules.actions.reload import Reload, Unload
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item, Kind
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import STASH
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Button, Listing, ListItem, encoded
from sns_site.tables.live.offers import PriceList, offer
from sns_site.tables.live.scene import Scene

from .care import use_button
from .labels import describe, item_name
from .workbench import (
    Workbench,
    appraise_all_button,
    appraise_button,
    best,
    repair_button,
    worker_label,
    workers,
)

_KIND_ORDER = {kind: place for place, kind in enumerate(Kind)}


class Row(ListItem, frozen=True, kw_only=True):
    template = "inventory/row.html"

    table: str
    holder: Id
    id: Id
    subject: Id
    name: str
    count: int
    description: str
    tags: tuple[tuple[str, str], ...]
    wear: tuple[int, int] | None
    may_correct: bool
    buttons: tuple[Button, ...]
    obstacle: str


class Rows(Listing, frozen=True):
    template = "inventory/rows.html"

    title: str
    empty: str
    buttons: tuple[Button, ...] = ()


def actor_of(view: View, subject: Id) -> Fighter | None:
    """Who takes from the stash on this page: its fighter if the viewer plays it, else their own."""
    return next(iter(workers(view, subject)), None)


def appraise_all(scene: Scene, holder: Id) -> list[Button]:
    """For the first of the viewer's characters who has something left to try there."""
    able = workers(scene.view, scene.subject if holder == STASH else holder)
    buttons = (appraise_all_button(scene.view, worker, holder) for worker in able)
    return list(islice(filter(None, buttons), 1))


def shown_wear(view: View, item: Item) -> tuple[int, int] | None:
    known = item.wear_known or view.viewer.gm
    return (item.wear, item.wear_limit) if known and view.preset.wears and item.shows_wear else None


def tidy(items: Iterable[Item]) -> list[Item]:
    def place(item: Item) -> tuple[bool, int, str]:
        return item.destroyed, _KIND_ORDER[item.kind], item_name(item).casefold()

    return sorted(items, key=place)


def rows_of(scene: Scene, holder: Id, items: Iterable[Item]) -> tuple[Row, ...]:
    view, preset = scene.view, scene.view.preset
    owner = view.state.fighters.get(holder)
    actor = actor_of(view, scene.subject)
    bench = Workbench(view)
    able = workers(bench.view, scene.subject if holder == STASH else holder)
    rows = []
    for item in items:
        # What cannot be done now is left out; the top of the page says why.
        buttons = [b for b in _handling(view, bench.prices, owner, actor, item) if b.command]
        if item.can_be_used and owner and owner.active and view.viewer.plays(owner):
            buttons.insert(0, use_button(scene.table, owner, item))
        work = _work(bench, able, holder, item) if preset.wears else None

        if work and work.command:
            buttons.insert(0, work)
        if view.viewer.gm and not item.wear_known:
            buttons.insert(
                0, Button(label=_("Reveal"), command=encoded(RevealWear(holder, item.id)))
            )
        rows.append(
            Row(
                element=f"item-{item.id}",
                table=scene.table,
                holder=holder,
                id=item.id,
                subject=scene.subject,
                name=item_name(item),
                count=item.count,
                description=describe(item, preset),
                tags=tuple(item_tags(view, owner, item)),
                wear=shown_wear(view, item),
                may_correct=view.viewer.gm,
                buttons=tuple(buttons),
                obstacle=work.hint if work and not work.command else "",
            )
        )
    return tuple(rows)


def _work(bench: Workbench, able: list[Fighter], holder: Id, item: Item) -> Button | None:
    if not item.wear_known:
        return None if bench.view.viewer.gm else best(appraise_button, bench, able, holder, item)
    if item.wear and not item.destroyed:
        return best(repair_button, bench, able, holder, item)
    return None


def _handling(
    view: View, prices: PriceList, owner: Fighter | None, actor: Fighter | None, item: Item
) -> Iterator[Button]:
    if owner is None or (owner.down and owner.is_companion):
        if actor:
            take = Take(who=actor.id, item=item.id, owner=owner.id if owner else STASH)
            yield prices.offer(take, worker_label(view, _("Take"), actor, STASH))
    elif not view.viewer.plays(owner):
        return
    elif item.destroyed:
        if item.can_be_unloaded:
            yield prices.offer(Unload(who=owner.id, item=item.id), _("Unload"))
    elif item.equipped:
        if item.needs_reloading:
            yield offer(view, Reload(who=owner.id, turn=owner.turn.id, weapon=item.id), _("Reload"))
    elif item.can_be_equipped and item.kind is not Kind.GRENADE:
        label = _("Take in hand") if item.takes_a_hand else _("Put on")
        yield prices.offer(Equip(who=owner.id, item=item.id), label)


def item_tags(view: View, owner: Fighter | None, item: Item) -> Iterator[tuple[str, str]]:
    if item.equipped and item.takes_a_hand:
        yield _("in both hands") if item.hands == 2 else _("in hand"), ""
    elif item.equipped:
        yield _("worn"), ""
    if item.destroyed:
        yield _("destroyed"), "bad"
    elif item.jammed:
        yield _("jammed"), "bad"
    if item.magazine:
        yield f"{item.loaded}/{item.magazine}", ""
    if owner and item.ammo and item.magazine:
        spare = sum(stack.count for stack in owner.items if stack.is_ammunition_for(item))
        text = _("{count} spare: {ammo}").format(count=spare, ammo=item.ammo)
        yield text, "" if spare or not item.equipped else "bad"
    if not item.wear_known:
        yield _("unknown to players") if view.viewer.gm else _("state unknown"), ""
    elif item.kind is Kind.ARMOUR and 0 < item.present_protection < item.protection:
        yield _("protection now {value}").format(value=item.present_protection), "bad"
