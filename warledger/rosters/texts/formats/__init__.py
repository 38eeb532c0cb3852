"""The text formats. Each is a module with one function:

    def read(lines: Sequence[Line]) -> ParsedList | None

It returns None unless the lines have that format's own marks. `general` is the shortest example.
"""

from warledger.rosters.texts.formats import (
    battlescribe,
    general,
    listforge,
    markdown,
    official_app,
    tournament,
    warorgan,
)

# They are tried in this order, so the most distinctive marks come first. `general` needs none.
FORMATS = (markdown, battlescribe, warorgan, tournament, listforge, official_app, general)
