"""The manual's table of packs. `python -m tests.engines.crusade.packs.manual` writes it again."""

import re
from pathlib import Path

from crusade.packs import contents

PAGE = Path(__file__).parents[4] / "docs" / "packs.md"
TABLE = re.compile(r"^\| Pack \|.*\n(?:\|.*\n)+", re.MULTILINE)


def table():
    rows = [["Pack", "Slug", "Adds", "Honours and scars", "Agendas", "Requisitions"]]
    rows.append(["---"] * len(rows[0]))
    for pack in contents.every_pack():
        held = contents.of_pack(pack.id)
        name = f"{pack.name} (book)" if pack.kind == "book" else pack.name
        counts = [len(entries) for entries in (held.awards, held.agendas, held.requisitions)]
        rows.append([name, f"`{pack.id}`", pack.summary, *map(str, counts)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def up_to_date():
    return TABLE.sub(lambda _: table(), PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(up_to_date(), encoding="utf-8")
