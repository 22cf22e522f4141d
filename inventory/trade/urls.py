from django.urls import path

from . import views

urlpatterns = [
    path("purse/<slug:who>/", views.purse, name="purse"),
    path("stash-purse/", views.stash_money, name="stash-money"),
    path("stash-purse/<slug:who>/", views.stash_purse, name="stash-purse"),
    path("trader/", views.trader, name="trader"),
    path("trader/edit/", views.edit_trader, name="edit-trader"),
    path("trader/wares/<slug:item_id>/", views.ware, name="ware"),
    path("trader/<slug:who>/", views.trader, name="trader"),
    path("trader/<slug:who>/buy/<slug:item_id>/", views.buy, name="buy"),
    path("trader/<slug:who>/sell/<slug:holder>/<slug:item_id>/", views.sell, name="sell"),
]
