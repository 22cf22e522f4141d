from django.urls import path

from . import views
from .notices import views as notices

urlpatterns = [
    path("", views.thread, name="thread"),
    path("before/<int:before>/", views.thread, name="thread"),
    path("settings/", views.configure, name="by-post"),
    path("write/", views.write, name="write-post"),
    path("<int:post>/", views.edit, name="edit-post"),
    path("copy/", views.copy, name="forum-copy"),
    path("report/", views.report, name="report-progress"),
    path("progress/", views.progress, name="progress"),
    path("notices/", notices.overview, name="notices"),
    path("notices/push/", notices.push, name="push"),
    path("notices/webhook/", notices.webhook, name="webhook"),
    path("notices/mention/", notices.mention, name="mention"),
]
