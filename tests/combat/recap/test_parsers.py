"""Downloaded logs as real parsers render them: no name becomes markup, and none loses a letter."""

from html.parser import HTMLParser

import bbcode
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.recap.transcripts import ZERO_WIDTH_SPACE
from sns_site.rules import commands as c
from tests.support.table import hero

from .journalled import Journalled

PARSERS = {
    "markdown": MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
    "bbcode": bbcode.Parser(replace_cosmetic=False).format,
}
PIECES = [
    *("[b]", "[/b]", "[/i]", "[url=x]", "[quote]", "[hr]", "[*]", "[code]", "[", "]", "(x)"),
    *("*", "**", "_", "`", "~~", "#", ">", "-", "+", "1.", "1)", "|", "\\", "!", "<b>", "&amp;"),
    *("https://example.org", "www.example.org", "---", "=", " ", "x", "ä"),
]


class Rendered(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, _attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data.replace(ZERO_WIDTH_SPACE, "")


def rendered(markup, name):
    table = Journalled("ticks", hero(name)).start().do(c.Wait, name, cost=4)
    return Rendered(PARSERS[markup](table.download(markup)))


@pytest.mark.django_db
@pytest.mark.parametrize("markup", PARSERS)
def test_a_name_changes_nothing_but_the_name(markup):
    plain = rendered(markup, "Anna")
    assert {"strong", "em"} <= set(plain.tags) or {"h1", "li"} <= set(plain.tags)

    @settings(derandomize=True, max_examples=25, deadline=None)
    @given(st.lists(st.sampled_from(PIECES), max_size=4).map("".join).map(str.strip).filter(bool))
    @example("[/i][url=x]*y*[/url] <b>")
    @example("1. www.example.org")
    def check(name):
        odd = rendered(markup, name)
        assert (odd.tags, odd.text) == (plain.tags, plain.text.replace("Anna", name))

    check()
