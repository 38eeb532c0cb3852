"""New Recruit's Markdown, with a bullet for each kind of model.

Xenos - Necrons - My list - [155 pts]
# ++ Army Roster ++ [155 pts]
## Battleline [70 pts]
Immortals [70 pts]:
• 5x Immortal: Close combat weapon, Gauss blaster
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from warledger.rosters.armies import named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import counts, header, labels, layout, limits, prices
from warledger.rosters.texts.parsed_list import ParsedList, ParsedUnit, Part, faction_in_path
from warledger.rosters.texts.punctuation import plain_dashes
from warledger.rosters.texts.sections import SectionReader, total_of_forces
from warledger.rosters.texts.titles import read_title

_FORCE = re.compile(
    r"# ?\+\+ .*"
    r"|\+\+ [^+]* \+\+ ?\[.*"  # copied from a chat that renders Markdown, and so without its hash
)
_SECTION = re.compile(r"#{2,3} ?(?P<title>.+)")
# A section that only this format would write: `## Configuration` or `## Battleline [70 pts]`.
_TELLTALE_SECTION = re.compile(r"## (?:Configuration|[^\[]+\[\d.*\])")
_ALLEGIANCES = ("Imperium", "Chaos", "Xenos")


class _ListTitle(NamedTuple):
    path: str  # the faction, and then the list's name
    points: int


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    forces = layout.indexes_matching(_FORCE, lines)
    headings = forces or layout.indexes_matching(_TELLTALE_SECTION, lines)
    if not headings:
        return None
    start = layout.first_known_unit(lines, headings[0])
    if any(map(_list_title, lines[start:])):
        raise RosterError(limits.TWO_LISTS)

    parsed = ParsedList(counts_every_model=True)
    header_lines = list(lines[:start])
    has_title = _take_last_title(parsed, header_lines)
    if not has_title:
        parsed.points = total_of_forces(lines[index] for index in forces)

    _MarkdownReader(parsed).read(lines[start:])
    if has_title:
        parsed.add_unread_header(header_lines)
    else:
        header.take_header(parsed, header_lines)
    return parsed


def _list_title(line: TextLine) -> _ListTitle | None:
    path, dash, rest = plain_dashes(line.text).rpartition(" - [")
    price = prices.bracketed(f"[{rest}") if dash else None
    return _ListTitle(path, price.points) if price else None


def _take_last_title(parsed: ParsedList, header_lines: list[TextLine]) -> bool:
    """Move the list's title, if there is one, from these lines into the parsed list."""
    for line in reversed(header_lines):
        if title := _list_title(line):
            header_lines.remove(line)
            parts = title.path.split(" - ")
            name_at = _index_of_name(parts)
            parsed.faction = faction_in_path(" - ".join(parts[:name_at]))
            parsed.name = " - ".join(parts[name_at:])
            parsed.points = title.points
            return True
    return False


def _index_of_name(parts: Sequence[str]) -> int:
    """In `Imperium - Adeptus Astartes - Ultramarines - name`, where the name may hold dashes."""
    index = 2 if parts[0] in _ALLEGIANCES else 1
    narrower = named_faction(parts[index]) if index + 1 < len(parts) else None
    if narrower is None:
        return index
    wider = named_faction(parts[index - 1])
    # Drukhari are filed under Aeldari, without being a part of that codex.
    is_filed_under_it = wider is None or narrower.codex is wider or wider.name == "Aeldari"
    return index + 1 if is_filed_under_it else index


class _MarkdownReader(SectionReader):
    def take_heading(self, line: TextLine) -> bool:
        if _FORCE.fullmatch(line.text):
            self.open_section("")
        elif (section := _SECTION.fullmatch(line.text)) and not _is_a_unit(line):
            self.open_section(section["title"])
        elif line.text == "Configuration" or _is_a_section_without_hashes(line):
            self.open_section(line.text)
        else:
            return super().take_heading(line)
        return True

    def take_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        if line.bullet or counts.counted(line.text).number:
            return super().take_contents(unit, line)
        # The name of a set of options stands between the models.
        if self._is_above_a_model() and not prices.bracketed(line.text):
            unit.gear.append(Part(line, 1, f"Option: {line.text}"))
            return True
        return False

    def _is_above_a_model(self) -> bool:
        return any(line.bullet == "•" and ":" in line.text for line in self.below[:1])


def _is_a_unit(line: TextLine) -> bool:
    title = read_title(line.text)
    return title is not None and (title.is_credible or bool(title.gear))


def _is_a_section_without_hashes(line: TextLine) -> bool:
    if line.bullet or not line.text.endswith("]"):
        return False
    subtotal = prices.bracketed(line.text)
    return subtotal is not None and labels.is_heading(subtotal.before)
