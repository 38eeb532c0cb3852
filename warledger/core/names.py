"""Names as people type them, and the ids that stand for the rules' entries."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator, StringConstraints
from pydantic_core import core_schema

from warledger.core.facts import Value


@lru_cache(maxsize=4096)
def slugify(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


# Control characters, halves of a character and non-characters, which XML and XLSX cannot hold.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Letters and symbols that are drawn as a blank.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
ALIKE = str.maketrans("’‘ʼ`“”‐‑–—", "''''\"\"----", BLANKS)


def clean_text(text: str) -> str:
    """Typed text as it is stored: with one kind of line break, and nothing unprintable."""
    return UNPRINTABLE.sub("", "\n".join(text.splitlines()))


def clean_name(text: str) -> str:
    """A typed name as it is stored: on one line, and empty if none of it can be seen."""
    name = unicodedata.normalize("NFC", " ".join(clean_text(text).split()))
    return name if any(map(_is_visible, name)) else ""


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNPS" and character not in BLANKS


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for two names that a reader would take for the same one."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(ALIKE)
    drawn = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return " ".join(drawn.split()).rstrip(". ") or drawn


def _has_a_slug(name: str) -> str:
    if not slugify(name):
        raise ValueError("a name needs a letter or a digit")
    return name


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a null character")
    return text


Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=1000), AfterValidator(_storable)
]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=100),
    AfterValidator(_storable),
    AfterValidator(_has_a_slug),
]


@dataclass(frozen=True, eq=False)
class OneOf:
    """Annotates a slug that must be among those of some data. `choices` gives their names."""

    choices: Mapping[str, str]

    def __get_pydantic_core_schema__(self, *source: object) -> core_schema.CoreSchema:
        return core_schema.literal_schema(list(self.choices))


def _is_a_slug(text: str) -> str:
    # Not a `pattern`: pydantic's idea of a letter is narrower than that of `slugify`, as with ½.
    if not text or slugify(text) != text:
        raise ValueError("an id is lower-case words joined by hyphens")
    return text


# Lower-casing can double the length of a name.
RuleId = Annotated[str, StringConstraints(max_length=200), AfterValidator(_is_a_slug)]


class RuleEntry(Value):
    """Something that the rules list. Facts and the API know it by its `id`, which never changes."""

    id: RuleId
    name: Name


N = TypeVar("N", bound=RuleEntry)


def by_id(things: Iterable[N]) -> dict[str, N]:
    return {thing.id: thing for thing in things}
