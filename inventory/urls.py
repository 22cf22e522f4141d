from django.urls import path

from sns_site.rules.actions.appraise import Appraise
from sns_site.rules.actions.salvage import Salvage
from sns_site.rules.wording.event_kinds import Field

from .views import catalogue, gear, handing_out, items, spreadsheet

urlpatterns = [
    path("gear/", gear.gear, name="gear"),
    path("gear/<slug:who>/", gear.gear, name="gear"),
    path("gear/<slug:who>/print/", gear.printable, name="printable"),
    path("gear/<slug:who>/aid/", gear.care, name="first-aid"),
    path("gear/<slug:who>/use/<slug:item_id>/", gear.care, name="use-item"),
    path("items/<slug:holder>/add/", handing_out.add_item, name="add-item"),
    path("items/<slug:holder>/own/", items.own_item, name="own-item"),
    path("items/<slug:holder>/<slug:item_id>/", items.item, name="item"),
    path("items/<slug:holder>/<slug:item_id>/move/", items.move, name="move-item"),
    path("items/<slug:holder>/<slug:item_id>/edit/", items.edit_item, name="edit-item"),
    path(
        "items/<slug:holder>/<slug:item_id>/wear/",
        items.edit_item,
        {"only": Field.WEAR},
        name="correct-wear",
    ),
    *(
        path(
            f"items/<slug:holder>/<slug:item_id>/{name}/<slug:who>/",
            items.roll_with_modifier,
            {"command": command},
            name=name,
        )
        for name, command in (("appraise", Appraise), ("salvage", Salvage))
    ),
    path("rest/", gear.rest, name="rest"),
    path("catalogue/", catalogue.index, name="catalogue"),
    path("catalogue/import/", spreadsheet.upload, name="import-catalogue"),
    path("catalogue/export/", spreadsheet.download, name="export-catalogue"),
    path("catalogue/carriers/", catalogue.correct_carriers, name="correct-carriers"),
    path("catalogue/new/", catalogue.edit, name="new-entry"),
    path("catalogue/<int:entry_id>/", catalogue.edit, name="edit-entry"),
    path("catalogue/<int:entry_id>/delete/", catalogue.delete, name="delete-entry"),
]
