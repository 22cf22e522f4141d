"""Repair and salvage as buttons: with their preview, or with what is missing and who has it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from sns_site.rules.actions.appraise import Appraise, AppraiseAll, untried
from sns_site.rules.actions.repair import Repair
from sns_site.rules.actions.salvage import Salvage
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.items import Item, Kind, material_name
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import STASH
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Refused
from sns_site.rules.workshop import Bench, find_tool, parts_of
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.live.offers import PriceList
from sns_site.tables.wording import reason, say, word


class Workbench:
    """What the buttons of one list of items share."""

    def __init__(self, view: View) -> None:
        self.prices = PriceList(view)
        self._view = view

    @cached_property
    def view(self) -> View:
        """With tools and parts alone, so that a long pack is searched for them just once."""

        def kit(items: tuple[Item, ...]) -> tuple[Item, ...]:
            return tuple(item for item in items if item.kind in (Kind.TOOL, Kind.PART))

        state = self._view.state
        fighters = {who: replace(f, items=kit(f.items)) for who, f in state.fighters.items()}
        return replace(self._view, state=replace(state, fighters=fighters, stash=kit(state.stash)))


def workers(view: View, holder: Id) -> list[Fighter]:
    """The viewer's characters who could work on this holder's things, the holder first."""
    able = [f for f in view.played() if f.active and (f.id == holder or f.is_companion)]
    return sorted(able, key=lambda fighter: fighter.id != holder)


def repair_button(at: Workbench, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(at.view, _("Repair"), worker, holder)
    command = Repair(who=worker.id, item=item.id, owner=holder)
    return _bench_button(at, label, command, item, _("To repair it, this is missing: {}"))


def salvage_button(at: Workbench, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(
        at.view, _("Salvage one") if item.count > 1 else _("Salvage"), worker, holder
    )
    command = Salvage(who=worker.id, item=item.id, owner=holder)
    return _bench_button(at, label, command, item, _("To salvage it, this is missing: {}"))


def _bench_button(
    at: Workbench, label: str, command: Repair | Salvage, item: Item, lacking: str
) -> Button:
    view, repairing = at.view, isinstance(command, Repair)
    set_up = Bench.for_repair if repairing else Bench.for_salvage
    try:
        bench = set_up(view.state, view.state.fighters[command.who], item)
    except Refused as refusal:
        return Button(label=label, hint=reason(refusal))
    if missing := ", ".join(_missing(view, bench, needs_part=repairing)):
        return Button(label=label, hint=lacking.format(missing))
    outcome = bench.repair_effect() if repairing else bench.expected_yield()
    return at.prices.offer(command, label, say(outcome))


def appraise_button(at: Workbench, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(at.view, _("Appraise"), worker, holder)
    if at.view.state.fight:
        return Button(label=label, hint=_("Not during a fight."))
    if worker.id in item.appraised_by:
        return Button(label=label, hint=_("{name} has tried already.").format(name=worker.name))
    hint = _("d{sides} + {skill} against {threshold}").format(
        sides=worker.wits, skill=worker.skills.trade, threshold=at.view.state.house.appraisal_needed
    )
    command = Appraise(who=worker.id, item=item.id, owner=holder)
    return at.prices.offer(command, label, hint)


def appraise_all_button(view: View, worker: Fighter, holder: Id) -> Button | None:
    """Where there is more than one thing left for this worker to try."""
    count = 0 if view.state.fight else len(untried(worker, view.state.items_of(holder)))
    if count < 2:
        return None
    label = _("Appraise all") if holder != STASH else _("Appraise the stash")
    command = encoded(AppraiseAll(who=worker.id, owner=holder))
    return Button(label=worker_label(view, label, worker, holder), command=command, style="small")


Offer = Callable[[Workbench, Fighter, Id, Item], Button]


def best(offer: Offer, at: Workbench, able: list[Fighter], holder: Id, item: Item) -> Button | None:
    """The first worker's button that would work, or else the first worker's reason."""
    first = None
    for worker in able:
        button = offer(at, worker, holder, item)
        if button.command:
            return button
        first = first or button
    return first


def worker_label(view: View, action: str, worker: Fighter, holder: Id) -> str:
    """Names the worker, unless there is no doubt who it is."""
    obvious = worker.id == holder or view.viewer.fighters == {worker.id}
    return action if obvious else f"{action} ({worker.name})"


def _missing(view: View, bench: Bench, *, needs_part: bool) -> Iterator[str]:
    craft = bench.craft
    others = [f for f in view.state.fighters.values() if f.is_companion]

    def lacking(what: str, has_it: Callable[[Fighter], object]) -> str:
        names = [fighter.name for fighter in others if has_it(fighter)]
        text = ngettext("{what} ({names} has it)", "{what} ({names} have it)", len(names))
        return text.format(what=what, names=", ".join(names)) if names else what

    if bench.lacks_skill:
        skill = f"{word(craft.skill)} {craft.level}"
        yield lacking(skill, lambda f: f.skills[craft.skill] >= craft.level)
    if bench.lacks_tool:
        tool = _("a tool of level {level}").format(level=craft.tool)
        yield lacking(tool, lambda f: find_tool(f.items, craft.tool))
    if needs_part and not bench.parts:
        part = f"{view.state.house.repair_parts} {word(material_name(bench.material))}"
        yield lacking(part, lambda f: parts_of(f.items, bench.material))
