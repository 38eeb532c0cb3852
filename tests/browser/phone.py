import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD

expect.set_options(timeout=20_000)


class Phone:
    """One person's browser. Set SCREENSHOTS to a folder to keep a picture of each check."""

    def __init__(self, chromium, origin, width=390, scheme="dark", **options):
        size = {"width": width, "height": 844}
        self.context = chromium.new_context(
            base_url=origin, viewport=size, color_scheme=scheme, **options
        )
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error" and "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, url):
        self.page.goto(url)

    def tap(self, name, within=None):
        scope = within or self.page
        button, link = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        button.or_(link).first.click()

    def fill(self, label, text, within=None):
        (within or self.page).get_by_label(label).first.fill(str(text))

    def tick(self, label, within=None):
        (within or self.page).get_by_label(label).first.check()

    def choose(self, label, option, within=None):
        """A force is chosen by its name alone, without the player and faction that follow it."""
        select = (within or self.page).get_by_label(label).first
        name = re.compile(rf"^\s*{re.escape(option)}( \(.*\))?\s*$")
        value = select.locator("option", has_text=name).first.get_attribute("value")
        select.select_option(value)

    def group(self, name):
        return self.page.get_by_role("group", name=name).first

    def row(self, text):
        return self.page.get_by_role("listitem").filter(has_text=text).first

    def sees(self, text, within=None):
        expect(within or self.page.locator("main")).to_contain_text(text)

    def lacks(self, text):
        expect(self.page.locator("main")).not_to_contain_text(text)

    def sign_up(self, name):
        self.fill("User name", name)
        self.page.fill("[name=password1]", PASSWORD)
        self.page.fill("[name=password2]", PASSWORD)
        self.tap("Make account")

    def sign_in(self, account):
        self.open("/accounts/login/")
        self.page.fill("[name=login]", account.username)
        self.page.fill("[name=password]", PASSWORD)
        self.page.get_by_role("button", name="Sign in").click()
        self.sees("Your campaigns")

    def check(self, name):
        """The page has no accessibility violation and does not scroll sideways."""
        self.page.wait_for_load_state()
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()
        size = self.page.viewport_size
        for width in (360, 1280, size["width"]):
            self.page.set_viewport_size(size | {"width": width})
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width, name
            if (folder := os.environ.get("SCREENSHOTS")) and width != 360:
                self.page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
