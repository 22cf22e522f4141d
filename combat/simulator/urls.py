from django.urls import path

from . import views

urlpatterns = [
    path("", views.trial, name="trial"),
    path("<int:pk>/", views.trial, name="trial"),
]
