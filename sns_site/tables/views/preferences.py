"""A browser's theme and sound."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ..access.browsers import ONE_YEAR

CHOICES = {"theme": ("dark", "light"), "sound": ("on", "off")}


@require_POST
def keep_preferences(request: HttpRequest) -> HttpResponse:
    response = HttpResponse()
    for name, choices in CHOICES.items():
        if (value := request.POST.get(name, "")) in choices:
            response.set_cookie(name, value, ONE_YEAR, samesite="Lax")
    return response
