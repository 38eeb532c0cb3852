"""The text inside what web pages, forums and chat apps wrap around a list."""

import html
import re
from collections.abc import Iterator

from warledger.rosters.roster import RosterError

_MAX_TAGS = 200_000

# Not `html.parser`, which takes quadratic time over tags that are never closed.
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[\s/][^<>]*+)?>|<[!?][^<>]*+>")
_IS_HTML = re.compile(r"<(?:br|p|div|li|h[1-6]|pre|tr|html|body|b|strong)[\s/>]", re.IGNORECASE)
_IS_BATTLESCRIBES = re.compile(r"class=[\"']?rootselection")
_BLOCKS = {"br", "p", "div", "li", "ul", "ol", "tr", "pre", "blockquote", "section", "summary"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = {"head", "script", "style", "svg"}
# What BattleScribe's text puts around the roster, a force and a section.
_FENCES = {"h1": "+++", "h2": "++", "h3": "+"}
_LISTS_AROUND_A_UNIT = 3

_BBCODE = re.compile(
    r"\[/?(?:[biu]|size|colou?r|font|spoiler|quote|code|url|list|center|left|indent|h[1-6]|li|ul)"
    r"(?:=[^\[\]]{0,200})?\]",
    re.IGNORECASE,
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^()\s]{1,500}\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|\|\||`)(?<!\w.)(?!\s)([^*_|`]++)(?<!\s)\1(?!\w)")
_ESCAPE = re.compile(r"\\([-+*#.\[\]()_|>~!])|\\$")
_ENTITY = re.compile(r"&#?\w{2,8};")
# Keyboards for Chinese and Japanese write brackets, colons and digits at full width.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MAY_BE_MARKED = re.compile(r"[\[*_|`\\&\uff01-\uff5e]")


def is_html(text: str) -> bool:
    return bool(_IS_HTML.search(text))


def page_text(page: str) -> str:
    """A web page as lines. BattleScribe's becomes the text that it would have exported."""
    if page.count("<") > _MAX_TAGS:
        raise RosterError(f"The page has more than the limit of {_MAX_TAGS:,} HTML tags.")
    if _IS_BATTLESCRIBES.search(page):
        return "".join(_battlescribe_pieces(" ".join(page.split())))
    return "".join(_pieces(page))


def unquoted(text: str) -> str:
    """A spreadsheet puts quotation marks around a copied cell of several lines."""
    cell = text.strip()
    if cell.startswith('"') and cell.endswith('"') and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"')
    return text


def plain(row: str) -> str:
    """A line without Markdown, BBCode or HTML entities."""
    if not _MAY_BE_MARKED.search(row):
        return row
    row = _ENTITY.sub(lambda entity: html.unescape(entity[0]), row).translate(_FULL_WIDTH)
    row = _LINK.sub(r"\1", _BBCODE.sub("", row).replace("[*]", "• "))
    row = _ESCAPE.sub(r"\1", row)
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", row))  # one kind may hold another


def _tags(page: str, hidden: set[str]) -> Iterator[tuple[str, str, bool, int]]:
    """Each visible tag: the text before it, its name, whether it opens, and the lists around it."""
    inside = None
    depth = 0
    position = 0
    for tag in _TAG.finditer(page + "<br>"):
        name = (tag[2] or "").lower()
        opens = not tag[1]
        if name in ("ul", "ol"):
            depth = depth + 1 if opens else max(depth - 1, 0)
        if inside is None:
            yield page[position : tag.start()], name, opens, min(depth, 10)
            inside = name if opens and name in hidden else None
        elif name == inside and not opens:
            inside = None
        position = tag.end()


def _pieces(page: str) -> Iterator[str]:
    bullet = ""
    for text, name, opens, depth in _tags(page, _HIDDEN):
        if text.strip():
            yield bullet + text.lstrip() if bullet else text
            bullet = ""
        elif "\n" not in text:
            yield text
        if name in _BLOCKS or name in _HEADINGS:
            yield "\n"
        elif name in ("td", "th") and not opens:
            yield " | "
        if name == "li" and opens:
            bullet = "  " * depth + "• "


def _battlescribe_pieces(page: str) -> Iterator[str]:
    rules = page.find('<div class="summary"')
    for text, name, opens, depth in _tags(page[:rules] if rules > 0 else page, {*_HIDDEN, "table"}):
        yield text
        if name in _FENCES:
            yield f"\n{_FENCES[name]} " if opens else f" {_FENCES[name]}\n"
        elif name in ("h4", "p") and opens:
            yield "\n" + ". " * (depth - _LISTS_AROUND_A_UNIT + (name == "p"))
        elif name in _BLOCKS:
            yield "\n"
