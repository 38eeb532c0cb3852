"""The small types that every entry is built from."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import Field, field_validator

from warledger.core.facts import Value
from warledger.core.names import Name, Prose, RuleEntry, by_id, slugify

T = TypeVar("T")
E = TypeVar("E", bound=RuleEntry)

DIE_FACES = 6
# In each short list inside an entry, such as its keywords or its perks.
MOST_PARTS = 50
Count = Annotated[int, Field(ge=0, le=999)]
PositiveCount = Annotated[int, Field(ge=1, le=999)]
Shift = Annotated[int, Field(ge=-999, le=999)]
Points = Annotated[int, Field(ge=0, le=99_999)]
Keywords = tuple[Name, ...]
# The id of another entry. A pack may give its name, and the fault names any that is unknown.
Reference = Annotated[Prose, Field(max_length=100)]

# Wherever the book gives a value for a field marked `AsSetting`, a campaign can change that value.
# The field's title is the setting's label.
SETTING = object()
AsSetting = Annotated[T, SETTING]


def find_named(text: str, entries: Iterable[E]) -> E | None:
    """The entry that a typed name means. A renamed entry still answers to its first name."""
    slug = slugify(text)
    known = by_id(entries)
    namesakes = (entry for entry in known.values() if slugify(entry.name) == slug)
    return next(namesakes, known.get(slug))


class Keyworded(Value):
    """A value with lists of keywords, which are stored in capitals."""

    @field_validator(
        "keywords",
        "only_for",
        "not_for",
        "all_of",
        "any_of",
        "none_of",
        "army_with",
        "army_without",
        "army_only",
        "more_copies_for",
        "outside_progression",
        check_fields=False,
    )
    @classmethod
    def _upper_case(cls, keywords: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(keyword.upper() for keyword in keywords)
