"""What a case is, and the words that cases of every subject use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.tabs import Tab

REASON = {"reason": "A slip"}


class Write(NamedTuple):
    """A tab that shows a preview, and someone else's change that makes the preview untrue."""

    tab: Tab
    meanwhile: Callable[[], object]
    button: str = ""


class Cases(dict):
    """By the name of its page's route, a function that takes `club` and `force` to a `Write`."""

    def add(self, route):
        return lambda case: self.setdefault(route, case)


def preview(club, url, button="Preview", **typed):
    return Tab(club.browser, url).press(button, typed)


def give_xp(unit):
    return partial(unit.adjust, xp=1)


def take_rp(force):
    return partial(force.adjust, requisition_points=-1)
