"""Names reduced to what stays the same across editions, apps and typists."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

# In a shorter name, one letter may be all that tells two units apart.
SHORTEST_WITH_A_TYPO = 9

# `(Blooded)` or `[Legends]`.
_TAG = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# An apostrophe, or an accent that has been split from its letter.
_APOSTROPHE_OR_ACCENT = re.compile(r"['‘’ʼ`\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# All after `Boy` in `Boy w/ big shoota`, `Boy with slugga` or `Boy - rokkit`.
_LOADOUT = re.compile(r" (?:w/|w\\|with |- ).*", re.IGNORECASE)
# The endings that set `Harpy` apart from `Harpies`, `Nob` from `Nobz`, and `Spore` from `Spores`.
_ENDING = re.compile(r"(?<=\w\w)(?:ie[sz]|e[sz]|[ez]|y|(?<!s)s)$")
_MOST_NAMES_JOINED = 3
# The dash in `Plasma pistol - supercharge`.
_BEFORE_A_MODE = re.compile(r" [-–—] ")


def words(name: str) -> list[str]:
    """The words of a name without case, accents, apostrophes or tags such as `[Legends]`."""
    text = _TAG.sub(" ", name).replace("´", "")
    text = unicodedata.normalize("NFKD", text).casefold()
    text = _APOSTROPHE_OR_ACCENT.sub("", text)
    return _WORD.findall(text.replace("&", " and ").replace(" w/", " with "))


@lru_cache(maxsize=4096)  # a list repeats its names, and readers ask about each several times
def normalise(name: str) -> str:
    """Equal for two spellings of one name: `Khârn the Betrayer`, `kharn the betrayer`."""
    return "".join(words(name))


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """Equal for a name's singular and plural too: `Intercessors`, `Intercessor Squad`."""
    return "".join(_ENDING.sub("", word) for word in words(name) if word != "squad")


def without_loadout(name: str) -> str:
    """`Boy`, for `Boy w/ big shoota`."""
    return _LOADOUT.sub("", name)


def split_mode(name: str) -> tuple[str, str]:
    """A weapon and its mode, which is empty unless the name is like `Plasma pistol - standard`."""
    weapon, *mode = _BEFORE_A_MODE.split(name, maxsplit=1)
    return weapon, "".join(mode)


def noun(name: str) -> str:
    """The stem of the word that says what a thing is: `pistol`, for `Heavy bolt pistols`."""
    parts = [word for word in words(without_loadout(name)) if word != "squad"]
    if "of" in parts[1:]:  # a `Staff of light` is a staff
        parts = parts[: parts.index("of", 1)]
    return stem(parts[-1]) if parts else ""


def split_series(
    series: str, separator: re.Pattern[str], is_known: Callable[[str], bool]
) -> list[str]:
    """The names in a series, where a known name may hold up to two separators of its own.

    The whole of `separator` must be its one capturing group.
    """
    pieces = separator.split(series)  # a name, a separator, a name, and so on
    names = []
    while pieces:
        length = _length_of_first_name(pieces, is_known)
        names.append("".join(pieces[:length]))
        del pieces[: length + 1]
    return names


def _length_of_first_name(pieces: list[str], is_known: Callable[[str], bool]) -> int:
    for joined in range(_MOST_NAMES_JOINED, 1, -1):
        length = 2 * joined - 1  # with the separators between them
        if length <= len(pieces) and is_known("".join(pieces[:length])):
            return length
    return 1
