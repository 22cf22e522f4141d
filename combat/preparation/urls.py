from django.urls import path

from .views import copying, encounters, library

urlpatterns = [
    path("add/", library.add, name="add"),
    path("prepare/", library.prepare, name="prepare"),
    path("prepare/copy/<slug:source>/", copying.copy_from, name="copy-from"),
    path("enemies/new/", library.new_enemy, name="new-enemy"),
    path("enemies/<int:pk>/delete/", library.delete_enemy, name="delete-enemy"),
    path("encounters/", encounters.start, name="encounters"),
    path("encounters/new/", encounters.edit, name="new-encounter"),
    path("encounters/<int:pk>/", encounters.edit, name="edit-encounter"),
    path("encounters/<int:pk>/delete/", encounters.delete, name="delete-encounter"),
    path("encounters/<int:pk>/add/", encounters.add_group, name="add-group"),
    path("encounters/board/", encounters.from_the_board, name="save-board"),
    path("groups/<int:pk>/", encounters.edit_group, name="edit-group"),
    path("groups/<int:pk>/delete/", encounters.delete_group, name="delete-group"),
]
