import gc
import weakref

from warledger.hosting import collector


class Page:
    """Holds itself, as a form and its bound fields hold each other."""

    def __init__(self):
        self.itself = self


def test_what_a_large_request_leaves_is_freed_when_it_ends():
    pages = []

    def application(environ, start_response):
        page = Page()
        pages.append(weakref.ref(page))
        # The collections that its many objects would set off.
        gc.collect(0)
        gc.collect(1)
        return [b"A large page"]

    assert collector.after_large_requests(application)({}, None) == [b"A large page"]
    assert pages[0]() is None
