from django.urls import path

from . import views

urlpatterns = [
    path("", views.first_page, name="home"),
    path("new/", views.new_table, name="new-table"),
    path("demo/", views.demo, name="demo"),
    path("t/<slug:table>/rename/", views.rename, name="rename-table"),
]
