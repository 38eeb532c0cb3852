"""Names reduced to what stays the same across editions, apps and typists."""

import re
import unicodedata

_TAG = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SILENT = re.compile(r"['‘’ʼ`\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=\w\w)(ie[sz]|e[sz]|[ez]|y|(?<!s)s)$")


def words(name: str) -> list[str]:
    """The words of a name without case, accents, apostrophes or tags such as `[Legends]`."""
    plain = unicodedata.normalize("NFKD", _TAG.sub(" ", name).replace("´", "")).casefold()
    return _WORD.findall(_SILENT.sub("", plain).replace("&", " and "))


def fold(name: str) -> str:
    """Equal for two spellings of one name: `Khârn the Betrayer`, `kharn the betrayer`."""
    return "".join(words(name))


def stem(name: str) -> str:
    """Equal for a name's singular and plural too: `Intercessors`, `Intercessor Squad`."""
    return "".join(_PLURAL.sub("", word) for word in words(name) if word != "squad")
