"""A browser tab with no script: it keeps a page as it was shown, and sends its forms from there.

tab = Tab(force.browser, f"/{force.path}edit/")
tab.press("Save", lore="They held.")
assert "They held." in tab.text
"""

from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urldefrag

from django.utils.html import strip_tags

CONTROLS = ("select", "textarea", "button")


class Button(NamedTuple):
    label: str
    attributes: dict


class Forms(HTMLParser):
    """`forms` has each form's attributes, the `values` that it would send, and its `buttons`."""

    def __init__(self, html):
        super().__init__()
        self.forms = []
        # The attributes of the control being read, and the text since it opened.
        self.control = {}
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self.forms.append(attributes | {"values": {}, "buttons": []})
        elif tag in CONTROLS:
            self.control = attributes
            self.text = ""
        elif tag == "input" and self.forms:
            self._add_input(attributes)
        elif tag == "option" and self.forms and self.control:
            self._add_option(attributes)

    def handle_data(self, data):
        self.text += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "textarea" and self.forms:
            self.forms[-1]["values"][self.control["name"]] = [self.text]
        elif tag == "button" and self.forms:
            self.forms[-1]["buttons"].append(Button(self.text.strip(), self.control))
        if tag in CONTROLS:
            self.control = {}

    def _add_input(self, attributes):
        kind = attributes.get("type")
        unticked = kind in ("checkbox", "radio") and "checked" not in attributes
        if "name" in attributes and not unticked:
            value = attributes.get("value", "on" if kind == "checkbox" else "")
            self.forms[-1]["values"].setdefault(attributes["name"], []).append(value)

    def _add_option(self, attributes):
        """A select sends its selected option, or else its first."""
        values = self.forms[-1]["values"]
        name = self.control["name"]
        if "selected" in attributes or name not in values:
            values[name] = [attributes["value"]]


class Tab:
    def __init__(self, client, url):
        self.client = client
        self._show(client.get(url, follow=True), url)

    def press(self, label, typed=None, **more):
        """Type over the fields of the button's form, and send it. An empty list unticks a box."""
        form, button = self._find(label)
        values = form["values"] | (typed or {}) | more
        if "name" in button:
            values[button["name"]] = button.get("value", "")
        action = button.get("formaction") or form.get("action", "")
        url = urldefrag(action).url or self.url
        send = getattr(self.client, form.get("method", "get"))
        self._show(send(url, values, follow=True), url)
        return self

    @property
    def text(self):
        """What a reader sees, with each run of white space as one space."""
        return " ".join(unescape(strip_tags(self.html)).split())

    def _find(self, label):
        for form in Forms(self.html).forms:
            for button in form["buttons"]:
                if button.label == label:
                    return form, button.attributes
        raise LookupError(f"{self.url} has no button called {label}")

    def _show(self, response, url):
        assert response.status_code == 200
        self.url = url
        if response.redirect_chain:
            self.url, _ = response.redirect_chain[-1]
        self.html = response.content.decode()
