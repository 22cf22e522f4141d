"""Reading a form out of a page, as a browser would send it."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._open = {}, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag in ("select", "textarea"):
            self._open = tag, name
        elif tag == "option" and self._open:
            if "selected" in attributes or self._open[1] not in self.values:
                self.values[self._open[1]] = attributes["value"]
        elif tag == "input" and name == "chargers":
            self.values.setdefault(name, []).append(attributes["value"])
        elif tag == "input" and name and kind not in ("checkbox", "radio"):
            self.values[name] = attributes.get("value", "")
        elif tag == "input" and name and "checked" in attributes:
            self.values.setdefault(name, []).append(attributes.get("value", "on"))

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def filled(page, **changes):
    fields = _Fields()
    fields.feed(page)
    return fields.values | changes
