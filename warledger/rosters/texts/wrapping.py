"""Joining the lines that mail, a PDF or a narrow box broke in two."""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.names import normalise
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import MAX_LINE
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.models import DEAREST_WARGEAR, is_wargear

_CLOSES_A_BRACKET = re.compile(r"[^(\[]*[)\]]")
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]]*$")
_CLAUSE_END = re.compile(r"[,:;] | - | and | with | ?[(\[]")
_UNFINISHED = re.compile(r"(?:,| and| with| \d+x)$")
_GOES_ON = re.compile(r"(?:and|with) ")
_OPENS_A_SERIES = re.compile(r"[)\]]: \S")
_WITH = re.compile(r"\d+ with ")
_NARROWEST = 32
_WIDEST = 130


def unwrap(rows: Sequence[str]) -> list[str]:
    width = max((len(row.rstrip()) for row in rows), default=0)
    joined: list[str] = []
    above = ""
    for row in rows:
        words = row.strip()
        if (
            above.strip()
            and len(joined[-1]) < MAX_LINE
            and _continues(joined[-1], above, words, width)
        ):
            joined[-1] = f"{joined[-1].rstrip()} {words}"
        else:
            joined.append(row)
        above = row.rstrip()
    return joined


def _continues(whole: str, above: str, row: str, width: int) -> bool:
    if not (row[:1].isalnum() or row.startswith(("(", "["))):
        return False
    if _OPEN_BRACKET.search(whole) and _CLOSES_A_BRACKET.match(row):
        return True
    had_no_room = len(f"{above} {row.split()[0]}") > width
    return _NARROWEST <= width <= _WIDEST and had_no_room and _reads_on(whole.strip(), row)


def _reads_on(above: str, row: str) -> bool:
    """Whether the words show that the break is in the middle of something."""
    if _GOES_ON.match(row) or labels.DETACHMENT_POINTS.fullmatch(row):
        return True
    if _OPENS_A_SERIES.search(above) and _is_only_a_series(row):
        return True
    if row.startswith(("(", "[")):
        return syntax.priced(row) is not None and syntax.priced(above) is None
    first = _CLAUSE_END.split(row, maxsplit=1)[0]
    if _UNFINISHED.search(above):
        return not syntax.priced(row) or _names_a_choice(syntax.plainly_counted(first)[1])
    last = syntax.plainly_counted(syntax.undecorated(_CLAUSE_END.split(above)[-1]))[1]
    name = f"{last} {first}"
    is_known = _names_a_choice(name) or datasheets.is_known(name) or named_faction(name)
    return bool(normalise(last) and normalise(first) and is_known)


def _is_only_a_series(row: str) -> bool:
    """More wargear, which no known name need show: it has commas, and no unit's price."""
    is_dear = any(price.points > DEAREST_WARGEAR for price in syntax.worded_prices(row))
    first = syntax.plainly_counted(_CLAUSE_END.split(row)[0])[1]
    opens_a_line = labels.labelled(row)[0] or _OPENS_A_SERIES.search(row) or _WITH.match(row)
    return ", " in row and not (is_dear or opens_a_line or datasheets.is_known(first))


def _names_a_choice(text: str) -> bool:
    return bool(is_wargear(text) or is_known_detachment(text) or datasheets.find_enhancement(text))
