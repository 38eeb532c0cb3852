"""The text inside what web pages, forums and chat apps wrap around a list."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from warledger.rosters.roster import RosterError

_MAX_TAGS = 200_000
_DEEPEST_LIST = 10

# Not `html.parser`, which takes quadratic time over tags that are never closed.
_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]*+)(?:[\s/][^<>]*+)?>"  # <li class="a">, </li>
    r"|<[!?][^<>]*+>"  # <!DOCTYPE html>, <!-- a comment -->
)
_COMMON_TAG = re.compile(r"<(?:br|p|div|li|h[1-6]|pre|tr|html|body|b|strong)[\s/>]", re.IGNORECASE)
_BLOCK_TAGS = {"br", "p", "div", "li", "ul", "ol", "tr", "pre", "blockquote", "section", "summary"}
_HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN_TAGS = {"head", "script", "style", "svg"}

_BATTLESCRIBE_CLASS = re.compile(r"class=[\"']?rootselection")
# What BattleScribe's text puts around the name of the roster, a force and a section.
_BATTLESCRIBE_PLUSES = {"h1": "+++", "h2": "++", "h3": "+"}
_LISTS_AROUND_A_UNIT = 3

# `[b]`, `[/b]` or `[color=red]`.
_BBCODE = re.compile(
    r"\[/?(?:[biu]|size|colou?r|font|spoiler|quote|code|url|list|center|left|indent|h[1-6]|li|ul)"
    r"(?:=[^\[\]]{0,200})?\]",
    re.IGNORECASE,
)
# `[Overlord](https://example.com/overlord)`.
_MARKDOWN_LINK = re.compile(r"\[(?P<text>[^\[\]]{1,200})\]\(https?://[^()\s]{1,500}\)")
# `**Overlord**`, `_Overlord_` or `||Overlord||`.
_EMPHASIS = re.compile(
    r"(?P<mark>\*{1,3}|_{1,2}|\|\||`)(?<!\w.)"  # a mark that is not inside a word
    r"(?!\s)(?P<text>[^*_|`]++)(?<!\s)"  # text with no space at either end
    r"(?P=mark)(?!\w)"
)
# The backslash in `\[85 pts\]`, or one that ends a line.
_ESCAPE = re.compile(r"\\(?P<character>[-+*#.\[\]()_|>~!])|\\$")
# `&amp;` or `&#8217;`.
_ENTITY = re.compile(r"&#?\w{2,8};")
# Keyboards for Chinese and Japanese write brackets, colons and digits at full width.
_FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# A character without which none of the above can be there.
_ANY_MARKUP = re.compile(r"[\[*_|`\\&\uff01-\uff5e]")


class _Tag(NamedTuple):
    text_before: str
    name: str
    opens: bool
    list_depth: int


def is_html(text: str) -> bool:
    return bool(_COMMON_TAG.search(text))


def page_text(page: str) -> str:
    """A web page as lines. BattleScribe's becomes the text that it would have exported."""
    if page.count("<") > _MAX_TAGS:
        raise RosterError(f"The page has more than the limit of {_MAX_TAGS:,} HTML tags.")
    if _BATTLESCRIBE_CLASS.search(page):
        return "".join(_battlescribe_pieces(page))
    return "".join(_pieces(page))


def unquoted(text: str) -> str:
    """Without the quotation marks that a spreadsheet puts around a copied cell of several lines."""
    cell = text.strip()
    inside = cell[1:-1]
    is_in_quotes = cell.startswith('"') and cell.endswith('"')
    if is_in_quotes and '"' not in inside.replace('""', ""):
        return inside.replace('""', '"')
    return text


def plain(row: str) -> str:
    """A row without Markdown, BBCode or HTML entities."""
    if not _ANY_MARKUP.search(row):
        return row
    row = _ENTITY.sub(lambda entity: html.unescape(entity[0]), row)
    row = row.translate(_FULL_WIDTH_TO_ASCII)
    row = _BBCODE.sub("", row).replace("[*]", "• ")
    row = _MARKDOWN_LINK.sub(r"\g<text>", row)
    row = _ESCAPE.sub(r"\g<character>", row)
    # Twice, because one kind of emphasis may hold another.
    row = _EMPHASIS.sub(r"\g<text>", row)
    return _EMPHASIS.sub(r"\g<text>", row)


def _visible_tags(page: str, hidden_tags: set[str]) -> Iterator[_Tag]:
    hidden_by = None
    list_depth = 0
    position = 0
    # The added tag gives the last of the text one to stand before.
    for match in _TAG.finditer(page + "<br>"):
        name = (match["name"] or "").lower()
        opens = not match["slash"]
        if name in ("ul", "ol"):
            list_depth = list_depth + 1 if opens else max(list_depth - 1, 0)
        if hidden_by is None:
            yield _Tag(page[position : match.start()], name, opens, min(list_depth, _DEEPEST_LIST))
            if opens and name in hidden_tags:
                hidden_by = name
        elif name == hidden_by and not opens:
            hidden_by = None
        position = match.end()


def _pieces(page: str) -> Iterator[str]:
    pending_bullet = ""
    for tag in _visible_tags(page, _HIDDEN_TAGS):
        text = tag.text_before
        if text.strip():
            yield pending_bullet + text.lstrip() if pending_bullet else text
            pending_bullet = ""
        elif "\n" not in text:
            yield text

        if tag.name in _BLOCK_TAGS or tag.name in _HEADING_TAGS:
            yield "\n"
        elif tag.name in ("td", "th") and not tag.opens:
            yield " | "
        if tag.name == "li" and tag.opens:
            pending_bullet = "  " * tag.list_depth + "• "


def _battlescribe_pieces(page: str) -> Iterator[str]:
    page = " ".join(page.split())
    start_of_rules = page.find('<div class="summary"')
    if start_of_rules > 0:
        page = page[:start_of_rules]

    for tag in _visible_tags(page, _HIDDEN_TAGS | {"table"}):
        yield tag.text_before
        depth = tag.list_depth - _LISTS_AROUND_A_UNIT
        if pluses := _BATTLESCRIBE_PLUSES.get(tag.name):
            yield f"\n{pluses} " if tag.opens else f" {pluses}\n"
        elif tag.name == "h4" and tag.opens:  # a unit or a model
            yield "\n" + ". " * depth
        elif tag.name == "p" and tag.opens:  # what it holds
            yield "\n" + ". " * (depth + 1)
        elif tag.name in _BLOCK_TAGS:
            yield "\n"
