"""What a book's war shows and asks. One template and one endpoint serve every book."""

from uuid import UUID

from warledger.core.facts import Value


class Option(Value):
    id: str
    name: str
    effect: str = ""


class Question(Value):
    name: str
    label: str
    options: tuple[Option, ...]

    def option(self, option_id: str | None) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)


class Decision(Question):
    """A question for an alliance, which any of its players answers."""

    phase: int
    alliance: str
    # For a question about one battle: the side, and the force whose player answers.
    side: UUID | None = None
    force: UUID | None = None
    secret: bool = False

    @property
    def key(self) -> tuple[int, str, str, UUID | None]:
        return self.phase, self.alliance, self.name, self.side


class TableRow(Value):
    label: str
    cells: tuple[int | str, ...]


class Table(Value):
    title: str
    # The first is the heading of the rows' labels.
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    # The id of the only alliance that may see it, until the phase's secrets are revealed.
    secret_to: str = ""
