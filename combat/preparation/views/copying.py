"""The dialog that copies from another of the GM's tables."""

from contextlib import nullcontext

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from inventory.catalogue import CatalogueFull
from sns_site.rules.presets import PRESETS
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.access.seating import tables_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.views.responses import dialog, get_or_post, notice

from ..copying import Copy
from ..library import LibraryFull


@get_or_post
@gm_only
def copy_from(caller: Caller, source: str) -> HttpResponse:
    others = tables_of(caller.browser, as_gm=True).exclude(pk=caller.table)
    other = get_object_or_404(others, pk=source)
    ours, theirs = caller.view.preset, PRESETS[current(source).state.rules]
    same_scale = type(ours.resolution) is type(theirs.resolution)
    unit, posted = ours.clock.unit, caller.request.POST
    replacing = posted.getlist("replace") if same_scale else []
    try:
        with caller.locked() if posted else nullcontext():
            copy = Copy(source, caller.table, unit, same_clock=unit == theirs.clock.unit)
            shown = copy.fingerprint()
            if confirmed := posted.get("previewed") == shown:
                copy.save(replacing)
    except (CatalogueFull, LibraryFull) as full:
        return notice(str(full))
    previews = copy.previews(ours)
    new = sum(each.new_count for each in previews.values())
    differing = {kind: len(each.differing) for kind, each in previews.items()}
    if confirmed:
        changed = sum(count for kind, count in differing.items() if kind in replacing)
        counts = {"new": new, "changed": changed, "kept": sum(differing.values()) - changed}
        return dialog(caller, "combat/preparation/copied.html", counts)
    context = {
        "other": other,
        "other_rules": None if same_scale else theirs.label,
        "retimed": bool(copy.retimed),
        "previews": previews,
        "headings": {
            "enemies": _("Enemy library"),
            "encounters": _("Encounters"),
            "items": _("Item catalogue"),
        },
        "can_copy": new or (same_scale and any(differing.values())),
        "outdated": "previewed" in posted,
        "fingerprint": shown,
    }
    return dialog(caller, "combat/preparation/copy.html", context)
