"""The pages of a score sheet: the set-up, one for each battle round, and the end.

Each page has a column for each of the two sides.
"""

ROUNDS = range(1, 6)
SET_UP_PAGE = 0
END_PAGE = ROUNDS.stop
PAGES = range(SET_UP_PAGE, END_PAGE + 1)
SIDES = (0, 1)


def page_of(mark: str) -> int:
    """The name of every stored mark begins with its side and its page."""
    _side, page, _rest = mark.split(".", 2)
    return int(page)
