"""How one list writes its units, and on which line they start."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from warledger import datasheets
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.texts import counts, labels, limits, prices
from warledger.rosters.texts.fields import read_field
from warledger.rosters.texts.header import split_segments
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.titles import DEAREST_UNKNOWN_UNIT, Title, read_title
from warledger.rosters.wargear import sounds_like_wargear

# Enough lines to tell how a list is written.
_SAMPLE = 400
# The smallest army that no single unit is mistaken for.
_SMALLEST_ARMY = 900


@dataclass(frozen=True)
class TitleStyle:
    price: str = prices.IN_BRACKETS
    marker: str = ""


def usual_title_style(lines: Sequence[TextLine]) -> TitleStyle:
    """How the lines that name a datasheet are written, or else how most priced lines are."""
    titles = list(_titles_by_index(lines[:_SAMPLE]).values())
    credible = [title for title in titles if title.is_credible]
    worded = [
        title for title in titles if title.style in prices.WORDED and not title.name[0].islower()
    ]
    # A few sizes or dates beside known names must not outvote the prices.
    if len(credible) > len(worded) / 4:
        examples = credible
    else:
        examples = worded or [title for title in titles if title.has_role]
    styles = Counter(
        TitleStyle(title.style, title.marker) for title in examples if not title.is_linked
    )
    return max(styles, key=lambda style: styles[style], default=TitleStyle())


def substitute_bullets(lines: Sequence[TextLine]) -> set[str]:
    """The bullets that stand under units in a list that has no `•`, since chat apps swap them."""
    if any(line.bullet == "•" for line in lines):
        return set()
    sample = lines[:_SAMPLE]
    bullets = []
    for index, title in _titles_by_index(sample).items():
        if title.is_known or title.size or title.role_keywords:
            below = sample[min(index + 1, len(sample) - 1)]
            bullets.append(below.bullet)
    # A dash under only the last of several units is a remark.
    if len(bullets) > 1:
        bullets.pop()
    return set(bullets) - {"", "#"}


def indexes_matching(pattern: re.Pattern[str], lines: Sequence[TextLine]) -> list[int]:
    return [index for index, line in enumerate(lines) if pattern.fullmatch(line.text)]


def start_of_units(lines: Sequence[TextLine]) -> int:
    """The index of the first unit or of the headings over it. With no unit, the number of lines."""
    top = lines[: limits.MAX_UNREAD]
    styles = (usual_title_style(lines).price, prices.IN_BRACKETS)
    titles = {
        index: title
        for index, title in _titles_by_index(top).items()
        if title.style in styles and not _belongs_to_the_header(lines[index])
    }
    last_index = max(titles, default=None)
    army_points = _army_points(list(titles.values()))
    totals = _declared_totals(top)

    for index, title in titles.items():
        is_in_the_total = army_points + title.points in totals
        is_a_unit = (
            index == last_index
            or is_in_the_total
            or _counts_something(lines[index + 1])
            or not _is_the_lists_title(title, army_points)
        )
        if is_a_unit:
            return _start_of_headings(lines, index)
    return len(lines)


def first_known_unit(lines: Sequence[TextLine], heading: int) -> int:
    """The index of a heading, or of a unit above it if the paste starts in mid-list."""
    for index, line in enumerate(lines[: min(heading, limits.MAX_UNREAD)]):
        title = read_title(line.text)
        if title and (title.is_credible or _is_armed(title)):
            return index
    return heading


def _titles_by_index(lines: Sequence[TextLine]) -> dict[int, Title]:
    titles = {}
    for index, line in enumerate(lines):
        if title := read_title(line.text):
            titles[index] = title
    return titles


def _army_points(titles: Sequence[Title]) -> int:
    """What the units cost, as far as that shows before the list's own title is told from them."""
    credible = [title for title in titles if title.is_credible]
    is_translated = len(credible) < len(titles) / 3
    units = titles[1:] if is_translated else credible
    return sum(title.points for title in units)


def _declared_totals(lines: Sequence[TextLine]) -> set[int | None]:
    fields = map(read_field, lines)
    return {prices.total_in(value) for label, value in fields if label is Label.TOTAL}


def _belongs_to_the_header(line: TextLine) -> bool:
    label = read_field(line).label
    if label is Label.WARLORD:
        return bool(line.bullet)  # `+ WARLORD: Overlord` names a unit that is listed below
    if label not in (None, Label.LINK):
        return True
    segments = split_segments(line.text)
    if segments and datasheets.is_known(segments[0]):
        return False
    title = read_title(line.text)
    if title and _is_armed(title):
        return False
    return any(named_faction(segment) or is_known_detachment(segment) for segment in segments)


def _is_the_lists_title(title: Title, army_points: int) -> bool:
    if title.size or title.has_role or _is_armed(title):
        return False
    if title.is_credible:
        # A list that is named after its favourite unit is counted in the army, and so doubles it.
        return title.points * 2 == army_points and title.points >= _SMALLEST_ARMY
    return title.points > DEAREST_UNKNOWN_UNIT or 0 < army_points <= title.points


def _is_armed(title: Title) -> bool:
    names = [name for series in title.gear for _, name in counts.series(series)]
    return any(labels.is_warlord(name) or sounds_like_wargear(name) for name in names)


def _counts_something(line: TextLine) -> bool:
    """As `• 5x Gauss blaster` does, under a unit."""
    return counts.counted(line.content).number is not None and read_title(line.text) is None


def _start_of_headings(lines: Sequence[TextLine], index: int) -> int:
    while index > 0 and _is_heading(lines[index - 1]):
        index -= 1
    return index


def _is_heading(line: TextLine) -> bool:
    subtotal = prices.bracketed(line.text)
    return labels.is_heading(subtotal.before if subtotal else line.text)
