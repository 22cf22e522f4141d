from django.urls import include, path

from sns_site.rules.model.fighters import Side

from .views import copying, encounters, fight, fighters, preparation

urlpatterns = [
    path("", fight.fight, name="fight"),
    path("screen/", fight.screen, name="screen"),
    path("join.svg", fight.join_qr, name="join-qr"),
    path("draft/", fight.draft, name="draft"),
    path("act/", fight.act, name="act"),
    path("answer/<slug:who>/<slug:attack>/", fight.answer, name="answer"),
    path("supply/<slug:cue>/", fight.supply, name="supply"),
    path("roll/", fight.roll, name="roll"),
    path("shortcuts/", fight.shortcuts, name="shortcuts"),
    path("start/", fight.start, name="start"),
    path("fallen/", fight.clear_fallen, name="clear-fallen"),
    path("marker/", fight.add_marker, name="add-marker"),
    path("add/", preparation.add, name="add"),
    path("add/character/", fighters.new_fighter, {"side": Side.PARTY}, name="add-character"),
    path("add/enemy/", fighters.new_fighter, {"side": Side.ENEMIES}, name="add-enemy"),
    path("fighters/<slug:who>/", fighters.edit, name="fighter"),
    path("fighters/<slug:who>/condition/", fighters.add_condition, name="add-effect"),
    path("fighters/<slug:who>/set/<slug:field>/", fighters.correct, name="correct"),
    path("prepare/", preparation.prepare, name="prepare"),
    path("prepare/copy/<slug:source>/", copying.copy_from, name="copy-from"),
    path("enemies/new/", preparation.edit_enemy, name="new-enemy"),
    path("enemies/<int:pk>/", preparation.edit_enemy, name="edit-enemy"),
    path("enemies/<int:pk>/delete/", preparation.delete_enemy, name="delete-enemy"),
    path("encounters/", encounters.start, name="encounters"),
    path("encounters/new/", encounters.edit, name="new-encounter"),
    path("encounters/<int:pk>/", encounters.edit, name="edit-encounter"),
    path("encounters/<int:pk>/delete/", encounters.delete, name="delete-encounter"),
    path("encounters/<int:pk>/add/", encounters.add_group, name="add-group"),
    path("encounters/board/", encounters.from_the_board, name="save-board"),
    path("groups/<int:pk>/", encounters.edit_group, name="edit-group"),
    path("groups/<int:pk>/delete/", encounters.delete_group, name="delete-group"),
    path("odds/", include("combat.odds.urls")),
    path("recap/", include("combat.recap.urls")),
    path("rules/", include("combat.rulebook.urls")),
    path("trial/", include("combat.simulator.urls")),
]
