"""New Recruit's Markdown: `# ++ Army Roster ++`, `## Section`, and a bullet a kind of model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warledger.rosters.armies import named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import general, labels, syntax
from warledger.rosters.texts.draft import Draft, Entry, Gear, faction_in_path, refuse_a_further_list
from warledger.rosters.texts.sections import SectionedBody
from warledger.rosters.texts.titles import read_title

# Copied from a chat that renders Markdown, the headings have lost their hashes.
_FORCE = re.compile(r"# ?\+\+ .*|\+\+ [^+]* \+\+ ?\[.*")
_SECTION = re.compile(r"#{2,3} ?(.+)")
_FIRST_SECTION = re.compile(r"## (?:Configuration|[^\[]+\[\d.*\])")
_ALLEGIANCES = ("Imperium", "Chaos", "Xenos")


class _MarkdownBody(SectionedBody):
    _above_a_model = False

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        self._above_a_model = bool(below and below[0].bullet == "•" and ":" in below[0].text)
        if _FORCE.fullmatch(line.text):
            self.open_section("")
        elif (section := _SECTION.fullmatch(line.text)) and not _is_a_unit(line):
            self.open_section(section[1])
        elif line.text == "Configuration" or _is_subtotal(line):
            self.open_section(line.text)
        else:
            return super().heading(line, below)
        return True

    def detail(self, entry: Entry, line: Line) -> bool:
        if not line.bullet and not syntax.counted(line.text)[0]:
            # The name of a set of options stands between the models.
            is_label = self._above_a_model and not syntax.priced(line.text)
            if is_label:
                entry.gear.append(Gear(line, 1, f"Option: {line.text}"))
            return is_label
        return super().detail(entry, line)


def read(lines: Sequence[Line]) -> Draft | None:
    forces = [index for index, line in enumerate(lines) if _FORCE.fullmatch(line.text)]
    sections = (i for i, line in enumerate(lines) if _FIRST_SECTION.fullmatch(line.text))
    start = forces[0] if forces else next(sections, None)
    if start is None:
        return None
    start = general.first_known_unit(lines, start)
    titles = [index for index, line in enumerate(lines) if _title(line)]
    above = [index for index in titles if index < start]
    refuse_a_further_list(titles[len(above) :])

    draft = Draft(counts_every_model=True)
    header = list(lines[:start])
    if above and (title := _title(header.pop(above[-1]))):
        _take_title(draft, title)
    elif forces:
        draft.points = sum(syntax.points_in(lines[index].text) or 0 for index in forces) or None
    _MarkdownBody(draft).read(lines[start:])
    if above:
        draft.unread[:0] = header
    else:
        general.take_header(draft, header)
    return draft


def _is_a_unit(line: Line) -> bool:
    title = read_title(line.text)
    return title is not None and (title.is_credible or bool(title.gear))


def _is_subtotal(line: Line) -> bool:
    price = syntax.priced(line.text) if line.text.endswith("]") else None
    return price is not None and not line.bullet and labels.heading_keywords(price.name) is not None


def _title(line: Line) -> syntax.Priced | None:
    path, dash, price = syntax.plain_dashes(line.text).rpartition(" - [")
    total = syntax.priced(f"[{price}") if dash else None
    return replace(total, name=path) if total else None


def _take_title(draft: Draft, title: syntax.Priced) -> None:
    """`Imperium - Adeptus Astartes - Ultramarines - name`, where the name may hold dashes."""
    parts = title.name.split(" - ")
    end = 2 if parts[0] in _ALLEGIANCES else 1
    if len(parts) > end + 1 and (specific := named_faction(parts[end])):
        # Drukhari are filed under Aeldari, without being a part of that codex.
        wider = named_faction(parts[end - 1])
        if wider is None or specific.codex is wider or wider.name == "Aeldari":
            end += 1
    draft.faction = faction_in_path(" - ".join(parts[:end]))
    draft.name = " - ".join(parts[end:])
    draft.points = title.points
