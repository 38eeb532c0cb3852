"""Turns through the big screen as its timer does. Install the page's clock first."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

# Each piece of text that leaves its box or the screen, or is under 1/40 of the screen's height.
UNREADABLE = """() => [...document.querySelectorAll("main :is(p, th, h1, a, b)")]
  .filter(text => !text.closest("svg") && text.innerText.trim() && text.checkVisibility())
  .filter(text => {
    const box = text.getBoundingClientRect();
    const room = text.closest("section, main").getBoundingClientRect();
    return box.bottom > Math.min(room.bottom, innerHeight) + 1 || box.right > innerWidth
      || text.scrollWidth > text.clientWidth + 1
      || parseFloat(getComputedStyle(text).fontSize) < innerHeight / 40;
  })
  .map(text => text.innerText)"""


def slides(phone, club, name):
    """Turns through the whole screen, checks each slide at two sizes, and yields at each."""
    phone.page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    phone.open(f"/{club.path}screen/")
    count = int(phone.page.locator("footer a").last.inner_text().split()[-1])
    for number in range(1, count + 1):
        phone.sees(f"Page {number} of {count}")
        for width, height in ((1280, 720), (1920, 1080)):
            phone.page.set_viewport_size({"width": width, "height": height})
            if folder := os.environ.get("SCREENSHOTS"):
                phone.page.screenshot(path=Path(folder, f"{name}-{width}-{number:02}.png"))
            assert phone.page.evaluate(UNREADABLE) == []
            assert phone.page.evaluate("document.documentElement.scrollHeight") <= height
        yield phone.page
        # htmx sets a new slide's timer a moment after showing it.
        phone.page.clock.run_for(100)
        phone.page.clock.fast_forward(10_000)
    phone.page.clock.resume()
