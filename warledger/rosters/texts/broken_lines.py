"""Joining the lines that mail, a PDF or a narrow box broke in two."""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.names import normalise
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import MAX_LINE
from warledger.rosters.texts import counts, labels, prices
from warledger.rosters.texts.models import DEAREST_WARGEAR
from warledger.rosters.texts.punctuation import undecorated
from warledger.rosters.wargear import is_wargear

# A text whose longest row is outside these widths has not been wrapped.
_NARROWEST = 32
_WIDEST = 130

# The two pieces of `Overlord (85` and `points)`.
_LEAVES_A_BRACKET_OPEN = re.compile(r"[(\[][^()\[\]]*$")
_CLOSES_A_BRACKET = re.compile(r"[^(\[]*[)\]]")
_CLAUSE_SEPARATOR = re.compile(r"[,:;] | - | and | with | ?[(\[]")
# The end of `Voidscythe,`, `Voidscythe and` or `Voidscythe, 2x`.
_UNFINISHED = re.compile(r"(?:,| and| with| \d+x)$")
# The `): V` of `Overlord (85 pts): Voidscythe`.
_OPENS_A_SERIES = re.compile(r"[)\]]: \S")
# `4 with Gauss blaster`.
_NUMBER_WITH = re.compile(r"\d+ with ")


def join(rows: Sequence[str]) -> list[str]:
    width = max((len(row.rstrip()) for row in rows), default=0)
    joined: list[str] = []
    row_above = ""
    for row in rows:
        if row_above and _continues(row.strip(), joined[-1], row_above, width):
            joined[-1] = f"{joined[-1].rstrip()} {row.strip()}"
        else:
            joined.append(row)
        row_above = row.rstrip()
    return joined


def _continues(row: str, line_so_far: str, row_above: str, width: int) -> bool:
    starts_with_a_word = row[:1].isalnum() or row.startswith(("(", "["))
    if not starts_with_a_word or len(line_so_far) >= MAX_LINE:
        return False
    if _LEAVES_A_BRACKET_OPEN.search(line_so_far) and _CLOSES_A_BRACKET.match(row):
        return True
    first_word = row.split()[0]
    had_no_room = len(f"{row_above} {first_word}") > width
    return _NARROWEST <= width <= _WIDEST and had_no_room and _reads_on(line_so_far.strip(), row)


def _reads_on(above: str, row: str) -> bool:
    """Whether the words show that the break is in the middle of something."""
    if row.startswith(("and ", "with ")) or labels.DETACHMENT_POINTS.fullmatch(row):
        return True
    if _OPENS_A_SERIES.search(above) and _is_only_a_series(row):
        return True
    if row.startswith(("(", "[")):
        return prices.bracketed(row) is not None and prices.bracketed(above) is None
    if _UNFINISHED.search(above):
        first_name = counts.loosely_counted(_first_clause(row)).name
        return not prices.bracketed(row) or _names_a_choice(first_name)
    return _breaks_a_known_name(above, row)


def _breaks_a_known_name(above: str, row: str) -> bool:
    last_clause = _CLAUSE_SEPARATOR.split(above)[-1]
    start = counts.loosely_counted(undecorated(last_clause)).name
    end = _first_clause(row)
    if not (normalise(start) and normalise(end)):
        return False
    name = f"{start} {end}"
    return _names_a_choice(name) or datasheets.is_known(name) or named_faction(name) is not None


def _is_only_a_series(row: str) -> bool:
    """Whether a row is more wargear, going by its commas and by its having no unit's price."""
    if ", " not in row:
        return False
    has_a_units_price = any(price.points > DEAREST_WARGEAR for price in prices.worded(row))
    names_a_unit = datasheets.is_known(counts.loosely_counted(_first_clause(row)).name)
    opens_a_line = labels.label_of(row) or _OPENS_A_SERIES.search(row) or _NUMBER_WITH.match(row)
    return not (has_a_units_price or names_a_unit or opens_a_line)


def _first_clause(row: str) -> str:
    return _CLAUSE_SEPARATOR.split(row, maxsplit=1)[0]


def _names_a_choice(text: str) -> bool:
    return bool(is_wargear(text) or is_known_detachment(text) or datasheets.find_enhancement(text))
