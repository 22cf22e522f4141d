from django.urls import path

from . import views

urlpatterns = [
    path("p/<slug:picture>", views.serve, name="picture"),
    path("fighters/<slug:who>/token/", views.fighter_token, name="token"),
    path("backdrop/", views.backdrop, name="backdrop"),
    path("backdrop/upload/", views.upload_backdrop, name="upload-backdrop"),
]
