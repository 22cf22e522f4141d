from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from .access.browsers import remember

Handler = Callable[[HttpRequest], HttpResponseBase]

# Older Safaris do not count a socket to the same host as 'self'.
POLICY = (
    "default-src 'none'; script-src {code}; style-src {code}; img-src 'self'; "
    "manifest-src 'self'; connect-src 'self' {socket}://{host}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def security_policy(request: HttpRequest, nonce: str = "") -> str:
    """Allows our own files, and inline code that carries the nonce."""
    code = f"'self' 'nonce-{nonce}'" if nonce else "'self'"
    socket = "wss" if request.is_secure() else "ws"
    return POLICY.format(code=code, socket=socket, host=request.get_host())


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def script_answers(get_response: Handler) -> Handler:
    """Let `taps.js` tell our answer from a proxy's, and leave it to follow a redirect itself."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Sns-Answer", "final")
        if "Sns-Tap" in request.headers and response.has_header("Location"):
            response.status_code = 200
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        return response

    return middleware


def page_policy(get_response: Handler) -> Handler:
    """Keep pages out of caches and foreign code out of pages, and renew the browser's cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", security_policy(request))
        response.setdefault("Cache-Control", "no-store")
        if request.path.startswith("/s/"):
            # An error page here must not pass the seat's secret on to what it loads.
            response["Referrer-Policy"] = "strict-origin"
        # A request from another site comes without the cookie, and must not replace it.
        if not is_htmx(request) and response.status_code < 400:
            remember(request, response)
        return response

    return middleware
