"""An export as a whole: a header, unit entries under headings, and a footer."""

from collections.abc import Sequence

from warledger.rosters.armies import evident_faction, named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import labels, limits, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Draft, Entry, refuse_a_further_list
from warledger.rosters.texts.models import is_equipment
from warledger.rosters.texts.official_app.composition import sort_items
from warledger.rosters.texts.official_app.header import is_a_limit, is_battle_size, read_header
from warledger.rosters.texts.titles import DEAREST_UNKNOWN_UNIT, read_title


class _AppBody(Body):
    def detail(self, entry: Entry, line: Line) -> bool:
        """The app counts everything, but for choices such as `Mark of Chaos: Khorne`."""
        count, name = syntax.counted(line.content)
        if count and syntax.priced(name):
            return False  # the app prices only units, so this line has run into the next
        if count or ": " in name or is_equipment(name.partition(",")[0], entry.name):
            return super().detail(entry, line)
        return False


def read(lines: Sequence[Line]) -> Draft | None:
    """The list in these lines, or None if the app did not write them."""
    size = _battle_size_line(lines)
    start = _start_of_units(lines, size)
    if start is None or not _has_its_marks(lines, start, size):
        return None
    refuse_a_further_list(line for line in lines[start:] if is_battle_size(line.text))

    header = read_header(lines[:start])
    draft = Draft(
        name=header.name,
        detachments=dict.fromkeys(header.detachments),
        points=header.points,
        unread=header.unread,
        labels_enhancements=True,
    )
    _AppBody(draft).read(lines[start:])
    names = [entry.name for entry in draft.entries]
    faction = header.faction or evident_faction(names, header.detachments)
    draft.faction = header.faction
    if not faction and header.unknown_faction:
        draft.faction = header.unknown_faction.text
        draft.unread.remove(header.unknown_faction)

    sort_items(draft, faction)
    return draft


def _has_its_marks(lines: Sequence[Line], start: int, size: int | None) -> bool:
    if any("Versi" in line.text and labels.FOOTER.fullmatch(line.text) for line in lines[start:]):
        return True
    if not syntax.mostly_abbreviated(lines[start:]):
        return size is not None or any(named_faction(line.text) for line in lines[:start])
    beside_size = lines[max(size - 4, 0) : size] if size else ()
    return any(named_faction(line.text) for line in beside_size)


def _start_of_units(lines: Sequence[Line], size: int | None) -> int | None:
    for index in range(0 if size is None else size + 1, min(len(lines), limits.MAX_UNREAD)):
        line = lines[index]
        above = lines[max(index - 2, 0) : index]
        below = lines[index + 1 : index + 4]
        if labels.heading_keywords(line.text) is not None and ":" not in line.text[:-1]:
            if any(read_title(x.text) for x in (line, *below)):
                return index
        elif (title := read_title(line.text)) and not labels.DETACHMENT_POINTS.search(line.text):
            is_plain = title.style == syntax.IN_BRACKETS and not title.marker
            # With no battle size to go by, its bullets or its place tell a unit from the title.
            has_bullets = any(x.bullet in ("•", "-", "*") for x in below[:1])
            is_under_the_faction = any(_is_only_a_faction(x) for x in above)
            could_be_a_unit = title.points <= DEAREST_UNKNOWN_UNIT and not is_a_limit(line.text)
            is_placed = size is not None or (is_under_the_faction and could_be_a_unit)
            if title.is_credible or (is_plain and (is_placed or has_bullets)):
                return index
    return None if size is None or len(lines) > limits.MAX_UNREAD else len(lines)


def _is_only_a_faction(line: Line) -> bool:
    return named_faction(line.text) is not None and not syntax.priced(line.text)


def _battle_size_line(lines: Sequence[Line]) -> int | None:
    """The last one above the units, since a title or a remark may look the same."""
    found = None
    for index, line in enumerate(lines):
        if is_battle_size(line.text):
            found = index
        elif found is not None and line.content[:1].isdecimal() and syntax.counted(line.content)[0]:
            break
    return found
