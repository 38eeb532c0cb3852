"""Text without the brackets, dashes and bullets that list builders put around names."""

import re

# Brackets that start with a number: `[85 pts]`, `(+20 pts)`, `[-1CP]`.
_COSTS = re.compile(r"[(\[]\+? ?-?\d[^()\[\]]{0,150}[)\]]")
# Any brackets: ` (Upgrade)`, ` [Legends]`.
_TAG = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
# Symbols, up to a letter, a digit, a quotation mark or an opening bracket.
_DECORATION = re.compile(r"(?:[^\w\"“‘'(\[{]|_)*")


def without_costs(text: str) -> str:
    return " ".join(_COSTS.sub("", text).split()).replace(" :", ":")


def without_tags(text: str) -> str:
    return _TAG.sub("", text).strip()


def undecorated(text: str) -> str:
    """Without the bullets, arrows, dashes or emoji that open a line."""
    return _DECORATION.sub("", text, count=1)


def plain_dashes(text: str) -> str:
    """With hyphens for the long dashes that word processors put between the parts of a title."""
    return text.replace(" – ", " - ").replace(" — ", " - ")


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_only_punctuation(text: str) -> bool:
    """True of a divider such as `-----`, and of empty text."""
    return not any(map(str.isalnum, text))
