"""The texts of notes. None is ever changed, so undo and copies of a sheet need only its key."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import State

from ..fields import MultilineField
from ..models import MAX_NOTE_TEXT, Note


class NoteField(MultilineField):
    def __init__(self, **options: Any) -> None:
        limit = format_lazy(gettext_lazy("Up to {limit} characters."), limit=MAX_NOTE_TEXT)
        options.setdefault("help_text", limit)
        options.setdefault("widget", forms.Textarea({"rows": 10}))
        super().__init__(max_length=MAX_NOTE_TEXT, required=False, **options)


def save_text(table_id: str, text: str) -> Id:
    """Returns the key, which nobody can guess. An empty text has an empty one."""
    if not text:
        return ""
    return Note.objects.create(table_id=table_id, key=secrets.token_hex(8), text=text).key


def texts_of(table_id: str, keys: Iterable[Id]) -> dict[Id, str]:
    notes = Note.objects.filter(table=table_id, key__in=set(keys)).order_by("key")
    return dict(notes.values_list("key", "text"))


def text_of(table_id: str, key: Id) -> str:
    return texts_of(table_id, [key]).get(key, "") if key else ""


def add_texts(table_id: str, texts: dict[Id, str]) -> None:
    notes = (Note(table_id=table_id, key=key, text=text) for key, text in texts.items())
    Note.objects.bulk_create(notes, ignore_conflicts=True)


def note_keys(holders: Iterable[Fighter | State]) -> set[Id]:
    keys: set[Id] = set()
    for holder in holders:
        others = note_keys(holder.fighters.values()) if isinstance(holder, State) else {holder.note}
        keys |= {holder.gm_note, *others}
    return keys - {""}


def copy_notes(source_id: str, target_id: str, sheets: Iterable[Fighter]) -> None:
    add_texts(target_id, texts_of(source_id, note_keys(sheets)))
