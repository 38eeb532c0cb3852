"""Markdown as HTML, in a time and at a size that grow no faster than the text.

Text that would take more is no story or briefing, and is shown as it was typed.
"""

from collections.abc import Sequence

from django.utils.html import linebreaks
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# The parser takes a step at each line and each mark. Writing has about one in twenty characters.
FREE_STEPS = 1_000
CHARACTERS_A_STEP = 4
DEEPEST = 20
# A link reference is written out again wherever it is used.
LINK_CHARACTERS_A_CHARACTER = 10


class TooIntricate(Exception):
    pass


def _count_a_step(state: StateBlock | StateInline, *where: object) -> bool:
    """A rule that matches nothing, and is tried before every other."""
    state.env["steps_left"] -= 1
    if state.env["steps_left"] < 0 or state.level > DEEPEST:
        raise TooIntricate
    return False


# This preset escapes HTML and refuses script links. Pictures would load from other hosts.
MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "table"])
MARKDOWN.inline.ruler.before("text", "steps", _count_a_step)
MARKDOWN.block.ruler.before(
    "code", "steps", _count_a_step, {"alt": ["paragraph", "reference", "blockquote", "list"]}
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
    tokens = MARKDOWN.parse(text, {"steps_left": FREE_STEPS + len(text) // CHARACTERS_A_STEP})
    if _link_characters(tokens) > LINK_CHARACTERS_A_CHARACTER * len(text):
        raise TooIntricate
    return tokens


def _link_characters(tokens: Sequence[Token]) -> int:
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for child in inline for value in child.attrs.values())
