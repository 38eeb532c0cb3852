"""Adding a line of models or wargear to a parsed list's unit."""

import re
from dataclasses import replace

from warledger.rosters.lines import TextLine
from warledger.rosters.texts import counts
from warledger.rosters.texts.models import is_model_of, is_plainly_a_model, wargear_series
from warledger.rosters.texts.parsed_list import Item, ParsedUnit, Part
from warledger.rosters.wargear import sounds_like_wargear

# `4 with Gauss blaster, Close combat weapon`.
MODELS_WITH_GEAR = re.compile(r"(?P<models>[1-9]\d{0,2}) with (?P<gear>.+)")
_GRANTED_KEYWORD = re.compile(
    r".+ Keywords?: (?P<keyword>[\w ]{1,40})"  # Detachment Keyword: Character
    r"|[^,]+ (?P<character>Character)"  # Houndpack Lance Character
)
# Before each count but the first in `1x Sergeant, 4x Marine` or `1 Sergeant and 4 Marines`.
_BETWEEN_COUNTS = re.compile(r"(?: ?[,;·|+&]| and) (?=\d)")
_END_OF_MODEL_NAME = re.compile(r":| with | \(| - ")
_MODEL_AND_GEAR = re.compile(
    r"(?P<model>[^,:]+?)"
    r"(?: - "  # Immortal - Gauss blaster
    r"| \("  # Immortal (Gauss blaster)
    r"|(?P<prose> with | w/ )(?=.*(?:,| and )))"  # Troopers with Lasgun and Knife
    r"(?P<gear>[^:]+?)\)?"
)


def add_gear(unit: ParsedUnit, line: TextLine, series: str, models: int = 1) -> None:
    """Add a series of wargear, which each of so many models has."""
    if match := MODELS_WITH_GEAR.fullmatch(series):
        models = int(match["models"])
        series = match["gear"]
    for count, name in wargear_series(series):
        if keyword := granted_keyword(name):
            unit.granted.append(keyword)
        else:
            unit.gear.append(Part(line, models * count, name))


def granted_keyword(text: str) -> str:
    """A keyword that a detachment gives a unit, if that is what the text says."""
    match = _GRANTED_KEYWORD.fullmatch(text)
    return (match["keyword"] or match["character"]).upper() if match else ""


def arm_items_above(unit: ParsedUnit, line: TextLine) -> None:
    """A line of weapons belongs to the item right above it, and to counted ones above that."""
    for distance in range(1, len(unit.items) + 1):
        item = unit.items[-distance]
        is_adjacent = item.line.number == line.number - distance
        if not is_adjacent or (distance > 1 and not item.count):
            return
        unit.items[-distance] = replace(item, is_armed=True)


def add_items(unit: ParsedUnit, line: TextLine, text: str, *, counts_every_model: bool) -> None:
    """`1x Sergeant, 4x Marine` is two kinds of model. Any other line is one item."""
    pieces = _BETWEEN_COUNTS.split(text)
    if ":" in text or not all(is_model_of(piece, unit.name) for piece in pieces):
        pieces = [text]
    for piece in pieces:
        count, name = counts.counted(piece)
        if count is None and not counts_every_model and _may_count_models(unit, piece):
            count, name = counts.loosely_counted(piece)
        _add_item(unit, line, count, _with_gear_after_a_colon(unit, name))


def _add_item(unit: ParsedUnit, line: TextLine, count: int | None, text: str) -> None:
    name, colon, gear = text.partition(":")
    if colon and count and is_plainly_a_model(name, unit.name):
        unit.models.append(Part(line, count, name))
        add_gear(unit, line, gear.strip(), models=count)
    elif colon and (count or is_model_of(name, unit.name)):
        unit.items.append(Item(line, count, name, line.indent, is_armed=True))
        add_gear(unit, line, gear.strip(), models=count or 1)
    else:
        # A hollow bullet is nested, even where the indentation has been lost.
        depth = line.indent + 1 if line.bullet == "◦" else line.indent
        unit.items.append(Item(line, count, text, depth))


def _may_count_models(unit: ParsedUnit, text: str) -> bool:
    """`4 Troopers` may, but `2 magma cutters` is the name of an option."""
    name = _END_OF_MODEL_NAME.split(text, maxsplit=1)[0]
    is_gear = "," in name or sounds_like_wargear(name)
    return is_model_of(name, unit.name) or not is_gear


def _with_gear_after_a_colon(unit: ParsedUnit, text: str) -> str:
    """`Immortal: Gauss blaster`, for `Immortal (Gauss blaster)`. Other text is left as it is."""
    match = _MODEL_AND_GEAR.fullmatch(text)
    if not match:
        return text
    model = match["model"]
    gear = match["gear"]
    is_prose = match["prose"] and not sounds_like_wargear(model)
    if is_prose or (is_model_of(model, unit.name) and not counts.size(gear)):
        return f"{model}: {gear.replace(' and ', ', ')}"
    return text
