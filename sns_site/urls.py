from django.urls import include, path
from django.views.i18n import set_language

from sns_site.tables.views import errors

urlpatterns = [
    path("t/<slug:table>/", include("combat.urls")),
    path("t/<slug:table>/", include("inventory.urls")),
    path("t/<slug:table>/", include("inventory.trade.urls")),
    path("", include("sns_site.tables.urls")),
    path("", include("sns_site.transfer.urls")),
    path("", include("sns_site.home.urls")),
    path("language/", set_language, name="set-language"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
