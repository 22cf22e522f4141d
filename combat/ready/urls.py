from django.urls import path

from . import views

urlpatterns = [
    path("ready/", views.listing, name="ready"),
    path("ready/usual/", views.add_usual, name="usual-ready"),
    path("ready/new/", views.add, name="new-ready"),
    path("ready/<int:pk>/delete/", views.delete, name="delete-ready"),
    path("first-fight/", views.first_fight, name="first-fight"),
]
