from django.urls import path, register_converter
from django.urls.converters import StringConverter

from sns_site.tables.sheets.stored_sheets import ID_PATTERN

from . import notes, stored, views


class StoredId(StringConverter):
    regex = ID_PATTERN


register_converter(StoredId, "stored")

urlpatterns = [
    # A stored sheet has one page in place of these two.
    path("gear/<stored:stored>/", stored.page, name="stored-gear"),
    path("sheet/<stored:stored>/", stored.page, name="stored-sheet"),
    path("sheet/<slug:who>/save/", stored.save_enemy, name="save-enemy"),
    path("sheet/", views.sheet, name="sheet"),
    path("sheet/<slug:who>/", views.sheet, name="sheet"),
    path("sheet/<slug:who>/check/", views.check, name="check"),
    path("sheet/<slug:who>/note/", notes.read, name="note"),
    path("sheet/<slug:who>/note/edit/", notes.edit, name="edit-note"),
    path("sheet/<slug:who>/gm-note/", notes.read, {"secret": True}, name="gm-note"),
    path("sheet/<slug:who>/gm-note/edit/", notes.edit, {"secret": True}, name="edit-gm-note"),
    path("note/", notes.read, {"secret": True}, name="gm-note"),
    path("note/edit/", notes.edit, {"secret": True}, name="edit-gm-note"),
    path("ask/", views.ask, name="ask-check"),
    path("own-skills/", views.own_list, {"option": "skills"}, name="own-skills"),
    path("counters/", views.own_list, {"option": "counters"}, name="counters"),
]
