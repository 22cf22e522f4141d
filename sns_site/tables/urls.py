from django.urls import include, path

from .views import joining, preferences, seats, table

at_table = [
    path("do/", table.press, name="press"),
    path("menu/", table.menu, name="menu"),
    path("log/", table.log, name="log"),
    path("log/all/", table.whole_log, name="whole-log"),
    path("log/all/<int:before>/", table.whole_log, name="whole-log"),
    path("choose/", joining.choose_again, name="choose-again"),
    path("waiting/", joining.waiting, name="waiting"),
    path("carry-on/", joining.carry_on, name="carry-on"),
    path("invite/", seats.invite, name="invite"),
    path("joining/", seats.set_joining, name="set-joining"),
    path("back-in/", seats.let_back_in, name="let-back-in"),
    path("requests/<int:request_id>/", seats.decide, name="decide"),
    path("seats/<slug:seat>/link/", seats.show_link, name="show-link"),
    path("seats/<slug:seat>/renew/", seats.renew_link, name="renew-link"),
    path("seats/<slug:seat>/dice/", seats.set_dice, name="set-dice"),
    path("seats/<slug:seat>/leave/", joining.give_back, name="give-back"),
    path("devices/<int:number>/remove/", seats.remove_device, name="remove-device"),
]

urlpatterns = [
    path("j/", joining.join, name="join"),
    path("j/<slug:code>/", joining.join, name="join"),
    path("s/<slug:secret>/", joining.seat_link, name="seat-link"),
    path("preferences/", preferences.keep_preferences, name="preferences"),
    path("t/<slug:table>/", include(at_table)),
]
