"""Repair and salvage as buttons: with their preview, or with what is missing and who has it."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sns_site.rules.commands import Appraise, Repair, Salvage
from sns_site.rules.fighters import Fighter
from sns_site.rules.items import Item, material_name
from sns_site.rules.limits import Id
from sns_site.rules.refusals import Refused
from sns_site.rules.view import View
from sns_site.rules.workshop import APPRAISAL_THRESHOLD, Bench, find_part, find_tool
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.words import reason, say, word


def workers(view: View, holder: Id) -> list[Fighter]:
    """The viewer's characters who could work on this holder's things, the holder first."""
    able = [f for f in view.played() if not f.down and (f.id == holder or f.is_companion)]
    return sorted(able, key=lambda fighter: fighter.id != holder)


def repair_button(view: View, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(view, _("Repair"), worker, holder)
    command = Repair(who=worker.id, item=item.id, owner=holder)
    return _bench_button(view, label, command, item, _("To repair it, this is missing: {}"))


def salvage_button(view: View, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(view, _("Salvage"), worker, holder)
    command = Salvage(who=worker.id, item=item.id, owner=holder)
    return _bench_button(view, label, command, item, _("To salvage it, this is missing: {}"))


def _bench_button(
    view: View, label: str, command: Repair | Salvage, item: Item, lacking: str
) -> Button:
    repairing = isinstance(command, Repair)
    set_up = Bench.for_repair if repairing else Bench.for_salvage
    try:
        bench = set_up(view.state, view.state.fighters[command.who], item)
    except Refused as refusal:
        return Button(label=label, hint=reason(refusal))
    if missing := ", ".join(_missing(view, bench, needs_part=repairing)):
        return Button(label=label, hint=lacking.format(missing))
    outcome = bench.repair_effect() if repairing else bench.expected_yield()
    return Button(label=label, command=encoded(command), hint=say(outcome))


def appraise_button(view: View, worker: Fighter, holder: Id, item: Item) -> Button:
    label = worker_label(view, _("Appraise"), worker, holder)
    if view.state.fight:
        return Button(label=label, hint=_("Not during a fight."))
    if worker.id in item.appraised_by:
        return Button(label=label, hint=_("{name} has tried already.").format(name=worker.name))
    hint = _("d{sides} + {skill} against {threshold}").format(
        sides=worker.wits, skill=worker.skills.trade, threshold=APPRAISAL_THRESHOLD
    )
    command = Appraise(who=worker.id, item=item.id, owner=holder)
    return Button(label=label, command=encoded(command), hint=hint)


Offer = Callable[[View, Fighter, Id, Item], Button]


def best(offer: Offer, view: View, able: list[Fighter], holder: Id, item: Item) -> Button | None:
    """The first worker's button that would work, or else the first worker's reason."""
    first = None
    for worker in able:
        button = offer(view, worker, holder, item)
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
    if needs_part and bench.part is None:
        part = f"1 {word(material_name(bench.material))}"
        yield lacking(part, lambda f: find_part(f.items, bench.material))
