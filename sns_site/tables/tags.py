"""Template tags that every template may use."""

from io import BytesIO

import segno
from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from .live.pages import LivePage
from .words import signed, word

LONGEST_ENDING = 3

register = template.Library()
register.filter(word)
register.filter(signed)


@register.simple_tag(takes_context=True)
def region(context: Context, name: str) -> SafeString:
    """Show a region, and have the page's socket keep it current."""
    page: LivePage = context["page"]
    return page.show(name)


@register.filter
def qr_code(url: str) -> SafeString:
    svg = BytesIO()
    options = {"xmldecl": False, "omitsize": True, "svgclass": "qr", "light": "#fff", "border": 3}
    segno.make_qr(url).save(svg, kind="svg", **options)
    return mark_safe(svg.getvalue().decode())


@register.filter
def spaced_code(code: str) -> str:
    return f"{code[:3]}-{code[3:]}"


@register.filter
def clippable(name: str) -> SafeString:
    """A name that gives up its middle when it lacks room, and never the number at its end."""
    stem, _space, ending = name.rpartition(" ")
    if stem and len(ending) <= LONGEST_ENDING:
        return format_html('<b class="name"><span>{}</span> {}</b>', stem, ending)
    return format_html('<b class="name"><span>{}</span></b>', name)
