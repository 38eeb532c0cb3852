"""Names reduced to what stays the same across editions, apps and typists."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

_TAG = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SILENT = re.compile(r"['‘’ʼ`\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_LOADOUT = re.compile(r" (?:w/|w\\|with |- ).*", re.IGNORECASE)
_PLURAL = re.compile(r"(?<=\w\w)(ie[sz]|e[sz]|[ez]|y|(?<!s)s)$")


def words(name: str) -> list[str]:
    """The words of a name without case, accents, apostrophes or tags such as `[Legends]`."""
    plain = unicodedata.normalize("NFKD", _TAG.sub(" ", name).replace("´", "")).casefold()
    return _WORD.findall(_SILENT.sub("", plain).replace("&", " and ").replace(" w/", " with "))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Equal for two spellings of one name: `Khârn the Betrayer`, `kharn the betrayer`."""
    return "".join(words(name))


@lru_cache(maxsize=4096)  # a list repeats its names, and readers ask about each several times
def stem(name: str) -> str:
    """Equal for a name's singular and plural too: `Intercessors`, `Intercessor Squad`."""
    return "".join(_PLURAL.sub("", word) for word in words(name) if word != "squad")


def without_loadout(name: str) -> str:
    """`Boy`, for `Boy w/ big shoota`."""
    return _LOADOUT.sub("", name)


def noun(name: str) -> str:
    """The stem of the word that says what a thing is: `pistol`, for `Heavy bolt pistols`."""
    parts = [word for word in words(without_loadout(name)) if word != "squad"]
    return stem(parts[parts.index("of", 1) - 1] if "of" in parts[1:] else "".join(parts[-1:]))


def split_series(
    listed: str, separator: re.Pattern[str], is_known: Callable[[str], bool]
) -> list[str]:
    """The names in a series, where a known name may hold up to two separators of its own.

    The whole of `separator` must be its one capturing group.
    """
    pieces = separator.split(listed)  # names at even positions, separators between
    names = []
    while pieces:
        longer = (n for n in (5, 3) if n <= len(pieces) and is_known("".join(pieces[:n])))
        length = next(longer, 1)
        names.append("".join(pieces[:length]))
        del pieces[: length + 1]
    return names
