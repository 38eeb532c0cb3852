"""What a game has to tell the club."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from warledger.models import Topic


@dataclass(frozen=True, kw_only=True)
class News:
    """All of its words are plain text, which each kind of webhook escapes and cuts to fit."""

    # A `Topic`, or "test".
    topic: str
    title: str
    lines: Sequence[str] = ()
    # Further lines, each shown only where its topic is ticked, such as a battle's promotions.
    extras: Mapping[Topic, Sequence[str]] = field(default_factory=dict)
    # The page that it links to.
    path: str = ""
    correction: bool = False
    # What it is about, such as a battle's id.
    key: str = ""
    # For JSON webhooks. It may hold ids and dates.
    data: Mapping[str, Any] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        if self.correction and not self.title.startswith("Correct"):
            return f"Correction: {self.title}"
        return self.title

    def for_topics(self, topics: Collection[str]) -> "News | None":
        """The same news with only the ticked lines, or None if none of it is ticked."""
        extra_lines: list[str] = []
        for topic, lines in self.extras.items():
            if topic in topics:
                extra_lines += lines
        if self.topic in topics:
            return replace(self, lines=[*self.lines, *extra_lines], extras={})
        if extra_lines:
            return replace(self, lines=extra_lines, extras={})
        return None
