from django.urls import include, path

from sns_site.rules.model.fighters import Side

from .views import aftermath, fight, fighters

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
    path("wrap-up/", aftermath.wrap_up, name="wrap-up"),
    path("afflict/", fighters.afflict, name="afflict"),
    path("marker/", fight.add_marker, name="add-marker"),
    path("add/character/", fighters.new_fighter, {"side": Side.PARTY}, name="add-character"),
    path("add/enemy/", fighters.new_fighter, {"side": Side.ENEMIES}, name="add-enemy"),
    path("fighters/<slug:who>/", fighters.edit, name="fighter"),
    path("fighters/<slug:who>/condition/", fighters.add_condition, name="add-condition"),
    path("fighters/<slug:who>/set/<slug:field>/", fighters.correct, name="correct"),
    path("", include("combat.preparation.urls")),
    path("", include("combat.ready.urls")),
    path("", include("combat.sheet.urls")),
    path("", include("combat.pictures.urls")),
    path("post/", include("combat.post.urls")),
    path("recap/", include("combat.recap.urls")),
    path("rules/", include("combat.rulebook.urls")),
    path("trial/", include("combat.simulator.urls")),
]
