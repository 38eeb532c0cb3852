"""A selection's profiles as a file gives them, without their rules text."""

from dataclasses import dataclass, field

MAX_PROFILES = 10_000
TOO_MANY_PROFILES = f"The list’s own profiles, which are more than the limit of {MAX_PROFILES:,}"
# The type that is given to a rule, such as Deep Strike, which has only a name.
RULE = "rule"
LONGEST_VALUE = 300

_HEADINGS = {
    "m", "t", "sv", "insv", "w", "ld", "oc", "range", "a", "bs", "ws", "s", "ap", "d", "keywords",
}  # fmt: skip


@dataclass(slots=True)
class Profile:
    name: str
    type: str  # in lower case, such as `ranged weapons`
    # By their headings in lower case.
    characteristics: dict[str, str] = field(default_factory=dict)

    @property
    def is_invulnerable_save(self) -> bool:
        return self.name.casefold().startswith("invulnerable save")

    def add_characteristic(self, heading: str, value: str) -> None:
        """Of an ability's text, only an invulnerable save's is kept."""
        heading = heading.strip().casefold()
        if heading in _HEADINGS or (heading == "description" and self.is_invulnerable_save):
            self.characteristics[heading] = value[:LONGEST_VALUE]
