"""Names in the rules, and the slugs that stand for them in the ledger and the API."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, StringConstraints
from pydantic_core import core_schema

from warledger.facts import Value


@lru_cache(maxsize=4096)
def slugify(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))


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


class Named(Value):
    name: Name = Field(title="Name")

    @property
    def slug(self) -> str:
        return slugify(self.name)


N = TypeVar("N", bound=Named)


def by_slug(things: Iterable[N]) -> dict[str, N]:
    return {thing.slug: thing for thing in things}
