"""Saving prose, with an action or alone."""

import re

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from sns_site.rules.actions.base import Action, Command
from sns_site.rules.actions.charge import Charge
from sns_site.rules.actions.check import AskCheck, Check
from sns_site.rules.actions.fight import NextRound
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.undo import Supply
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.access.callers import Caller
from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.journal.writing import show_change
from sns_site.tables.live.log.entries import log_of

from .annex import unpack
from .forms import ProseField
from .models import MAX_DRAFT, MAX_POSTS, Post

# The GM's bookkeeping leaves a draft where it is.
_CARRY_PROSE = Action, AskCheck, Charge, NextRound, RollDice
_DRAFT = re.compile(rf"[0-9-]{{1,{MAX_DRAFT}}}")
_ASKED_BY_STEP = re.compile(r"q([0-9]{1,9})-[0-9]+")


def add_post(
    caller: Caller, table: Snapshot, text: str, author: Fighter | None, **more: bool
) -> None:
    """Save it after the table's latest step. The table must be locked. Raises `Refused`."""
    draft = caller.request.POST.get("draft", "")
    if is_posted(table.table, draft):
        return
    if Post.objects.filter(table=table.table).count() >= MAX_POSTS:
        raise Refused(Reason.PAST_A_LIMIT, cause=_("{limit} posts").format(limit=MAX_POSTS))
    Post.objects.create(
        table_id=table.table,
        version=table.version,
        fighter=author.id if author else "",
        author=author.name if author else "",
        text=text,
        time=timezone.now(),
        draft=draft if _DRAFT.fullmatch(draft) else "",
        **more,
    )
    show_change(table.table)


def is_posted(table_id: str, draft: str) -> bool:
    posts = Post.objects.filter(table=table_id)
    return bool(_DRAFT.fullmatch(draft)) and posts.filter(draft=draft).exists()


def attach_prose(caller: Caller, command: Command, snapshot: Snapshot, **_signal: object) -> None:
    """Save the prose that came with an action. If it is refused, so is the action."""
    if not unpack(snapshot.annex).by_post:
        return
    if isinstance(command, Supply):
        _follow_dice(command, snapshot)
    elif isinstance(command, _CARRY_PROSE) and (text := _prose_in(caller)):
        who = getattr(command, "who", None)
        author = None if caller.viewer.gm or not who else snapshot.state.fighters[who]
        secret = author is None and _is_secret(command, snapshot)
        add_post(caller, snapshot, text, author, to_step=True, secret=secret)


def _prose_in(caller: Caller) -> str:
    try:
        text: str = ProseField(required=False).clean(caller.request.POST.get("prose"))
    except forms.ValidationError as error:
        raise Refused(Reason.PAST_A_LIMIT, cause=" ".join(error.messages)) from None
    return text


def _is_secret(command: Command, after: Snapshot) -> bool:
    """Whether prose on the GM's command would tell players of what they cannot see."""
    doers = command.attackers if isinstance(command, Charge) else [getattr(command, "who", "")]
    named = {*doers, getattr(command, "target", "")}
    if any(fighter.hidden for who, fighter in after.state.fighters.items() if who in named):
        return True
    # A command that waits for a real die has no lines yet.
    if isinstance(command, Check) and command.secret:
        return True
    step = [entry for entry in after.log if entry.version == after.version]
    return bool(step) and not log_of(step, Viewer())


def _follow_dice(supply: Supply, after: Snapshot) -> None:
    """An action with real dice becomes a step once they have fallen. Its prose moves there."""
    asked = _ASKED_BY_STEP.fullmatch(supply.cue)
    if asked and after.history.undoable == after.version:
        posts = Post.objects.filter(table=after.table, version=asked[1], to_step=True)
        if posts.update(version=after.version):
            show_change(after.table)
