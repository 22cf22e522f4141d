from django.urls import path

from . import views

urlpatterns = [
    path("", views.rules, name="rules"),
    path("options/", views.options, name="options"),
    path("save/", views.download, name="save-rules"),
    path("load/", views.upload, name="load-rules"),
    path("conditions/new/", views.condition, name="new-condition"),
    path("conditions/<int:place>/", views.condition, name="edit-condition"),
    path("house/<slug:key>/", views.house_rule, name="house-rule"),
]
