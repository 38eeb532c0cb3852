"""Counts what a task costs on a phone: its taps, and the height of its pages."""

SCREEN = 844
SMALLEST_TARGET = 44
# A box or a radio is as large as its label. A link within a sentence is exempt.
SMALL_TARGETS = """(least) => [...document.querySelectorAll(
  "main :is(button, summary, select, input, a.button, a.back)"
)].filter((control) => control.checkVisibility()).filter((control) => {
  const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
  return Math.min(width, height) < least - 0.5;
}).map((control) => control.outerHTML)"""


class Thumb:
    """Works a `Phone`, and lists each tap. It reaches only what is shown. Scrolling is free."""

    def __init__(self, phone):
        self.phone = phone
        self.taps = []

    def tap(self, name, within=None):
        self.phone.tap(name, within)
        self.taps.append(name)

    def tick(self, label, within=None):
        self.phone.tick(label, within)
        self.taps.append(label)

    def unfold(self, text, within=None):
        scope = within or self.phone.page
        scope.locator("summary").filter(has_text=text).first.click()
        self.taps.append(text)

    def choose(self, label, option, within=None):
        """One tap opens a select, and another picks from it."""
        self.phone.choose(label, option, within)
        self.taps += [label, option]

    def fill(self, label, text, within=None):
        """One tap enters a field, and each key is another."""
        self.phone.fill(label, text, within)
        self.taps += [label, *str(text)]


def height_of(phone):
    """Of the whole page, with its masthead and footer."""
    phone.page.wait_for_load_state()
    return phone.page.evaluate("document.documentElement.scrollHeight")


def small_targets(phone):
    return phone.page.evaluate(SMALL_TARGETS, SMALLEST_TARGET)
