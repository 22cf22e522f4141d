from django.urls import path

from . import views

urlpatterns = [
    path("attack/", views.attack, name="attack-odds"),
    path("answers/", views.answers, name="answer-odds"),
]
