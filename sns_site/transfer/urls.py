from django.urls import path

from . import views

urlpatterns = [
    path("import/", views.upload, name="import"),
    path("t/<slug:table>/export/", views.download, name="export"),
    path("t/<slug:table>/delete/", views.delete, name="delete-table"),
]
