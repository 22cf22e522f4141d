"""Reading and writing notes. A page asks for a text whenever its key changes."""

from contextlib import suppress

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from sns_site.rules.actions.note import SetNote
from sns_site.rules.model.limits import Id
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.access.callers import Caller, seated
from sns_site.tables.forms import BaseForm
from sns_site.tables.journal.storage import Unreadable
from sns_site.tables.models import MAX_NOTES, Checkpoint, Note
from sns_site.tables.sheets import stored_sheets
from sns_site.tables.sheets.notes import NoteField, note_keys, save_text, text_of
from sns_site.tables.views.responses import done, form_dialog, get_or_post, posted
from sns_site.tables.wording import reason


class NoteForm(BaseForm):
    was = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, key: Id, text: str, label: str) -> None:
        super().__init__(data, initial={"was": key, "text": text})
        self.fields["text"] = NoteField(label=label)


def _key(caller: Caller, who: Id | None, *, secret: bool) -> Id:
    if secret and not caller.viewer.gm:
        raise PermissionDenied
    if who is None:
        return caller.view.state.gm_note
    fighter = caller.open_sheet(who)
    return fighter.gm_note if secret else fighter.note


@require_GET
@seated
def read(caller: Caller, who: Id | None = None, *, secret: bool = False) -> HttpResponse:
    return HttpResponse(escape(text_of(caller.table, _key(caller, who, secret=secret))))


@get_or_post
@seated
def edit(caller: Caller, who: Id | None = None, *, secret: bool = False) -> HttpResponse:
    key = _key(caller, who, secret=secret)
    title = caller.played(who).name if who else caller.snapshot.name
    label = _("Notes for the GM alone") if secret else _("Notes, for all who can see this sheet")
    text = text_of(caller.table, key)
    form = NoteForm(posted(caller.request), key, text, label)
    if form.is_valid():
        written, was = form.cleaned_data["text"], form.cleaned_data["was"]
        try:
            if written != text:
                with caller.locked():
                    _make_room(caller.table)
                    new_key = save_text(caller.table, written)
                    caller.submit(SetNote(who=who, secret=secret, key=new_key, was=was))
        except Refused as refusal:
            form.add_error(None, reason(refusal))
            form.data = {"text": written, "was": key}
        else:
            return done()
    return form_dialog(caller, form, title)


def _make_room(table_id: str) -> None:
    """When the table is full of texts, drop those that no sheet has and no undo can bring back."""
    notes = Note.objects.filter(table=table_id)
    if notes.count() < MAX_NOTES:
        return
    needed = note_keys(row.sheet for row in stored_sheets.all_of(table_id))
    for checkpoint in Checkpoint.objects.filter(table=table_id).iterator(chunk_size=20):
        with suppress(Unreadable):
            needed |= note_keys([checkpoint.unpack()])
    notes.exclude(key__in=needed).delete()
    if notes.count() >= MAX_NOTES:
        raise Refused(Reason.TOO_MANY, limit=MAX_NOTES)
