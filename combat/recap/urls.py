from django.urls import path

from . import views

urlpatterns = [
    path("", views.recap, name="recap"),
    path("<int:start>/", views.recap, name="recap"),
    path("<int:start>/<slug:markup>/", views.export, name="export-log"),
]
