"""Markdown as HTML, in a time and at a size that grow no faster than the text.

Text that is too intricate for that is shown as it was typed.
"""

from collections.abc import Sequence

from django.utils.html import linebreaks
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# The parser tries its rules at each line and each mark: in prose, about every twentieth character.
FREE_ATTEMPTS = 1_000
CHARACTERS_PER_ATTEMPT = 4
DEEPEST_NESTING = 20
# A link reference is written out again wherever it is used.
LINK_CHARACTERS_PER_CHARACTER = 10


class TooIntricate(Exception):
    pass


def _count_attempt(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that matches nothing, and is tried before every other."""
    state.env["attempts_left"] -= 1
    if state.env["attempts_left"] < 0 or state.level > DEEPEST_NESTING:
        raise TooIntricate
    return False


# This preset escapes HTML and refuses script links. Pictures would load from other hosts.
MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "table"])
MARKDOWN.inline.ruler.before("text", "attempts", _count_attempt)
MARKDOWN.block.ruler.before(
    "code", "attempts", _count_attempt, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)


def as_html(text: str) -> str:
    try:
        tokens = _parse(text)
    except TooIntricate:
        return linebreaks(text, autoescape=True)
    for token in tokens:
        # The page has its own title, so a writer's headings all stand below it.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h2"
    return str(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _parse(text: str) -> list[Token]:
    attempts = FREE_ATTEMPTS + len(text) // CHARACTERS_PER_ATTEMPT
    tokens = MARKDOWN.parse(text, {"attempts_left": attempts})
    if _link_characters(tokens) > LINK_CHARACTERS_PER_CHARACTER * len(text):
        raise TooIntricate
    return tokens


def _link_characters(tokens: Sequence[Token]) -> int:
    characters = 0
    for token in tokens:
        for child in token.children or ():
            characters += sum(len(str(value)) for value in child.attrs.values())
    return characters
