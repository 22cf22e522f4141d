"""Nothing in the interface may lack its German."""

import ast
import re
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.html import strip_tags
from django.utils.translation import gettext, override
from django.utils.translation.template import templatize
from jinja2 import Environment
from jinja2.ext import babel_extract

ROOT = Path(__file__).parents[1]
TEMPLATES = sorted(ROOT.glob("templates/**/*.html"))
SOURCES = [
    path for app in ("sns_site", "combat", "inventory") for path in (ROOT / app).rglob("*.py")
]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
SAME_IN_EVERY_LANGUAGE = ("sns-combat", "Markdown", "BBCode")
PLACEHOLDER = re.compile(r"\{\w*\}")


@pytest.fixture(scope="module")
def german():
    with (ROOT / "sns_site/locale/de/LC_MESSAGES/django.po").open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


def texts_in(method, code):
    found = extract(method, BytesIO(code.encode()), KEYWORDS)
    return {message for _line, message, _comments, _context in found}


def marked_texts():
    kinds = (("python", SOURCES), (babel_extract, TEMPLATES))
    return set().union(
        *(texts_in(method, path.read_text("utf-8")) for method, paths in kinds for path in paths)
    )


def test_makemessages_finds_every_text_of_the_templates():
    """It reads them as Django's own, and sees a `_("…")` only at the start of a `{{ }}`."""
    for path in TEMPLATES:
        source = path.read_text("utf-8")
        as_python = "\n".join(line.strip() for line in templatize(source).splitlines())
        assert texts_in("python", as_python) == texts_in(babel_extract, source), path


def test_the_catalogue_holds_exactly_the_marked_texts(german):
    assert marked_texts() == german.keys()


def test_every_text_is_translated_with_the_same_placeholders(german):
    for message in german.values():
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else None
        for english, translated in pairs or [(message.id, message.string)]:
            assert translated, english
            assert not message.fuzzy, english
            assert set(PLACEHOLDER.findall(english)) == set(PLACEHOLDER.findall(translated))


def test_the_compiled_catalogue_is_current(german):
    simple = [each for each in german.values() if not (each.pluralizable or each.context)]
    with override("de"):
        assert [each.id for each in simple if gettext(each.id) != each.string] == []


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_template_has_no_words_outside_translation_tags(path):
    source = path.read_text(encoding="utf-8")
    source = re.sub(r"{% block (page_class|body_attributes) %}.*?{% endblock \1 %}", "", source)
    markup = "".join(text for _line, kind, text in Environment().lex(source) if kind == "data")
    spoken = re.findall(r'\b(?:aria-label|alt|title|placeholder|hx-confirm)="([^"]*)"', markup)
    text = " ".join([strip_tags(markup), *spoken])
    text = re.sub("|".join((*SAME_IN_EVERY_LANGUAGE, r"&\w+;")), "", text)
    assert re.findall(r"[^\W\d]{2,}", text) == []


def test_no_text_hides_from_makemessages_inside_an_f_string(german):
    strings = (
        n
        for path in SOURCES
        for n in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(n, ast.JoinedStr)
    )
    calls = (n for string in strings for n in ast.walk(string) if isinstance(n, ast.Call))
    marked = (call.args[0] for call in calls if getattr(call.func, "id", "") == "_")
    assert {text.value for text in marked if isinstance(text, ast.Constant)} <= german.keys()
