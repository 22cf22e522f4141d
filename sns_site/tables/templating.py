"""What every template may use."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from typing import Any, cast

import segno
from django.conf import settings
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream
from markupsafe import Markup

from sns_site.server.bundles import addresses, bundle

from .addresses import url
from .wording import signed, word

LONGEST_ENDING = 3


class Unindented(Extension):
    """Sends a space for each line break and its indentation."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == TOKEN_DATA
            yield token._replace(value=re.sub(r"\n\s*", " ", token.value)) if is_text else token


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    made = Environment(extensions=[Unindented], cache_size=-1, **options)
    made.globals = {
        "_": gettext,
        "bundle": bundle,
        "bundle_addresses": addresses,
        "language": get_language,
        "languages": settings.LANGUAGES,
        "static": static,
        "url": url,
    }
    made.filters |= {
        "clippable": clippable,
        "date": date_format,
        "qr_code": qr_code,
        "signed": signed,
        "spaced_code": spaced_code,
        "word": word,
    }
    return made


@cache
def templates() -> Environment:
    return cast(Jinja2, engines["jinja2"]).env


def compile_all() -> None:
    for name in templates().list_templates():
        templates().get_template(name)


def qr_code(link: str) -> Markup:
    svg = BytesIO()
    options = {"xmldecl": False, "omitsize": True, "svgclass": "qr", "light": "#fff", "border": 3}
    segno.make_qr(link).save(svg, kind="svg", **options)
    return Markup(svg.getvalue().decode())


def spaced_code(code: str) -> str:
    return f"{code[:3]}-{code[3:]}"


@lru_cache(maxsize=4096)
def clippable(name: str) -> Markup:
    """A name that gives up its middle when it lacks room, and never the number at its end."""
    stem, _space, ending = name.rpartition(" ")
    if stem and len(ending) <= LONGEST_ENDING:
        return Markup('<b class="name"><span>{}</span> {}</b>').format(stem, ending)
    return Markup('<b class="name"><span>{}</span></b>').format(name)
