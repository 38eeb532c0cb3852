"""A browser tab with no script: it keeps a page as it was shown, and sends its forms from there."""

from html import unescape
from html.parser import HTMLParser
from urllib.parse import urldefrag

from django.utils.html import strip_tags


class Forms(HTMLParser):
    """Each form's attributes, the values that it would send, and its buttons."""

    def __init__(self, html):
        super().__init__()
        self.forms = []
        self.select = None
        self.reading = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append(attrs | {"values": {}, "buttons": []})
        if not self.forms:
            return
        values = self.forms[-1]["values"]
        unticked = attrs.get("type") in ("checkbox", "radio") and "checked" not in attrs
        if tag == "input" and "name" in attrs and not unticked:
            default = "on" if attrs.get("type") == "checkbox" else ""
            values.setdefault(attrs["name"], []).append(attrs.get("value", default))
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in values):
            values[self.select] = [attrs["value"]]
        elif tag == "textarea":
            self.reading = values[attrs["name"]] = [""]
        elif tag == "button":
            self.reading = [""]
            self.forms[-1]["buttons"].append((self.reading, attrs))

    def handle_data(self, data):
        if self.reading:
            self.reading[0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "button"):
            self.reading = None


class Tab:
    def __init__(self, client, url):
        self.client = client
        self._show(client.get(url, follow=True), url)

    def _show(self, response, url):
        assert response.status_code == 200
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.html = response.content.decode()
        self.text = " ".join(unescape(strip_tags(self.html)).split())

    def press(self, label, typed=None, **more):
        """Type over the fields of the button's form, and send it. An empty list unticks a box."""
        form, button = next(
            (form, button)
            for form in Forms(self.html).forms
            for (text,), button in form["buttons"]
            if text.strip() == label
        )
        values = form["values"] | (typed or {}) | more
        if "name" in button:
            values[button["name"]] = button.get("value", "")
        url = urldefrag(button.get("formaction") or form.get("action", "")).url or self.url
        send = getattr(self.client, form.get("method", "get"))
        self._show(send(url, values, follow=True), url)
        return self
